/* The parts of the JSON output, which testodelta-json(5) describes. */
#ifndef TDI_JSON_PARTS_H
#define TDI_JSON_PARTS_H

#include "gate/gate.h"
#include "syntax/json_writer.h"

/* The members of the outermost object. */
void tdi_json_put_report(struct tdi_json_writer *json, const void *subject);
void tdi_json_put_run(struct tdi_json_writer *json, const void *subject);
void tdi_json_put_delta(struct tdi_json_writer *json, const void *subject);
void tdi_json_put_case_diff(struct tdi_json_writer *json, const void *subject);

void tdi_json_put_strings(struct tdi_json_writer *json, const char *name,
                          const char *const *strings, size_t count);

/* Each of these writes one member about a run. */
typedef void tdi_json_run_member(struct tdi_json_writer *json, const char *name,
                                 const testodelta_run *run);
tdi_json_run_member tdi_json_put_id;
tdi_json_run_member tdi_json_put_sources;
tdi_json_run_member tdi_json_put_exit_statuses;
tdi_json_run_member tdi_json_put_selection;

/* A member for each metric, and the same inside the member "metrics". */
void tdi_json_put_values(struct tdi_json_writer *json, const testodelta_metrics *metrics);
void tdi_json_put_metrics(struct tdi_json_writer *json, const testodelta_metrics *metrics);

/* Of load runs. */
void tdi_json_put_load_deltas(struct tdi_json_writer *json,
                              const struct tdi_section_delta *section);
void tdi_json_put_measure_deltas(struct tdi_json_writer *json, const testodelta_delta *delta);
void tdi_json_put_measures(struct tdi_json_writer *json, const testodelta_run *run);

#endif
