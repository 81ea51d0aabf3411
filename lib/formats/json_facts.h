/* Carrying JSON values over into a run: the figures that it states, and the texts of its cases. */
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

/*
 * These are for what only describes a case, so a value of an unexpected type is passed over.
 * The first two give a string's text. The third also takes an array of strings, as lines, which it
 * joins in `lines`. The last appends tags that are strings, or objects with a name.
 */
static inline struct tdi_text tdi_json_text_if_any(struct tdi_json *json,
                                                   struct tdi_json_value value)
{
    return value.type == TDI_JSON_STRING ? tdi_json_string(json, value) : TDI_NO_TEXT;
}

static inline struct tdi_text tdi_json_member_text(struct tdi_json *json,
                                                   struct tdi_json_value object, const char *name)
{
    return tdi_json_text_if_any(json, tdi_json_member(json, object, name));
}

struct tdi_text tdi_json_lines(struct tdi_json *json, struct tdi_json_value value,
                               struct tdi_buffer *lines);
void tdi_json_append_tags(struct tdi_json *json, struct tdi_json_value list,
                          struct tdi_buffer *tags);

#endif
