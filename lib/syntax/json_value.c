/* Looking into JSON values that the window holds whole. */
#include "syntax/json_internal.h"

bool tdi_json_reject(struct tdi_json *json, struct tdi_json_value value, const char *problem)
{
    if (value.name.size == 0)
        return tdi_stream_fail(json->stream, value.span.data, "this value %s", problem);
    return tdi_stream_fail(json->stream, value.span.data, "\"" TDI_TEXT_FORMAT "\" %s",
                           TDI_TEXT_ARGS(value.name), problem);
}

bool tdi_json_reject_type(struct tdi_json *json, struct tdi_json_value value,
                          enum tdi_json_type type)
{
    static const char *const problems[] = {
        [TDI_JSON_TRUE] = "must be true or false", [TDI_JSON_NUMBER] = "must be a number",
        [TDI_JSON_STRING] = "must be a string",    [TDI_JSON_ARRAY] = "must be an array",
        [TDI_JSON_OBJECT] = "must be an object",
    };

    return tdi_json_reject(json, value, problems[type]);
}

double tdi_json_number(struct tdi_json *json, struct tdi_json_value value)
{
    double number;

    if (!tdi_json_expect(json, value, TDI_JSON_NUMBER))
        return TDI_MISSING;
    number = tdi_number_parse(value.span);
    if (!tdi_present(number))
        tdi_json_reject(json, value, "is too large");
    return number;
}

uint64_t tdi_json_count(struct tdi_json *json, struct tdi_json_value value)
{
    double number = tdi_json_number(json, value);

    if (number >= 0 && number <= 0x1p53 && number == floor(number))
        return (uint64_t)number;
    if (tdi_present(number))
        tdi_json_reject(json, value, "must be a whole number from 0 to 2^53");
    return 0;
}

bool tdi_json_boolean(struct tdi_json *json, struct tdi_json_value value)
{
    return value.type != TDI_JSON_FALSE && tdi_json_expect(json, value, TDI_JSON_TRUE);
}

static struct tdi_text decode_name(void *json, struct tdi_text span)
{
    return tdi_json_decode(json, span);
}

const char *tdi_json_scan_members(struct tdi_json *json, const char *at,
                                  const struct tdi_json_wanted *wanted,
                                  struct tdi_json_fault *fault)
{
    return tdi_json_scan_object(at, tdi_json_depth_left(json), wanted,
                                (struct tdi_json_decoder){decode_name, json}, fault);
}

void tdi_json_pick(struct tdi_json *json, struct tdi_json_value object,
                   const struct tdi_text *names, size_t count, struct tdi_json_value *values)
{
    struct tdi_json_fault none;

    if (tdi_json_expect(json, object, TDI_JSON_OBJECT))
        tdi_json_scan_members(json, object.span.data,
                              &(struct tdi_json_wanted){names, count, values}, &none);
    else
        memset(values, 0, count * sizeof *values);
}

struct tdi_json_value tdi_json_member(struct tdi_json *json, struct tdi_json_value object,
                                      const char *name)
{
    struct tdi_text wanted = tdi_text_of(name);
    struct tdi_json_value value;

    tdi_json_pick(json, object, &wanted, 1, &value);
    return value;
}

struct tdi_json_walk tdi_json_members(struct tdi_json *json, struct tdi_json_value object)
{
    return (struct tdi_json_walk){
        .at = tdi_json_expect(json, object, TDI_JSON_OBJECT) ? object.span.data : NULL,
        .in_object = true};
}

struct tdi_json_walk tdi_json_elements(struct tdi_json *json, struct tdi_json_value array)
{
    return (struct tdi_json_walk){
        .at = tdi_json_expect(json, array, TDI_JSON_ARRAY) ? array.span.data : NULL};
}

/* The container was checked when it was taken, so the walk is on a bracket or a comma. */
static const char *next_item(const struct tdi_json *json, const struct tdi_json_walk *walk)
{
    const char *at = walk->at;

    if (!at || *at == '}' || *at == ']' || tdi_stream_failed(json->stream))
        return NULL;
    at = tdi_json_skip_space(at + 1);
    return *at == '}' || *at == ']' ? NULL : at;
}

static bool move_past(struct tdi_json_walk *walk, const char *item_end)
{
    walk->at = item_end ? tdi_json_skip_space(item_end) : NULL;
    return item_end != NULL;
}

bool tdi_json_walk(struct tdi_json *json, struct tdi_json_walk *walk)
{
    const char *at = next_item(json, walk);
    struct tdi_json_value name = {0};
    struct tdi_json_fault none;

    if (at && walk->in_object)
        at = tdi_json_scan_name(at, &name, &none);
    if (!move_past(walk, at ? tdi_json_scan_value(at, TDI_DEEPEST, &walk->value, &none) : NULL))
        return false;
    walk->value.name = tdi_json_string(json, name);
    return true;
}

bool tdi_json_walk_and_pick(struct tdi_json *json, struct tdi_json_walk *walk,
                            const struct tdi_text *names, size_t count,
                            struct tdi_json_value *values)
{
    const char *at = next_item(json, walk);
    struct tdi_json_fault none;

    if (at && *at == '{')
        return move_past(
            walk, tdi_json_scan_members(json, at, &(struct tdi_json_wanted){names, count, values},
                                        &none));
    if (!tdi_json_walk(json, walk))
        return false;
    tdi_json_pick(json, walk->value, names, count, values);
    return true;
}
