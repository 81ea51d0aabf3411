/* The parts of the gate for load runs. They word what the delta's rows have judged. */
#ifndef TDI_LOAD_RULES_H
#define TDI_LOAD_RULES_H

#include "gate/gate.h"

void tdi_apply_lost_load_rules(const struct tdi_gate *gate);
void tdi_add_load_warnings(const struct tdi_gate *gate);

/* "Endpoint GET /cart" or "Check body ok", which lasts as long as the report. */
const char *tdi_name_measure(testodelta_report *report, const struct tdi_section_delta *measure);

#endif
