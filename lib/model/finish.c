#include "model/finish.h"

#include "model/fold.h"
#include "model/merge.h"
#include "model/tally.h"

enum {
    MAX_NOTES_OF_A_KIND = 20
};

static const struct {
    enum tdi_role role;
    testodelta_option option;
    testodelta_property property;
} labels[] = {
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_ID, TESTODELTA_PROPERTY_ID},
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_TEST_KIND, TESTODELTA_PROPERTY_TEST_KIND},
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_PROFILE, TESTODELTA_PROPERTY_PROFILE},
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_CREATED_AT, TESTODELTA_PROPERTY_CREATED_AT},
    {TDI_ROLE_BASELINE, TESTODELTA_OPTION_BASELINE_ID, TESTODELTA_PROPERTY_ID},
    {TDI_ROLE_BASELINE, TESTODELTA_OPTION_BASELINE_TEST_KIND, TESTODELTA_PROPERTY_TEST_KIND},
    {TDI_ROLE_BASELINE, TESTODELTA_OPTION_BASELINE_PROFILE, TESTODELTA_PROPERTY_PROFILE},
};

static bool apply_labels(struct tdi_draft *draft, enum tdi_role role,
                         const testodelta_options *options, struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;

    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++)
        if ((draft->disputed_properties & (1U << property)) &&
            !(property == TESTODELTA_PROPERTY_OWN_VERDICT &&
              tdi_verdict_is_fail(run->properties[property])))
            run->properties[property] = NULL;
    for (size_t i = 0; i < TDI_COUNT(labels); i++)
        if (labels[i].role == role && options->texts[labels[i].option])
            tdi_draft_import_property(draft, labels[i].property, options->texts[labels[i].option]);
    for (size_t i = 0; role == TDI_ROLE_CURRENT && i < options->metrics.count; i++) {
        const struct tdi_metric *metric = &options->metrics.items[i];
        const char *objection =
            tdi_draft_state_named(draft, &run->whole, metric->name, metric->value);

        if (objection)
            return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "metric \"%s\" %s",
                            metric->name, objection);
    }
    return true;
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

static int by_stage(const testodelta_case *a, const testodelta_case *b)
{
    return tdi_string_order(a->place->stage, b->place->stage);
}

static int by_folder_and_host(const testodelta_case *a, const testodelta_case *b)
{
    const unsigned kind = TDI_CASE_UNORDERED | TDI_CASE_ATTEMPT;
    int order = TDI_ORDER(a->flags & kind, b->flags & kind);

    if (order || !(a->flags & TDI_CASE_UNORDERED))
        return order;
    order = by_stage(a, b);
    if (order == 0)
        order = tdi_string_order(a->place->file, b->place->file);
    return order ? order : tdi_string_order(a->place->host, b->place->host);
}

/* Uses nothing but the cases' contents. In a tie the worse one comes last, and so wins. */
static int by_contents(const testodelta_case *a, const testodelta_case *b)
{
    if (!(a->flags & TDI_CASE_UNORDERED))
        return 0;
    if (a->start != b->start)
        return TDI_ORDER(a->start, b->start);
    if (a->status != b->status)
        return TDI_ORDER(tdi_status_severity(a->status), tdi_status_severity(b->status));
    if (a->duration_ns != b->duration_ns)
        return TDI_ORDER(a->duration_ns, b->duration_ns);
    return tdi_string_order(a->message, b->message);
}

static size_t latest_attempt(testodelta_case *attempts, size_t count)
{
    if (!(attempts->flags & TDI_CASE_ATTEMPT))
        return TDI_KEEP_APART;
    /* One without a time sorts first, and could as well have been the last. */
    return attempts->start == TDI_NO_TIME ? tdi_worst_wins(attempts, count) : count - 1;
}

struct stem {
    char text[256];
};

/* Without the extension, so that junit.xml comes before junit-retry.xml. */
static struct stem stem_of(const char *file)
{
    const char *dot = strrchr(file, '.');
    size_t size = dot && !strchr(dot, '/') ? (size_t)(dot - file) : strlen(file);
    struct stem stem = {0};

    memcpy(stem.text, file, TDI_MIN(size, sizeof stem.text - 1));
    return stem;
}

static int by_time_and_file(const testodelta_case *a, const testodelta_case *b)
{
    const char *a_file = a->place->file ? a->place->file : "";
    const char *b_file = b->place->file ? b->place->file : "";
    int order;

    if (a->start != b->start)
        return TDI_ORDER(a->start, b->start);
    order = strverscmp(stem_of(a_file).text, stem_of(b_file).text);
    return order ? order : strverscmp(a_file, b_file);
}

static size_t latest_declared_retry(testodelta_case *attempts, size_t count)
{
    bool partly_timed =
        attempts[0].start == TDI_NO_TIME && attempts[count - 1].start != TDI_NO_TIME;

    return partly_timed ? tdi_worst_wins(attempts, count) : count - 1;
}

static void fold_retries(struct tdi_draft *draft, const testodelta_options *options)
{
    static const struct tdi_fold attempt_files = {by_folder_and_host, by_contents, latest_attempt};
    static const struct tdi_fold declared = {by_stage, by_time_and_file, latest_declared_retry};

    if (draft->has_unordered_cases) {
        tdi_draft_fold(draft, 0, &attempt_files);
        for (size_t i = 0; i < draft->run->cases.count; i++)
            draft->run->cases.items[i].flags &= TDI_CASE_FLAKY;
    }
    if (tdi_option_is_on(options, TESTODELTA_OPTION_RETRIES))
        tdi_draft_fold(draft, 0, &declared);
}

static int by_kind_and_text(const void *left, const void *right)
{
    const struct tdi_note *a = left;
    const struct tdi_note *b = right;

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

testodelta_run *tdi_draft_finish(struct tdi_draft *draft, enum tdi_role role,
                                 const testodelta_options *options, struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;
    bool ok = apply_labels(draft, role, options, failure);

    if (run->content == TDI_CONTENT_NONE)
        run->content = tdi_run_states_totals(run) ? TDI_CONTENT_SUMMARY : TDI_CONTENT_RECORDS;
    if (run->type == TESTODELTA_RUN_LOAD) {
        ok = ok && tdi_load_finish(draft, options, failure);
    } else if (run->content == TDI_CONTENT_RECORDS) {
        name_stages_after_folders(draft);
        fold_retries(draft, options);
        tdi_draft_tally_cases(draft);
    }
    cap_notes(draft);
    TDI_ARRAY_SORT(run->sections, by_section_name);
    TDI_ARRAY_SORT(run->sources, by_format);
    if (ok && (tdi_draft_is_sound(draft) || tdi_fail_memory(failure)))
        draft->run = NULL;
    else
        run = NULL;
    tdi_draft_free(draft);
    return run;
}
