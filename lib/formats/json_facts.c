#include "formats/json_facts.h"

void tdi_json_state(struct tdi_json *json, struct tdi_draft *draft, struct tdi_section *section,
                    struct tdi_metric metric, struct tdi_json_value where)
{
    const char *objection =
        tdi_present(metric.value) ? tdi_draft_state(draft, section, metric) : NULL;

    if (objection && tdi_draft_is_sound(draft))
        tdi_json_reject(json, where, objection);
}

void tdi_json_state_all(struct tdi_json *json, struct tdi_draft *draft, struct tdi_section *section,
                        struct tdi_json_value object)
{
    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);) {
        const char *name = tdi_draft_share(draft, walk.value.name);
        struct tdi_metric metric = {.name = name ? name : "",
                                    .value = tdi_json_number(json, walk.value)};

        metric.id = tdi_metric_identify(draft->run->type, walk.value.name, &metric.rank);
        tdi_json_state(json, draft, section, metric, walk.value);
    }
}

void tdi_json_state_if_known(struct tdi_json *json, struct tdi_draft *draft,
                             struct tdi_section *section, struct tdi_json_value member)
{
    struct tdi_metric metric = {0};

    metric.id = tdi_metric_identify(draft->run->type, member.name, &metric.rank);
    if (metric.id == TDI_CUSTOM || metric.id == TDI_ERROR_RATE)
        return;
    metric.value = tdi_json_number(json, member);
    tdi_json_state(json, draft, section, metric, member);
}

void tdi_json_set_property(struct tdi_json *json, struct tdi_draft *draft,
                           testodelta_property property, struct tdi_json_value value)
{
    struct tdi_text text =
        value.type == TDI_JSON_NUMBER ? value.span : tdi_json_string(json, value);
    struct tdi_text rest = text;
    struct tdi_text whole = tdi_text_split(&rest, '.');

    /* Some writers spell 42 as 42.0. */
    if (value.type == TDI_JSON_NUMBER && tdi_text_is(rest, "0"))
        text = whole;
    tdi_draft_set_property(draft, property, text);
    if (property == TESTODELTA_PROPERTY_ID)
        draft->run->id_is_integer = value.type == TDI_JSON_NUMBER;
}

struct tdi_text tdi_json_lines(struct tdi_json *json, struct tdi_json_value value,
                               struct tdi_buffer *lines)
{
    if (value.type != TDI_JSON_ARRAY)
        return tdi_json_text_if_any(json, value);
    lines->size = 0;
    for (struct tdi_json_walk walk = tdi_json_elements(json, value); tdi_json_walk(json, &walk);) {
        if (lines->size && lines->data[lines->size - 1] != '\n')
            tdi_buffer_append_char(lines, '\n');
        tdi_buffer_append_text(lines, tdi_json_text_if_any(json, walk.value));
    }
    if (lines->failed)
        tdi_fail_memory(json->stream->failure);
    return tdi_buffer_text(lines);
}

void tdi_json_append_tags(struct tdi_json *json, struct tdi_json_value list,
                          struct tdi_buffer *tags)
{
    if (list.type != TDI_JSON_ARRAY)
        return;
    for (struct tdi_json_walk walk = tdi_json_elements(json, list); tdi_json_walk(json, &walk);) {
        struct tdi_json_value tag = walk.value;

        if (tag.type == TDI_JSON_OBJECT)
            tag = tdi_json_member(json, tag, "name");
        tdi_tags_append(tags, tdi_json_text_if_any(json, tag));
    }
    if (tags->failed)
        tdi_fail_memory(json->stream->failure);
}
