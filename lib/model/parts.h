/*
 * A run's exit status. A run that was merged from others has a part for each status that they
 * brought, so that one shard's failing tests cannot explain the crash of another.
 */
#ifndef TDI_PARTS_H
#define TDI_PARTS_H

#include <testodelta.h>

#include "base/text.h"

#define TDI_NO_EXIT_STATUS INT64_C(-1)

struct tdi_part {
    const char *name; /* of the saved run that brought it; NULL for the run itself */
    int64_t exit_status;
    /*
     * Whether a test, or a load run's own verdict, was failing when the status was given. Tests
     * that a selection left out count.
     */
    bool has_failure;
};

static inline bool tdi_part_has_failed(const struct tdi_part *part)
{
    return part->exit_status != TDI_NO_EXIT_STATUS && part->exit_status != 0;
}

struct tdi_draft;

/*
 * While a run is a draft, its parts are only those that have a status, and places count them from
 * 1. This puts the part for all other results first, if there are any.
 */
void tdi_draft_complete_parts(struct tdi_draft *draft);

/* The number that a draft or a saved run gives to a part of a finished run; 0 without a status. */
size_t tdi_part_number(const testodelta_run *run, size_t index);

/* States the status of the whole run. Parts that have one of their own keep it. */
void tdi_run_give_exit_status(testodelta_run *run, int64_t exit_status);

/* False unless `text` is a status in digits. */
bool tdi_exit_status_parse(struct tdi_text text, int64_t *exit_status);

#endif
