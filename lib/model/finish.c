#include "model/finish.h"

#include "model/masking.h"
#include "model/merge.h"
#include "model/retries.h"
#include "model/tally.h"

enum {
    MAX_NOTES_OF_A_KIND = 20
};

/* A property on which merged runs disagreed is left out, unless it is a verdict of FAIL. */
static void drop_disputed_properties(struct tdi_draft *draft)
{
    const char **properties = draft->run->properties;

    if (tdi_verdict_is_fail(properties[TESTODELTA_PROPERTY_OWN_VERDICT]))
        draft->disputed_properties &= ~(1U << TESTODELTA_PROPERTY_OWN_VERDICT);
    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++)
        if (draft->disputed_properties & (1U << property))
            properties[property] = NULL;
}

static void name_stages_after_folders(struct tdi_draft *draft)
{
    for (size_t i = 0; i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];
        struct tdi_text folder = tdi_text_of(place->folder);

        if (!place->stage)
            place->stage = tdi_draft_share(draft, tdi_text_split(&folder, '/'));
    }
}

/* So that a stage follows from its cases, also in a saved run. */
static void pass_frameworks_to_places(struct tdi_draft *draft)
{
    for (size_t i = 0; draft->run->sections.count && i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];
        size_t stage = tdi_names_find(&draft->section_names, tdi_text_of(place->stage));

        if (!place->framework && stage != TDI_NO_INDEX)
            place->framework = draft->run->sections.items[stage].framework;
    }
}

/* Plain warnings come last. */
static int by_kind_and_text(const void *left, const void *right)
{
    const struct tdi_note *a = left;
    const struct tdi_note *b = right;
    bool a_is_plain = a->kind == TDI_NOTE_WARNING;
    bool b_is_plain = b->kind == TDI_NOTE_WARNING;

    if (a_is_plain != b_is_plain)
        return TDI_ORDER(a_is_plain, b_is_plain);
    return a->kind != b->kind ? TDI_ORDER(b->kind, a->kind) : strcmp(a->text, b->text);
}

/* A folder of a thousand damaged files must not flood a report. */
static void cap_notes(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;
    struct tdi_note *notes = run->notes.items;
    size_t seen[TDI_NOTE_KIND_COUNT] = {0};
    size_t left_out = 0;
    size_t kept = 0;

    TDI_ARRAY_SORT(run->notes, by_kind_and_text);
    for (size_t i = 0; i < run->notes.count; i++) {
        if (kept && by_kind_and_text(&notes[kept - 1], &notes[i]) == 0)
            continue;
        if (seen[notes[i].kind]++ < MAX_NOTES_OF_A_KIND)
            notes[kept++] = notes[i];
        else
            left_out++;
    }
    run->notes.count = kept;
    if (left_out == 0)
        return;
    /* The count stays within the cap and in order, so that a saved run reads back the same. */
    if (seen[TDI_NOTE_WARNING] >= MAX_NOTES_OF_A_KIND) {
        run->notes.count--;
        left_out++;
    }
    tdi_draft_note(draft, TDI_NOTE_WARNING, "%zu more warnings were left out", left_out);
    TDI_ARRAY_SORT(run->notes, by_kind_and_text);
}

static int by_section_name(const void *a, const void *b)
{
    return strcmp(((const struct tdi_section *)a)->name, ((const struct tdi_section *)b)->name);
}

static int by_format(const void *a, const void *b)
{
    return strcmp(((const struct tdi_source *)a)->format, ((const struct tdi_source *)b)->format);
}

static void derive_from_cases(struct tdi_draft *draft, const testodelta_options *options)
{
    if (tdi_options_select(options))
        tdi_draft_select_cases(draft, options);
    pass_frameworks_to_places(draft);
    tdi_draft_tally_cases(draft);
}

static bool derive_metrics(struct tdi_draft *draft, enum tdi_role role,
                           const testodelta_options *options, struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;

    if (run->content == TDI_CONTENT_NONE)
        run->content = tdi_run_states_totals(run) ? TDI_CONTENT_SUMMARY : TDI_CONTENT_RECORDS;
    if (run->type == TESTODELTA_RUN_LOAD)
        return tdi_load_finish(draft, options, failure);
    if (run->content == TDI_CONTENT_RECORDS)
        derive_from_cases(draft, options);
    else if (tdi_options_select(options) && role != TDI_ROLE_EARLIER)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "a summary lists no tests to select from; give the result files instead");
    return true;
}

static bool complete(struct tdi_draft *draft, enum tdi_role role, const testodelta_options *options,
                     struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;
    struct tdi_text stated_status = tdi_text_of(run->properties[TESTODELTA_PROPERTY_EXIT_STATUS]);
    int64_t exit_status;

    drop_disputed_properties(draft);
    tdi_draft_learn_secrets(draft, options);
    if (!tdi_run_apply_labels(run, role, options, failure))
        return false;
    tdi_draft_mask_contents(draft);
    if (!derive_metrics(draft, role, options, failure))
        return false;
    tdi_draft_complete_parts(draft);
    if (tdi_exit_status_parse(stated_status, &exit_status))
        tdi_run_give_exit_status(run, exit_status);
    tdi_run_apply_exit_status(run, role, options);
    cap_notes(draft);
    tdi_selection_complete(&run->selection);
    TDI_ARRAY_SORT(run->sections, by_section_name);
    TDI_ARRAY_SORT(run->sources, by_format);
    if (!tdi_draft_is_sound(draft))
        return tdi_fail_memory(failure);
    return true;
}

testodelta_run *tdi_draft_finish_folded(struct tdi_draft *draft, enum tdi_role role,
                                        const testodelta_options *options,
                                        struct tdi_failure *failure)
{
    testodelta_run *run = NULL;

    if (complete(draft, role, options, failure)) {
        run = draft->run;
        draft->run = NULL;
    }
    tdi_draft_free(draft);
    return run;
}

testodelta_run *tdi_draft_finish(struct tdi_draft *draft, enum tdi_role role,
                                 const testodelta_options *options, struct tdi_failure *failure)
{
    /* Before any case is dropped, or it would matter how the work was shared among drafts. */
    tdi_draft_cap_details(draft);
    name_stages_after_folders(draft);
    tdi_draft_fold_retries(draft, options);
    return tdi_draft_finish_folded(draft, role, options, failure);
}
