#include "syntax/json_writer.h"

#include <json-c/json_object.h>
#include <limits.h>

#include "base/number.h"
#include "syntax/json_scan.h"

void tdi_json_writer_finish(struct tdi_json_writer *writer)
{
    tdi_buffer_append_char(&writer->sink->buffer, '\n');
    json_object_put(writer->encoder);
    writer->encoder = NULL;
}

static void break_line(struct tdi_json_writer *writer)
{
    tdi_sink_offer(writer->sink);
    tdi_buffer_append_char(&writer->sink->buffer, '\n');
    for (size_t i = 0; i < writer->depth * writer->indent; i++)
        tdi_buffer_append_char(&writer->sink->buffer, ' ');
}

static void end_name(struct tdi_json_writer *writer)
{
    tdi_buffer_append(&writer->sink->buffer, ": ", writer->indent ? 2 : 1);
}

static struct tdi_buffer *begin_value(struct tdi_json_writer *writer, const char *name)
{
    struct tdi_buffer *out = &writer->sink->buffer;

    if (writer->after_value && !writer->after_name)
        tdi_buffer_append(out, ", ", writer->indent && writer->inline_from ? 2 : 1);
    if (writer->depth && !writer->inline_from && !writer->after_name)
        break_line(writer);
    if (name) {
        tdi_buffer_append_char(out, '"');
        tdi_buffer_append_string(out, name);
        tdi_buffer_append_char(out, '"');
        end_name(writer);
    }
    writer->after_name = false;
    writer->after_value = true;
    return out;
}

static void open_container(struct tdi_json_writer *writer, const char *name, char bracket)
{
    tdi_buffer_append_char(begin_value(writer, name), bracket);
    writer->depth++;
    writer->after_value = false;
}

static void close_container(struct tdi_json_writer *writer, char bracket)
{
    writer->depth--;
    if (writer->after_value && !writer->inline_from)
        break_line(writer);
    if (writer->inline_from > writer->depth)
        writer->inline_from = 0;
    tdi_buffer_append_char(&writer->sink->buffer, bracket);
    writer->after_value = true;
}

void tdi_json_open_object(struct tdi_json_writer *writer, const char *name)
{
    open_container(writer, name, '{');
}

void tdi_json_close_object(struct tdi_json_writer *writer)
{
    close_container(writer, '}');
}

void tdi_json_open_array(struct tdi_json_writer *writer, const char *name)
{
    open_container(writer, name, '[');
}

void tdi_json_close_array(struct tdi_json_writer *writer)
{
    close_container(writer, ']');
}

void tdi_json_stay_on_line(struct tdi_json_writer *writer)
{
    if (!writer->inline_from)
        writer->inline_from = writer->depth;
}

static bool needs_escapes(struct tdi_text text)
{
    char padded[TDI_BLOCK_SIZE];

    if (text.size < TDI_BLOCK_SIZE) {
        memcpy(memset(padded, ' ', sizeof padded), text.data, text.size);
        text = (struct tdi_text){padded, sizeof padded};
    }
    for (size_t at = 0; at < text.size; at += TDI_BLOCK_SIZE)
        if (tdi_json_stops_at(text.data + TDI_MIN(at, text.size - TDI_BLOCK_SIZE)))
            return true;
    return false;
}

static void encode(struct tdi_json_writer *writer, struct tdi_text text, struct tdi_buffer *out)
{
    const char *encoded = NULL;
    size_t size = 0;

    if (!writer->encoder)
        writer->encoder = json_object_new_string("");
    if (writer->encoder && text.size < INT_MAX / 8 &&
        json_object_set_string_len(writer->encoder, text.data, (int)text.size))
        encoded = json_object_to_json_string_length(writer->encoder, JSON_C_TO_STRING_NOSLASHESCAPE,
                                                    &size);
    out->failed |= !encoded;
    if (encoded)
        tdi_buffer_append(out, encoded, size);
}

void tdi_json_put_text(struct tdi_json_writer *writer, const char *name, struct tdi_text value)
{
    struct tdi_buffer *out = begin_value(writer, name);

    if (!value.data) {
        tdi_buffer_append_string(out, "null");
    } else if (needs_escapes(value)) {
        encode(writer, value, out);
    } else {
        tdi_buffer_append_char(out, '"');
        tdi_buffer_append_text(out, value);
        tdi_buffer_append_char(out, '"');
    }
}

void tdi_json_put_string(struct tdi_json_writer *writer, const char *name, const char *value)
{
    tdi_json_put_text(writer, name, tdi_text_of(value));
}

void tdi_json_put_name(struct tdi_json_writer *writer, const char *name)
{
    tdi_json_put_string(writer, NULL, name);
    end_name(writer);
    writer->after_name = true;
}

void tdi_json_put_number(struct tdi_json_writer *writer, const char *name, double value)
{
    if (isfinite(value))
        tdi_number_append(begin_value(writer, name), value);
    else
        tdi_json_put_raw(writer, name, "null");
}

void tdi_json_put_integer(struct tdi_json_writer *writer, const char *name, int64_t value)
{
    tdi_integer_append(begin_value(writer, name), value);
}

void tdi_json_put_boolean(struct tdi_json_writer *writer, const char *name, bool value)
{
    tdi_json_put_raw(writer, name, value ? "true" : "false");
}

void tdi_json_put_raw(struct tdi_json_writer *writer, const char *name, const char *json)
{
    tdi_buffer_append_string(begin_value(writer, name), json);
}
