#include "model/selection.h"

#include "model/masking.h"

const char *tdi_selection_unmatched(const struct tdi_selection *selection)
{
    for (size_t i = 0; i < selection->selectors.count; i++) {
        const struct tdi_selector *selector = &selection->selectors.items[i];

        if (!selector->excludes && !selector->matched)
            return selector->text;
    }
    return NULL;
}

/* Takes the kind off a selector. A key such as "stage::starts" names none. */
static enum tdi_selector_kind take_kind(const char **selector, testodelta_run_type type)
{
    static const char *const prefixes[TDI_SELECTOR_KIND_COUNT] = {
        [TDI_SELECT_KEY] = "key:",           [TDI_SELECT_STAGE] = "stage:",
        [TDI_SELECT_TAG] = "tag:",           [TDI_SELECT_ENDPOINT] = "endpoint:",
        [TDI_SELECT_SCENARIO] = "scenario:",
    };

    for (enum tdi_selector_kind kind = 0; kind < TDI_SELECTOR_KIND_COUNT; kind++) {
        size_t size = strlen(prefixes[kind]);

        if (strncmp(*selector, prefixes[kind], size) == 0 && (*selector)[size] != ':') {
            *selector += size;
            return kind;
        }
    }
    return type == TESTODELTA_RUN_LOAD ? TDI_SELECT_ENDPOINT : TDI_SELECT_KEY;
}

static bool add_selector(struct tdi_selecting *selecting, const char *given, bool excludes)
{
    struct tdi_draft *draft = selecting->draft;
    testodelta_run *run = draft->run;
    const char *text = tdi_arena_import(&run->arena, given);
    const char *pattern = text;
    enum tdi_selector_kind kind;

    if (!text)
        return false;
    kind = take_kind(&pattern, run->type);
    /* Only what is shown is masked. In the pattern, the stars of a mask would match too much. */
    text = tdi_draft_share(
        draft, tdi_draft_mask_values(draft, tdi_draft_mask_name(draft, tdi_text_of(text))));
    return text &&
           TDI_ARRAY_PUSH(selecting->kinds[kind].selectors, run->selection.selectors.count) &&
           TDI_ARRAY_PUSH(run->selection.selectors, (struct tdi_selector){text, excludes, false}) &&
           tdi_patterns_add(&selecting->kinds[kind].patterns, pattern);
}

void tdi_selection_begin(struct tdi_selecting *selecting, struct tdi_draft *draft,
                         const testodelta_options *options)
{
    const struct tdi_strings *only = &options->lists[TESTODELTA_OPTION_ONLY];
    const struct tdi_strings *exclude = &options->lists[TESTODELTA_OPTION_EXCLUDE];
    bool ok = true;

    *selecting = (struct tdi_selecting){.draft = draft, .has_only = only->list.count > 0};
    for (size_t i = 0; ok && i < only->list.count; i++)
        ok = add_selector(selecting, only->list.items[i], false);
    for (size_t i = 0; ok && i < exclude->list.count; i++)
        ok = add_selector(selecting, exclude->list.items[i], true);
    for (size_t kind = 0; ok && kind < TDI_SELECTOR_KIND_COUNT; kind++)
        ok = tdi_patterns_index(&selecting->kinds[kind].patterns);
    tdi_draft_allocated(draft, ok);
}

struct choice {
    bool is_wanted;
    bool is_excluded;
};

static void match(struct tdi_selecting *selecting, enum tdi_selector_kind kind, const char *text,
                  struct choice *choice)
{
    struct tdi_patterns *patterns = &selecting->kinds[kind].patterns;
    size_t count = tdi_patterns_match(patterns, text);

    for (size_t i = 0; i < count; i++) {
        size_t index = selecting->kinds[kind].selectors.items[patterns->matches[i]];
        struct tdi_selector *selector = &selecting->draft->run->selection.selectors.items[index];

        selector->matched = true;
        choice->is_wanted |= !selector->excludes;
        choice->is_excluded |= selector->excludes;
    }
}

bool tdi_selection_keeps(struct tdi_selecting *selecting, const struct tdi_selectable *item)
{
    struct choice choice = {.is_wanted = !selecting->has_only};

    for (enum tdi_selector_kind kind = 0; kind < TDI_SELECTOR_KIND_COUNT; kind++)
        if (kind != TDI_SELECT_TAG)
            match(selecting, kind, item->texts[kind], &choice);
    for (struct tdi_text tags = tdi_text_of(item->texts[TDI_SELECT_TAG]); tags.size;) {
        tdi_buffer_set(&selecting->tag, tdi_text_split(&tags, '\n'));
        match(selecting, TDI_SELECT_TAG, tdi_buffer_string(&selecting->tag), &choice);
    }
    return choice.is_wanted && !choice.is_excluded;
}

void tdi_selection_end(struct tdi_selecting *selecting)
{
    for (size_t kind = 0; kind < TDI_SELECTOR_KIND_COUNT; kind++) {
        tdi_patterns_free(&selecting->kinds[kind].patterns);
        free(selecting->kinds[kind].selectors.items);
    }
    tdi_draft_allocated(selecting->draft, !selecting->tag.failed);
    tdi_buffer_free(&selecting->tag);
}

/* A case that shows a run cut short stays, because the tests that never ran may be wanted. */
static bool keeps_case(struct tdi_selecting *selecting, const testodelta_case *test)
{
    struct tdi_selectable item = {{[TDI_SELECT_KEY] = test->key,
                                   [TDI_SELECT_STAGE] = test->place->stage,
                                   [TDI_SELECT_TAG] = tdi_case_rare(test)->tags}};

    return tdi_selection_keeps(selecting, &item) || (test->flags & TDI_CASE_CUT_SHORT);
}

/* Returns how many of those that it left out were failing. */
static size_t select_from(struct tdi_selecting *selecting, struct tdi_cases *cases)
{
    size_t failing = 0;
    size_t kept = 0;

    for (size_t i = 0; i < cases->count; i++) {
        if (keeps_case(selecting, &cases->items[i]))
            cases->items[kept++] = cases->items[i];
        else
            failing += tdi_is_failing(cases->items[i].status);
    }
    cases->count = kept;
    return failing;
}

void tdi_draft_select_cases(struct tdi_draft *draft, const testodelta_options *options)
{
    testodelta_run *run = draft->run;
    size_t count = run->cases.count;
    struct tdi_selecting selecting;

    tdi_selection_begin(&selecting, draft, options);
    run->selection.failing_left_out += select_from(&selecting, &run->cases);
    run->selection.left_out += count - run->cases.count;
    select_from(&selecting, &run->lost);
    tdi_selection_end(&selecting);
    if (run->cases.count == count)
        return;
    run->period = (struct tdi_period){0};
    for (size_t i = 0; i < run->cases.count; i++)
        tdi_run_include_time(run, run->cases.items[i].start, run->cases.items[i].duration_ns);
}

static int selector_order(const void *left, const void *right)
{
    const struct tdi_selector *a = left;
    const struct tdi_selector *b = right;

    return a->excludes != b->excludes ? TDI_ORDER(a->excludes, b->excludes)
                                      : strcmp(a->text, b->text);
}

void tdi_selection_complete(struct tdi_selection *selection)
{
    struct tdi_selector *selectors = selection->selectors.items;
    size_t kept = 0;

    TDI_ARRAY_SORT(selection->selectors, selector_order);
    for (size_t i = 0; i < selection->selectors.count; i++) {
        if (kept && selector_order(&selectors[kept - 1], &selectors[i]) == 0)
            selectors[kept - 1].matched |= selectors[i].matched;
        else
            selectors[kept++] = selectors[i];
    }
    selection->selectors.count = kept;
}
