/*
 * Writing JSON a value at a time, so that no tree grows. json-c encodes the strings. Each call
 * takes the member's name, which needs no escaping, or NULL inside an array and at the top.
 */
#ifndef TDI_JSON_WRITER_H
#define TDI_JSON_WRITER_H

#include "base/sink.h"

/* Start from {.sink = sink, .indent = ...}. Each item has its own line unless asked otherwise. */
struct tdi_json_writer {
    struct tdi_sink *sink;
    size_t indent; /* spaces for each level */
    size_t depth;
    size_t inline_from; /* the depth of the container that asked to stay on one line, or 0 */
    bool after_value;
    bool after_name;
    struct json_object *encoder;
};

/* Ends the last line, and frees the writer's memory. */
void tdi_json_writer_finish(struct tdi_json_writer *writer);

/* For a member whose name is users' text. Give the next call NULL for a name. */
void tdi_json_put_name(struct tdi_json_writer *writer, const char *name);

void tdi_json_open_object(struct tdi_json_writer *writer, const char *name);
void tdi_json_close_object(struct tdi_json_writer *writer);
void tdi_json_open_array(struct tdi_json_writer *writer, const char *name);
void tdi_json_close_array(struct tdi_json_writer *writer);
/* Keeps the container that was just opened on one line. */
void tdi_json_stay_on_line(struct tdi_json_writer *writer);

/* Opens an object that stays on one line. */
static inline void tdi_json_open_row(struct tdi_json_writer *writer, const char *name)
{
    tdi_json_open_object(writer, name);
    tdi_json_stay_on_line(writer);
}

/* NULL and a missing number are written as null. */
void tdi_json_put_string(struct tdi_json_writer *writer, const char *name, const char *value);
void tdi_json_put_text(struct tdi_json_writer *writer, const char *name, struct tdi_text value);
void tdi_json_put_number(struct tdi_json_writer *writer, const char *name, double value);
void tdi_json_put_integer(struct tdi_json_writer *writer, const char *name, int64_t value);
void tdi_json_put_boolean(struct tdi_json_writer *writer, const char *name, bool value);
/* Text that is JSON already, such as the digits of an id. */
void tdi_json_put_raw(struct tdi_json_writer *writer, const char *name, const char *json);

#endif
