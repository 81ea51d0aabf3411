/* Carrying JSON values over into a run, for the formats that state figures. */
#ifndef TDI_JSON_FACTS_H
#define TDI_JSON_FACTS_H

#include "formats/format.h"
#include "syntax/json.h"

/* States a metric unless its value is missing. A refusal is a fault at `where`. */
void tdi_json_state(struct tdi_json *json, struct tdi_draft *draft, struct tdi_section *section,
                    struct tdi_metric metric, struct tdi_json_value where);
/* States each member of `object` as the metric of its name. */
void tdi_json_state_all(struct tdi_json *json, struct tdi_draft *draft, struct tdi_section *section,
                        struct tdi_json_value object);
/* States the member if its name is in the catalogue. */
void tdi_json_state_if_known(struct tdi_json *json, struct tdi_draft *draft,
                             struct tdi_section *section, struct tdi_json_value member);
/* From a string or a number. An id that is an integer stays one. */
void tdi_json_set_property(struct tdi_json *json, struct tdi_draft *draft,
                           testodelta_property property, struct tdi_json_value value);

#endif
