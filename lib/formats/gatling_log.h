/* Gatling's simulation.log: text up to version 3.12, then binary. Both have the same records. */
#ifndef TDI_GATLING_LOG_H
#define TDI_GATLING_LOG_H

#include "formats/figures.h"

/* One request, group or error. The caller adds the names of its groups, then its own, to `path`. */
struct tdi_gatling_record {
    testodelta_measure_kind kind; /* an endpoint, a timing for a group, or a script error */
    struct tdi_buffer path;
    struct tdi_text message;
    double start_ms;
    double stop_ms;
    double latency_ms; /* negative for a request that never ended */
    bool has_failed;
};

void tdi_gatling_add_name(struct tdi_gatling_record *record, struct tdi_text name);
/* Adds the record to the run, and empties its path for the next. */
void tdi_gatling_add_record(struct tdi_reading *reading, struct tdi_gatling_record *record);
/* The same for an error of the simulation, which is no request. */
void tdi_gatling_add_error(struct tdi_reading *reading, struct tdi_gatling_record *record,
                           struct tdi_text message, double time_ms);

bool tdi_is_gatling_binary(struct tdi_text start);
void tdi_read_gatling_binary(struct tdi_reading *reading);

#endif
