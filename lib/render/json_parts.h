/* The parts of the JSON output, which testodelta-json(5) describes. */
#ifndef TDI_JSON_PARTS_H
#define TDI_JSON_PARTS_H

#include "gate/gate.h"
#include "syntax/json_writer.h"

/* The members of the outermost object. */
void tdi_json_put_report(struct tdi_json_writer *json, const void *subject);
void tdi_json_put_run(struct tdi_json_writer *json, const void *subject);

/* The members "delta" and, for load runs, "error_rate" and "endpoints". */
void tdi_json_put_delta(struct tdi_json_writer *json, const testodelta_delta *delta);
void tdi_json_put_id(struct tdi_json_writer *json, const char *name, const testodelta_run *run);
void tdi_json_put_sources(struct tdi_json_writer *json, const char *name,
                          const testodelta_run *run);

#endif
