/* Single tests over the earlier runs, the baseline and the current run. */
#ifndef TDI_TRACKS_H
#define TDI_TRACKS_H

#include "compare/pairing.h"
#include "history/history.h"

#define TDI_FLAKES_OF_A_FLAKY_TEST 2

struct testodelta_track {
    testodelta_change cases;
    const uint8_t *marks;
    uint32_t length;
    uint32_t flips;
    uint32_t recoveries; /* before the current run */
    uint32_t flakes;     /* failures of one run alone, between passes */
    uint32_t retry_passes;
    uint32_t same_cause_count;
    uint32_t failing_since; /* `length` if it does not fail now */
    bool began_earlier;     /* that is the timeline's first run, so it may have failed before */
    bool is_excused;
};

struct tdi_tracks {
    /* Current cases in their order, then removed ones in theirs. */
    TDI_ARRAY(testodelta_track) list;
    TDI_ARRAY(const testodelta_track *) by_key;
    TDI_ARRAY(const testodelta_track *) flakiest;
};

/* When memory runs out, `arena` fails. */
void tdi_follow_tests(struct tdi_tracks *tracks, const struct tdi_timeline *timeline,
                      const struct tdi_pairing *pairing, struct tdi_arena *arena);
void tdi_tracks_free(struct tdi_tracks *tracks);
const testodelta_track *tdi_tracks_find(const struct tdi_tracks *tracks,
                                        const testodelta_change *change);

/* Fills in all that follows from the marks alone. */
void tdi_track_count(testodelta_track *track, bool has_left_out_runs);
/* The flakier of two comes first. */
int tdi_flakiness_order(const testodelta_track *a, const testodelta_track *b);

/* A test that is gone is flaky no more. */
static inline bool tdi_track_is_flaky(const testodelta_track *track)
{
    return track->marks[track->length - 1] &&
           (track->flakes >= TDI_FLAKES_OF_A_FLAKY_TEST || track->retry_passes);
}

/* Whether the test is flaky, and has flaked with the cause that it has now. Accepts NULL. */
static inline bool tdi_track_excuses(const testodelta_track *track)
{
    return track && track->is_excused;
}

/* Whether an earlier run failed it with the cause that it has now. Accepts NULL. */
static inline bool tdi_track_has_seen_cause(const testodelta_track *track)
{
    return track && track->same_cause_count > 0;
}

#endif
