/*
 * Reading JSON without a tree. A reader steps through the large containers of a stream, and takes
 * the values inside them one at a time. What it has taken, and any text got from that, is valid
 * until its next step.
 *
 * A fault is recorded in the stream, after which every call gives false or nothing. So a reader
 * can go straight on, and need not check each call.
 */
#ifndef TDI_JSON_H
#define TDI_JSON_H

#include "io/stream.h"
#include "syntax/json_scan.h"

/* Start from {.stream = stream}. */
struct tdi_json {
    struct tdi_stream *stream;
    size_t depth;
    bool after_value;       /* a comma or a closing bracket comes next */
    struct tdi_buffer name; /* of the member last stepped to */
    struct json_tokener *tokener;
    struct tdi_arena decoded;
};

void tdi_json_close(struct tdi_json *json);

/* Stepping */

/* The type of the next value; TDI_JSON_ABSENT at the end of the file or before anything else. */
enum tdi_json_type tdi_json_peek(struct tdi_json *json);
/* Steps into the next value, which must be this kind of container. For null: false, and no fault.
 */
bool tdi_json_enter(struct tdi_json *json, enum tdi_json_type type);
/* These step to a value, which must then be entered, taken or skipped; or out of the container. */
bool tdi_json_next_member(struct tdi_json *json, struct tdi_text *name);
bool tdi_json_next_element(struct tdi_json *json);
/* Passes over the next value, of whatever size. */
void tdi_json_skip(struct tdi_json *json);
struct tdi_json_value tdi_json_take(struct tdi_json *json);
/* Takes an object and gives the members of these names, in one pass. The others are passed over. */
bool tdi_json_take_members(struct tdi_json *json, const struct tdi_text *names, size_t count,
                           struct tdi_json_value *values);
/* Whether anything but space is left, for a file with a value on each line. */
bool tdi_json_has_more(struct tdi_json *json);
/* Checks that nothing but space is left. */
bool tdi_json_end(struct tdi_json *json);

/* Looking into a value that was taken. Absent and null stand for an empty container. */

struct tdi_json_walk {
    const char *at;
    bool in_object;
    struct tdi_json_value value; /* `value.name` is a member's decoded name */
};

struct tdi_json_walk tdi_json_members(struct tdi_json *json, struct tdi_json_value object);
struct tdi_json_walk tdi_json_elements(struct tdi_json *json, struct tdi_json_value array);
bool tdi_json_walk(struct tdi_json *json, struct tdi_json_walk *walk);
/* For an array of objects: walks to the next and picks its members, in one pass. */
bool tdi_json_walk_and_pick(struct tdi_json *json, struct tdi_json_walk *walk,
                            const struct tdi_text *names, size_t count,
                            struct tdi_json_value *values);
void tdi_json_pick(struct tdi_json *json, struct tdi_json_value object,
                   const struct tdi_text *names, size_t count, struct tdi_json_value *values);
struct tdi_json_value tdi_json_member(struct tdi_json *json, struct tdi_json_value object,
                                      const char *name);

/* Typed getters. Absent and null give nothing; any other wrong type is a fault. */

static inline bool tdi_json_is_set(struct tdi_json_value value)
{
    return value.type > TDI_JSON_NULL;
}

/* For the getters: records a fault, and gives the text of a string whose quotes stand around
 * `span`. */
bool tdi_json_reject_type(struct tdi_json *json, struct tdi_json_value value,
                          enum tdi_json_type type);
struct tdi_text tdi_json_decode(struct tdi_json *json, struct tdi_text span);

static TDI_HOT bool tdi_json_expect(struct tdi_json *json, struct tdi_json_value value,
                                    enum tdi_json_type type)
{
    if (!tdi_json_is_set(value) || tdi_stream_failed(json->stream))
        return false;
    return value.type == type || tdi_json_reject_type(json, value, type);
}

static inline struct tdi_text tdi_json_string(struct tdi_json *json, struct tdi_json_value value)
{
    if (!tdi_json_expect(json, value, TDI_JSON_STRING))
        return TDI_NO_TEXT;
    return value.escaped ? tdi_json_decode(json, value.span) : value.span;
}

/* A string, or a number or boolean as it was written. */
static inline struct tdi_text tdi_json_scalar(struct tdi_json *json, struct tdi_json_value value)
{
    return tdi_json_is_set(value) && value.type < TDI_JSON_STRING ? value.span
                                                                  : tdi_json_string(json, value);
}

double tdi_json_number(struct tdi_json *json, struct tdi_json_value value);
/* A whole number from 0 to 2^53; 0 for nothing. */
uint64_t tdi_json_count(struct tdi_json *json, struct tdi_json_value value);
bool tdi_json_boolean(struct tdi_json *json, struct tdi_json_value value);
/* Records a fault that reads `"name" problem`, at the value. Returns false. */
bool tdi_json_reject(struct tdi_json *json, struct tdi_json_value value, const char *problem);

#endif
