#include "history/tracks.h"

#include "compare/case_diff.h"
#include "compare/causes.h"
#include "compare/change_order.h"

/* Runs in which the test was absent or not executed neither make nor break a streak. */
static void count_events(testodelta_track *track)
{
    bool has_run = false;
    bool was_failing = false;

    track->failing_since = track->length;
    for (uint32_t i = 0; i < track->length; i++) {
        bool fails = tdi_is_failing(tdi_status_of_mark(track->marks[i]));

        if (!fails && tdi_status_of_mark(track->marks[i]) != TESTODELTA_CASE_PASSED)
            continue;
        track->retry_passes += (track->marks[i] & TDI_MARK_FLAKY) != 0;
        track->flips += has_run && fails != was_failing;
        track->recoveries += was_failing && !fails && i + 1 < track->length;
        if (fails && !was_failing)
            track->failing_since = i;
        has_run = true;
        was_failing = fails;
    }
    if (!tdi_case_fails(track->cases.current))
        track->failing_since = track->length;
}

/* A failure without a message has no cause that could be the same. */
static void count_same_cause(testodelta_track *track, const struct tdi_past *past, uint32_t number,
                             struct tdi_buffer *scratch)
{
    uint64_t cause =
        tdi_case_fails(track->cases.current) ? tdi_cause_hash(track->cases.current, scratch) : 0;

    if (cause == 0)
        return;
    for (size_t i = 0; i < past->runs.count; i++)
        track->same_cause_count += tdi_is_failing(tdi_status_of_mark(track->marks[i])) &&
                                   tdi_past_cause(past->runs.items[i], number) == cause;
    track->same_cause_count += tdi_case_fails(track->cases.baseline) &&
                               tdi_cause_hash(track->cases.baseline, scratch) == cause;
}

/* Breaking once and being fixed is two flips, and no flakiness. */
static bool is_flaky(const testodelta_track *track)
{
    return track->cases.current && (track->flips > 2 || track->retry_passes);
}

static int by_key(const void *a, const void *b)
{
    return tdi_change_order(&(*(const testodelta_track *const *)a)->cases,
                            &(*(const testodelta_track *const *)b)->cases);
}

static int by_flakiness(const void *left, const void *right)
{
    const testodelta_track *a = *(const testodelta_track *const *)left;
    const testodelta_track *b = *(const testodelta_track *const *)right;
    /* A pass on retry is a failure and a recovery in one run. */
    int order = TDI_ORDER(b->flips + 2 * b->retry_passes, a->flips + 2 * a->retry_passes);

    return order ? order : by_key(left, right);
}

struct follower {
    struct tdi_tracks *tracks;
    const struct tdi_past *past;
    struct tdi_arena *arena;
    uint8_t *marks; /* used again until a track keeps it */
    struct tdi_buffer scratch;
};

static bool follow(struct follower *follower, testodelta_change change, uint64_t identity)
{
    const struct tdi_past *past = follower->past;
    uint32_t number = tdi_history_find_test(past->history, identity);
    testodelta_track track = {.cases = change, .length = (uint32_t)past->runs.count + 2};

    if (!follower->marks)
        follower->marks = (uint8_t *)tdi_arena_bytes(follower->arena, track.length);
    if (!follower->marks)
        return false;
    for (size_t i = 0; i < past->runs.count; i++)
        follower->marks[i] =
            number < past->runs.items[i]->mark_count ? past->runs.items[i]->marks[number] : 0;
    follower->marks[track.length - 2] = tdi_mark_of(change.baseline);
    follower->marks[track.length - 1] = tdi_mark_of(change.current);
    track.marks = follower->marks;
    count_events(&track);
    if (tdi_change_kind(&change) == TESTODELTA_CHANGE_UNCHANGED &&
        !tdi_case_fails(change.current) && !is_flaky(&track))
        return true;
    count_same_cause(&track, past, number, &follower->scratch);
    follower->marks = NULL;
    return TDI_ARRAY_PUSH(follower->tracks->list, track);
}

void tdi_follow_tests(struct tdi_tracks *tracks, const struct tdi_past *past,
                      const struct tdi_pairing *pairing, struct tdi_arena *arena)
{
    struct follower follower = {.tracks = tracks, .past = past, .arena = arena};
    uint64_t *before = tdi_identify_cases(pairing->baseline);
    uint64_t *after = tdi_identify_cases(pairing->current);
    testodelta_change change;
    bool ok = before && after;

    /* The earlier runs knew a test as the baseline does. */
    for (size_t position = 0; ok && tdi_pairing_next(pairing, &position, &change);) {
        if (position + TDI_PREFETCH_DISTANCE < pairing->current->cases.count)
            tdi_table_prefetch(&past->history->test_table, after[position + TDI_PREFETCH_DISTANCE]);
        ok = follow(&follower, change,
                    change.baseline ? before[change.baseline - pairing->baseline->cases.items]
                                    : after[change.current - pairing->current->cases.items]);
    }
    for (size_t i = 0; ok && i < tracks->list.count; i++)
        ok = TDI_ARRAY_PUSH(tracks->by_key, &tracks->list.items[i]) &&
             (!is_flaky(&tracks->list.items[i]) ||
              TDI_ARRAY_PUSH(tracks->flakiest, &tracks->list.items[i]));
    TDI_ARRAY_SORT(tracks->by_key, by_key);
    TDI_ARRAY_SORT(tracks->flakiest, by_flakiness);
    arena->failed |= !ok || follower.scratch.failed;
    tdi_buffer_free(&follower.scratch);
    free(before);
    free(after);
}

void tdi_tracks_free(struct tdi_tracks *tracks)
{
    free(tracks->list.items);
    free(tracks->by_key.items);
    free(tracks->flakiest.items);
}

static int change_against_track(const void *key, const void *item)
{
    const testodelta_change *change = key;
    const testodelta_change *cases = &((const testodelta_track *)item)->cases;

    if (!change->current != !cases->current)
        return change->current ? -1 : 1;
    return TDI_ORDER((uintptr_t)tdi_change_latest(change), (uintptr_t)tdi_change_latest(cases));
}

const testodelta_track *tdi_tracks_find(const struct tdi_tracks *tracks,
                                        const testodelta_change *change)
{
    if (!change || tracks->list.count == 0)
        return NULL;
    return bsearch(change, tracks->list.items, tracks->list.count, sizeof *tracks->list.items,
                   change_against_track);
}

const testodelta_case *testodelta_track_get_case(const testodelta_track *track)
{
    return track ? tdi_change_latest(&track->cases) : NULL;
}

bool testodelta_track_get_status(const testodelta_track *track, size_t index,
                                 testodelta_case_status *status)
{
    if (!track || index >= track->length || !track->marks[index])
        return false;
    if (status)
        *status = tdi_status_of_mark(track->marks[index]);
    return true;
}

size_t testodelta_track_get_flip_count(const testodelta_track *track)
{
    return track ? track->flips : 0;
}

size_t testodelta_track_get_recovery_count(const testodelta_track *track)
{
    return track ? track->recoveries : 0;
}

size_t testodelta_track_get_retry_pass_count(const testodelta_track *track)
{
    return track ? track->retry_passes : 0;
}

size_t testodelta_track_get_same_cause_count(const testodelta_track *track)
{
    return track ? track->same_cause_count : 0;
}

bool testodelta_track_get_failing_since(const testodelta_track *track, size_t *index)
{
    if (!track || track->failing_since == track->length)
        return false;
    if (index)
        *index = track->failing_since;
    return true;
}
