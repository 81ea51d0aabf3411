/* Single tests over the earlier runs, the baseline and the current run. */
#ifndef TDI_TRACKS_H
#define TDI_TRACKS_H

#include "compare/pairing.h"
#include "history/history.h"

struct testodelta_track {
    testodelta_change cases;
    const uint8_t *marks;
    uint32_t length;
    uint32_t flips;
    uint32_t recoveries; /* before the current run */
    uint32_t flakes;     /* failures of one run alone, which then recovered */
    uint32_t retry_passes;
    uint32_t same_cause_count;
    uint32_t failing_since; /* `length` if it does not fail now */
    bool began_earlier;     /* no run of the timeline shows it not failing before that */
};

struct tdi_tracks {
    TDI_ARRAY(testodelta_track)
    list; /* current cases in their order, then removed ones in theirs */
    TDI_ARRAY(const testodelta_track *) by_key;
    TDI_ARRAY(const testodelta_track *) flakiest;
};

/* When memory runs out, `arena` fails. */
void tdi_follow_tests(struct tdi_tracks *tracks, const struct tdi_past *past,
                      const struct tdi_pairing *pairing, struct tdi_arena *arena);
void tdi_tracks_free(struct tdi_tracks *tracks);
const testodelta_track *tdi_tracks_find(const struct tdi_tracks *tracks,
                                        const testodelta_change *change);

/* It has failed and recovered twice, and it has failed with this very cause. */
static inline bool tdi_track_excuses(const testodelta_track *track)
{
    return track && track->recoveries >= 2 && track->same_cause_count > 0;
}

/* An earlier run failed it with the cause that it has now. */
static inline bool tdi_track_has_seen_cause(const testodelta_track *track)
{
    return track && track->same_cause_count > 0;
}

#endif
