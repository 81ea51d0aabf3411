#include "history/tracks.h"

#include "compare/case_diff.h"
#include "compare/change_order.h"
#include "history/known_cause.h"

static bool is_failure(uint8_t mark)
{
    return tdi_is_failing(tdi_status_of_mark(mark));
}

static bool is_pass(uint8_t mark)
{
    return tdi_status_of_mark(mark) == TESTODELTA_CASE_PASSED;
}

/* Runs in which the test was absent or not executed neither make nor break a streak. */
static bool is_executed(uint8_t mark)
{
    return is_pass(mark) || is_failure(mark);
}

/* A failure of one run alone. At the timeline's start it may be the end of a longer one. */
static bool is_flake(const testodelta_track *track, size_t index, bool has_left_out_runs)
{
    size_t after = index + 1;
    size_t before = index;

    if (!is_failure(track->marks[index]))
        return false;
    while (after < track->length && !is_executed(track->marks[after]))
        after++;
    if (after == track->length || is_failure(track->marks[after]))
        return false;
    while (before > 0 && !is_executed(track->marks[before - 1]))
        before--;
    return before > 0 ? is_pass(track->marks[before - 1]) : !has_left_out_runs;
}

void tdi_track_count(testodelta_track *track, bool has_left_out_runs)
{
    bool has_run = false;
    bool was_failing = false;

    for (uint32_t i = 0; i < track->length; i++) {
        bool fails = is_failure(track->marks[i]);

        if (!is_executed(track->marks[i]))
            continue;
        track->retry_passes += (track->marks[i] & TDI_MARK_FLAKY) != 0;
        track->flips += has_run && fails != was_failing;
        track->recoveries += was_failing && !fails && i + 1 < track->length;
        track->flakes += fails && is_flake(track, i, has_left_out_runs);
        if (fails && !was_failing)
            track->failing_since = i;
        has_run = true;
        was_failing = fails;
    }
    if (!is_failure(track->marks[track->length - 1]))
        track->failing_since = track->length;
    track->began_earlier = track->failing_since == 0;
}

int tdi_flakiness_order(const testodelta_track *a, const testodelta_track *b)
{
    /* A pass on retry is a failure and a recovery in one run. */
    return TDI_ORDER(b->flips + 2 * b->retry_passes, a->flips + 2 * a->retry_passes);
}

static int by_key(const void *a, const void *b)
{
    return tdi_change_order(&(*(const testodelta_track *const *)a)->cases,
                            &(*(const testodelta_track *const *)b)->cases);
}

static int by_flakiness(const void *a, const void *b)
{
    int order = tdi_flakiness_order(*(const testodelta_track *const *)a,
                                    *(const testodelta_track *const *)b);

    return order ? order : by_key(a, b);
}

struct follower {
    struct tdi_tracks *tracks;
    const struct tdi_timeline *timeline;
    struct tdi_arena *arena;
    uint8_t *marks;  /* used again until a track keeps it */
    uint32_t number; /* of the test that is being followed */
    struct tdi_known_cause in_any_run;
    struct tdi_known_cause in_flakes;
};

static void weigh_cause(struct follower *follower, testodelta_track *track)
{
    const struct tdi_timeline *timeline = follower->timeline;
    bool has_passed_on_retry = false;

    tdi_known_cause_start(&follower->in_any_run, track->cases.current);
    tdi_known_cause_start(&follower->in_flakes, track->cases.current);
    for (size_t i = 0; i + 1 < track->length; i++) {
        bool is_retry = (track->marks[i] & TDI_MARK_FLAKY) != 0;
        const char *message =
            i < timeline->runs.count
                ? tdi_past_failure_message(timeline->runs.items[i], follower->number)
                : tdi_failure_message(track->cases.baseline);

        if (!tdi_known_cause_add(&follower->in_any_run, message))
            continue;
        if (is_retry || is_flake(track, i, timeline->has_left_out_runs))
            tdi_known_cause_add(&follower->in_flakes, message);
        has_passed_on_retry |= is_retry;
    }
    track->same_cause_count = tdi_known_cause_count(&follower->in_any_run);
    track->is_excused = tdi_known_cause_count(&follower->in_flakes) > 0 &&
                        (has_passed_on_retry || track->flakes >= TDI_FLAKES_OF_A_FLAKY_TEST);
}

static bool follow(struct follower *follower, testodelta_change change, uint64_t identity)
{
    const struct tdi_timeline *timeline = follower->timeline;
    testodelta_track track = {.cases = change, .length = (uint32_t)timeline->runs.count + 2};

    follower->number = tdi_test_index_find(timeline->tests, identity, follower->number + 1);
    if (!follower->marks)
        follower->marks = (uint8_t *)tdi_arena_bytes(follower->arena, track.length);
    if (!follower->marks)
        return false;
    for (size_t i = 0; i < timeline->runs.count; i++)
        follower->marks[i] = tdi_past_mark(timeline->runs.items[i], follower->number);
    follower->marks[track.length - 2] = tdi_mark_of(change.baseline);
    follower->marks[track.length - 1] = tdi_mark_of(change.current);
    track.marks = follower->marks;
    tdi_track_count(&track, timeline->has_left_out_runs);
    if (tdi_case_fails(change.current))
        weigh_cause(follower, &track);
    else if (tdi_change_kind(&change) == TESTODELTA_CHANGE_UNCHANGED && !tdi_track_is_flaky(&track))
        return true;
    follower->marks = NULL;
    return TDI_ARRAY_PUSH(follower->tracks->list, track);
}

static bool rank_tracks(struct tdi_tracks *tracks)
{
    for (size_t i = 0; i < tracks->list.count; i++) {
        const testodelta_track *track = &tracks->list.items[i];

        if (!TDI_ARRAY_PUSH(tracks->by_key, track))
            return false;
        if (tdi_track_is_flaky(track) && !TDI_ARRAY_PUSH(tracks->flakiest, track))
            return false;
    }
    TDI_ARRAY_SORT(tracks->by_key, by_key);
    TDI_ARRAY_SORT(tracks->flakiest, by_flakiness);
    return true;
}

void tdi_follow_tests(struct tdi_tracks *tracks, const struct tdi_timeline *timeline,
                      const struct tdi_pairing *pairing, struct tdi_arena *arena)
{
    struct follower follower = {.tracks = tracks, .timeline = timeline, .arena = arena};
    uint64_t *before = tdi_identify_cases(pairing->baseline);
    uint64_t *after = tdi_identify_cases(pairing->current);
    testodelta_change change;
    bool ok = before && after;

    /* The earlier runs knew a test as the baseline does. */
    for (size_t position = 0; ok && tdi_pairing_next(pairing, &position, &change);)
        ok = follow(&follower, change,
                    change.baseline ? before[change.baseline - pairing->baseline->cases.items]
                                    : after[change.current - pairing->current->cases.items]);
    arena->failed |= !ok || !rank_tracks(tracks);
    arena->failed |= !tdi_known_cause_free(&follower.in_any_run);
    arena->failed |= !tdi_known_cause_free(&follower.in_flakes);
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
