/* The blocks that name tests. */
#include "render/describe.h"
#include "render/test_row.h"

struct lister {
    struct tdi_document *document;
    const testodelta_report *report;
    const char *excerpt; /* of the message that heads the group, or NULL */
};

/* Says more of a test than its name. */
typedef void (*annotator)(struct lister lister, struct tdi_row *row,
                          const testodelta_change *change);

static void fill_row(struct lister lister, struct tdi_row *row, const testodelta_change *change,
                     annotator annotate)
{
    const testodelta_track *track = tdi_tracks_find(&lister.report->tracks, change);

    tdi_name_test(lister.document, row, tdi_change_latest(change));
    if (track)
        row->cells[TDI_TEST_STRIP] = tdi_strip_cell(lister.document, track);
    if (track && track->failing_since + 1 < track->length)
        row->remark = tdi_failing_since(lister.document, track, lister.report->timeline.items);
    annotate(lister, row, change);
}

/* Prefetching takes a fifth off the whole command for an HTML page of 200,000 scattered tests. */
static void fill_rows(struct lister lister, struct tdi_block *block,
                      const testodelta_change *changes, size_t count, annotator annotate)
{
    struct tdi_row *row;

    for (size_t i = 0; (row = tdi_add_row(block)); i++) {
        TDI_PREFETCH_CHANGES(changes, i, count);
        fill_row(lister, row, &changes[i], annotate);
    }
}

static void note_statuses(struct lister lister, struct tdi_row *row,
                          const testodelta_change *change)
{
    row->cells[TDI_TEST_NOTE] = tdi_statuses_cell(lister.document, change);
}

static void note_last_status(struct lister lister, struct tdi_row *row,
                             const testodelta_change *change)
{
    (void)lister;
    row->cells[TDI_TEST_NOTE].text = testodelta_case_status_name(tdi_change_latest(change)->status);
}

static void note_key(struct lister lister, struct tdi_row *row, const testodelta_change *change)
{
    note_statuses(lister, row, change);
    tdi_add_key(lister.document, row, tdi_change_latest(change));
}

static void note_evidence(struct lister lister, struct tdi_row *row,
                          const testodelta_change *change)
{
    note_statuses(lister, row, change);
    tdi_add_evidence(lister.document, row, change->current, lister.excerpt);
}

static void quote_message(struct lister lister, struct tdi_row *row,
                          const testodelta_change *change)
{
    note_statuses(lister, row, change);
    tdi_quote_failure(lister.document, row, change->current);
}

static void quote_old_message(struct lister lister, struct tdi_row *row,
                              const testodelta_change *change)
{
    note_key(lister, row, change);
    row->quotes[1] =
        (struct tdi_quote){"was", tdi_excerpt(lister.document, tdi_case_message(change->baseline))};
}

static void quote_both_messages(struct lister lister, struct tdi_row *row,
                                const testodelta_change *change)
{
    quote_old_message(lister, row, change);
    tdi_quote_failure(lister.document, row, change->current);
    row->quotes[0].label = "now";
}

static void give_excuse(struct lister lister, struct tdi_row *row, const testodelta_change *change)
{
    const testodelta_track *track = tdi_tracks_find(&lister.report->tracks, change);

    quote_message(lister, row, change);
    tdi_add_to_line(lister.document, "", "", tdi_flakes_cell(lister.document, track).text);
    row->remark = tdi_linef(lister.document, "; it failed this way in %u earlier run%s",
                            track->same_cause_count, tdi_plural(track->same_cause_count));
}

static void note_attempts(struct lister lister, struct tdi_row *row,
                          const testodelta_change *change)
{
    if (change->current->attempts > 1)
        row->cells[TDI_TEST_NOTE].text =
            tdi_linef(lister.document, "%u attempts", (unsigned)change->current->attempts);
    row->quotes[0] =
        (struct tdi_quote){"was", tdi_excerpt(lister.document, tdi_case_message(change->current))};
}

static void note_durations(struct lister lister, struct tdi_row *row,
                           const testodelta_change *change)
{
    double delta_ms = tdi_change_duration_delta_ms(change);

    row->cells[TDI_TEST_TIME] =
        tdi_from_to_cell(lister.document, tdi_case_duration_ms(change->baseline),
                         tdi_case_duration_ms(change->current), "ms");
    row->cells[TDI_TEST_CHANGE] =
        (struct tdi_cell){tdi_line(lister.document, tdi_quantity_signed(delta_ms, "ms").text),
                          delta_ms > 0 ? TDI_TONE_DOUBTFUL : TDI_TONE_GOOD};
}

static void note_flakes(struct lister lister, struct tdi_row *row, const testodelta_change *change)
{
    row->cells[TDI_TEST_NOTE] =
        tdi_flakes_cell(lister.document, tdi_tracks_find(&lister.report->tracks, change));
}

static void note_rename(struct lister lister, struct tdi_row *row, const testodelta_rename *rename)
{
    static const char *const methods[] = {
        [TESTODELTA_RENAME_SAME_NAME] = "same name in another group",
        [TESTODELTA_RENAME_SAME_FULL_NAME] = "same full name",
        [TESTODELTA_RENAME_MASKED_NAME] = "same name but for addresses or ids"};
    const testodelta_case *old = rename->cases.baseline;

    fill_row(lister, row, &rename->cases, note_statuses);
    row->remark = tdi_linef(lister.document, "paired by the %s", methods[rename->method]);
    tdi_add_to_line(lister.document, "", "", old->group);
    tdi_add_to_line(lister.document, TDI_KEY_SEPARATOR, "", old->name);
    row->quotes[0] = (struct tdi_quote){"was", tdi_take_line(lister.document)};
}

static void add_topic(struct lister lister, testodelta_topic topic, const char *title,
                      enum tdi_tone tone, annotator annotate)
{
    const struct tdi_changes *changes = &lister.report->topics[topic];

    if (changes->list.count)
        fill_rows(lister,
                  tdi_add_block(lister.document, tdi_test_style(title, tone), changes->list.count),
                  changes->list.items, changes->list.count, annotate);
}

static const char *count_of_tests(struct tdi_document *document, size_t count)
{
    return tdi_linef(document, "%s test%s", tdi_quantity_count(count).text,
                     tdi_plural((double)count));
}

/* A parent that fails only through its subtests has no message, and comes before them. */
static const char *message_of(const testodelta_cause *cause)
{
    for (size_t i = 0; cause->pattern && i < cause->count; i++)
        if (tdi_case_message(cause->changes[i].current))
            return tdi_case_message(cause->changes[i].current);
    return NULL;
}

static void add_causes(struct lister lister)
{
    const struct tdi_causes *causes = &lister.report->causes;
    struct tdi_document *document = lister.document;
    struct tdi_block *block = tdi_add_grouped_block(
        document, tdi_test_style("Newly failing", TDI_TONE_BAD), "cause", causes->list.count,
        lister.report->topics[TESTODELTA_TOPIC_NEWLY_FAILING].list.count);

    for (const testodelta_cause *cause = causes->list.items; block->count < block->room; cause++) {
        struct tdi_group *group = tdi_add_group(document, block, cause->count);

        group->label = (struct tdi_cell){count_of_tests(document, cause->count), TDI_TONE_BAD};
        group->quote = tdi_excerpt(document, message_of(cause));
        group->remark = group->quote ? NULL : "no message";
        lister.excerpt = group->quote;
        fill_rows(lister, block, cause->changes, cause->count, note_evidence);
    }
    if (lister.report->reruns.count)
        block->paste = (struct tdi_quote){
            "To run them again:",
            tdi_paste(document, lister.report->reruns.items, lister.report->reruns.count)};
}

/* Owners are quoted, which no forge takes for a mention. */
static void add_owners(struct lister lister)
{
    const struct tdi_causes *owners = &lister.report->owner_groups;
    struct tdi_document *document = lister.document;
    struct tdi_block *block = tdi_add_grouped_block(
        document, tdi_test_style("Newly failing, by owner", TDI_TONE_BAD), "owner",
        owners->list.count, lister.report->topics[TESTODELTA_TOPIC_NEWLY_FAILING].list.count);

    for (const testodelta_cause *owner = owners->list.items; block->count < block->room; owner++) {
        struct tdi_group *group = tdi_add_group(document, block, owner->count);
        struct tdi_row *row;

        group->label = (struct tdi_cell){count_of_tests(document, owner->count), TDI_TONE_BAD};
        group->quote = tdi_line(document, owner->pattern);
        group->remark = group->quote ? NULL : "no owner";
        for (size_t i = 0; (row = tdi_add_row(block)); i++)
            tdi_name_test(document, row, owner->changes[i].current);
    }
}

static void add_known_failure(struct lister lister, struct tdi_block *block,
                              const testodelta_known_failure *known)
{
    struct tdi_document *document = lister.document;
    struct tdi_group *group = tdi_add_group(document, block, known->matches.list.count);
    bool is_expired = known->state == TESTODELTA_KNOWN_EXPIRED;

    if (known->state == TESTODELTA_KNOWN_ACTIVE) {
        group->label.text = count_of_tests(document, group->total);
    } else {
        group->label = (struct tdi_cell){is_expired ? "expired" : "unused", TDI_TONE_DOUBTFUL};
        block->style.tone = TDI_TONE_DOUBTFUL;
        block->style.is_minor = false;
    }
    group->quote = tdi_line(document, known->entry.pattern);
    tdi_add_to_line(document, "", "", known->entry.reason);
    tdi_add_to_line(document, "; ", is_expired ? "held until " : "holds until ",
                    known->entry.expiry);
    tdi_add_to_line(document, "; ", "", group->total ? NULL : "matches no failing test");
    group->remark = tdi_take_line(document);
    fill_rows(lister, block, known->matches.list.items, known->matches.list.count, note_statuses);
}

static void add_known_failures(struct lister lister)
{
    static const testodelta_known_state worst_first[] = {
        TESTODELTA_KNOWN_EXPIRED, TESTODELTA_KNOWN_UNUSED, TESTODELTA_KNOWN_ACTIVE};
    const testodelta_known_failure *entries = lister.report->known_failures.items;
    struct tdi_block_style style = tdi_test_style("Known failures", TDI_TONE_PLAIN);
    size_t count = lister.report->known_failures.count;
    struct tdi_block *block;
    size_t matches = 0;

    for (size_t i = 0; i < count; i++)
        matches += entries[i].matches.list.count;
    style.is_whole = true;
    block = tdi_add_grouped_block(lister.document, style, "pattern", count, matches);
    for (size_t state = 0; state < TDI_COUNT(worst_first); state++)
        for (size_t i = 0; i < count && block->count < block->room; i++)
            if (entries[i].state == worst_first[state])
                add_known_failure(lister, block, &entries[i]);
}

static void add_flakiest(struct lister lister)
{
    const struct tdi_tracks *tracks = &lister.report->tracks;
    struct tdi_block *block = tdi_add_block(
        lister.document, tdi_test_style("Flakiest", TDI_TONE_PLAIN), tracks->flakiest.count);
    struct tdi_row *row;

    for (size_t i = 0; (row = tdi_add_row(block)); i++)
        fill_row(lister, row, &tracks->flakiest.items[i]->cases, note_flakes);
}

static void add_renames(struct lister lister)
{
    const struct tdi_renames *renames = &lister.report->renames;
    struct tdi_block *block =
        tdi_add_block(lister.document, tdi_test_style("Probably renamed or moved", TDI_TONE_PLAIN),
                      renames->list.count);
    struct tdi_row *row;

    for (size_t i = 0; (row = tdi_add_row(block)); i++)
        note_rename(lister, row, &renames->list.items[i]);
}

size_t tdi_count_unpaired(const testodelta_report *report, testodelta_change_kind kind)
{
    size_t listed = report->renames.list.count;

    if (kind == TESTODELTA_CHANGE_REMOVED)
        listed += report->topics[TESTODELTA_TOPIC_LOST].list.count;
    return report->case_diff ? report->case_diff->kind_counts[kind] - listed : 0;
}

static void mark_listed(bool *is_listed, const testodelta_run *run, const testodelta_case *test)
{
    is_listed[test - run->cases.items] = true;
}

/* The tests of one side only, but for those that are listed as renamed or lost. */
static void add_unpaired(struct lister lister, testodelta_change_kind kind, const char *title)
{
    const testodelta_case_diff *diff = lister.report->case_diff;
    const struct tdi_renames *renames = &lister.report->renames;
    const struct tdi_changes *lost = &lister.report->topics[TESTODELTA_TOPIC_LOST];
    bool is_added = kind == TESTODELTA_CHANGE_ADDED;
    const testodelta_run *run = is_added ? diff->current : diff->baseline;
    size_t count = tdi_count_unpaired(lister.report, kind);
    const testodelta_change *change = diff->changes.list.items;
    struct tdi_block *block;
    bool *is_listed;

    if (count == 0)
        return;
    is_listed = tdi_arena_new(&lister.document->arena, run->cases.count, sizeof *is_listed);
    if (!is_listed)
        return;
    for (size_t i = 0; i < renames->list.count; i++) {
        testodelta_change cases = renames->list.items[i].cases;

        mark_listed(is_listed, run, is_added ? cases.current : cases.baseline);
    }
    for (size_t i = 0; !is_added && i < lost->list.count; i++)
        mark_listed(is_listed, run, lost->list.items[i].baseline);
    block = tdi_add_block(lister.document, tdi_test_style(title, TDI_TONE_PLAIN), count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); change++) {
        while ((is_added ? change->baseline : change->current) ||
               is_listed[tdi_change_latest(change) - run->cases.items])
            change++;
        fill_row(lister, row, change, note_last_status);
    }
}

/* A change to or from failing, or from passed to skipped, is under a topic already. */
static bool is_other_change(const testodelta_change *change)
{
    if (!change->baseline || !change->current)
        return false;
    if (tdi_case_passes(change->baseline) && change->current->status == TESTODELTA_CASE_SKIPPED)
        return false;
    return !tdi_case_fails(change->baseline) && !tdi_case_fails(change->current);
}

static void add_other_changes(struct lister lister)
{
    const testodelta_case_diff *diff = lister.report->case_diff;
    const testodelta_change *change = diff->changes.list.items;
    size_t most = diff->kind_counts[TESTODELTA_CHANGE_STATUS_CHANGE];
    struct tdi_block *block;
    size_t count = 0;

    for (size_t i = 0; count < most && i < diff->changes.list.count; i++)
        count += is_other_change(&change[i]);
    if (count == 0)
        return;
    block = tdi_add_block(lister.document, tdi_test_style("Other status changes", TDI_TONE_PLAIN),
                          count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); change++) {
        while (!is_other_change(change))
            change++;
        fill_row(lister, row, change, note_statuses);
    }
}

void tdi_describe_tests(struct tdi_document *document, const testodelta_report *report)
{
    struct lister lister = {.document = document, .report = report};

    if (report->causes.list.count)
        add_causes(lister);
    if (report->owner_groups.list.count)
        add_owners(lister);
    add_topic(lister, TESTODELTA_TOPIC_FAILING_DIFFERENTLY, "Failing for another cause",
              TDI_TONE_DOUBTFUL, quote_both_messages);
    add_topic(lister, TESTODELTA_TOPIC_LOST, "Lost", TDI_TONE_DOUBTFUL, note_key);
    add_topic(lister, TESTODELTA_TOPIC_NEWLY_SKIPPED, "Newly skipped", TDI_TONE_DOUBTFUL, note_key);
    add_topic(lister, TESTODELTA_TOPIC_SILENCED, "Silenced, not fixed", TDI_TONE_DOUBTFUL,
              quote_old_message);
    add_topic(lister, TESTODELTA_TOPIC_EXCUSED, "Excused as flaky", TDI_TONE_DOUBTFUL, give_excuse);
    if (report->known_failures.count)
        add_known_failures(lister);
    add_topic(lister, TESTODELTA_TOPIC_PASSED_ON_RETRY, "Passed on retry", TDI_TONE_DOUBTFUL,
              note_attempts);
    add_topic(lister, TESTODELTA_TOPIC_SLOWER, "Slower", TDI_TONE_DOUBTFUL, note_durations);
    add_topic(lister, TESTODELTA_TOPIC_STILL_FAILING, "Still failing", TDI_TONE_PLAIN,
              quote_message);
    add_topic(lister, TESTODELTA_TOPIC_FIXED, "Fixed", TDI_TONE_GOOD, note_statuses);
    add_topic(lister, TESTODELTA_TOPIC_FASTER, "Faster", TDI_TONE_GOOD, note_durations);
    if (report->renames.list.count)
        add_renames(lister);
    if (report->case_diff) {
        add_other_changes(lister);
        add_unpaired(lister, TESTODELTA_CHANGE_REMOVED, "Removed");
        add_unpaired(lister, TESTODELTA_CHANGE_ADDED, "Added");
    }
    if (report->tracks.flakiest.count)
        add_flakiest(lister);
}
