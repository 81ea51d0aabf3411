/*
 * Which stages, shards, result files, suites and classes of the baseline are gone with all their
 * tests. A unit is known by a hash, so a path of any depth is never copied.
 */
#ifndef TDI_UNITS_H
#define TDI_UNITS_H

#include "base/table.h"
#include "gate/absences.h"

/* The units that absent tests were in. All zeros is none. */
struct tdi_units {
    TDI_ARRAY(struct tdi_unit) list;
    struct tdi_table table;
    struct tdi_buffer scratch;
    bool failed;
};

void tdi_survey_units(struct tdi_units *units, const struct tdi_absences *absences,
                      const struct tdi_pairing *pairing);
/* False if memory ran out at any time. */
bool tdi_units_finish(struct tdi_units *units);

/* Each of these names a unit of an absent test if that is gone, and else gives no text. */
typedef struct tdi_text tdi_gone_unit_fn(struct tdi_units *units, const testodelta_case *test);

tdi_gone_unit_fn tdi_gone_stage;
/* A file, or what holds it, whose path differs only in digits from one that remains. */
tdi_gone_unit_fn tdi_gone_shard;
tdi_gone_unit_fn tdi_gone_class;
/* The class, else the suite, else the result file. */
tdi_gone_unit_fn tdi_gone_suite;

#endif
