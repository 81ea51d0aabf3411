/* Stepping through a JSON stream: scan what the window holds, and if that is too little, extend it.
 */
#include "syntax/json_internal.h"

/* A scan that can be repeated on a longer window. */
typedef const char *(*scan_fn)(struct tdi_json *json, const char *at, void *result,
                               struct tdi_json_fault *fault);

static void report(struct tdi_json *json, struct tdi_json_fault fault)
{
    struct tdi_stream *stream = json->stream;

    if (!fault.problem)
        tdi_fail_limit(stream->failure, tdi_stream_position(stream, fault.at),
                       "the nesting of JSON", stream->options, TESTODELTA_OPTION_MAX_DEPTH);
    else if (fault.at == stream->end)
        tdi_stream_fail(stream, fault.at, "the JSON is truncated");
    else
        tdi_stream_fail(stream, fault.at, "invalid JSON: %s", fault.problem);
}

/* Moves to the next byte that is not space, and returns it; NUL at the end and after a fault. */
static char advance(struct tdi_json *json)
{
    struct tdi_stream *stream = json->stream;

    if (json->decoded.blocks)
        tdi_arena_free(&json->decoded);
    do
        stream->at = tdi_json_skip_space(stream->at);
    while (stream->at == stream->end && tdi_stream_extend(stream));
    return (char)(tdi_stream_failed(stream) ? '\0' : *stream->at);
}

static bool consume(struct tdi_json *json, scan_fn scan, void *result)
{
    struct tdi_stream *stream = json->stream;

    for (advance(json); !tdi_stream_failed(stream); tdi_stream_extend(stream)) {
        struct tdi_json_fault fault = {0};
        const char *end = scan(json, stream->at, result, &fault);

        /* Even a value that scans may be the first digits of a longer number. */
        if ((end ? end : fault.at) == stream->end && !stream->ended)
            continue;
        if (!end) {
            report(json, fault);
            break;
        }
        stream->at = end;
        return true;
    }
    return false;
}

void tdi_json_close(struct tdi_json *json)
{
    tdi_json_close_decoder(json);
    tdi_buffer_free(&json->name);
}

enum tdi_json_type tdi_json_peek(struct tdi_json *json)
{
    return tdi_json_type_of(advance(json));
}

static const char *scan_value(struct tdi_json *json, const char *at, void *value,
                              struct tdi_json_fault *fault)
{
    return tdi_json_scan_value(at, tdi_json_depth_left(json), value, fault);
}

struct tdi_json_value tdi_json_take(struct tdi_json *json)
{
    struct tdi_json_value value = {.name = tdi_buffer_text(&json->name)};

    json->after_value = true;
    return consume(json, scan_value, &value) ? value : (struct tdi_json_value){0};
}

/* Otherwise it consumes the value, and records a fault unless that was null. */
static bool comes_next(struct tdi_json *json, enum tdi_json_type type)
{
    enum tdi_json_type next = tdi_json_peek(json);
    struct tdi_json_value value = {next, .span = {json->stream->at, 0},
                                   .name = tdi_buffer_text(&json->name)};

    if (next == type)
        return true;
    tdi_json_expect(json, next < TDI_JSON_ARRAY ? tdi_json_take(json) : value, type);
    return false;
}

bool tdi_json_enter(struct tdi_json *json, enum tdi_json_type type)
{
    if (!comes_next(json, type))
        return false;
    if (tdi_json_depth_left(json) == 0) {
        report(json, (struct tdi_json_fault){json->stream->at, NULL});
        return false;
    }
    json->stream->at++;
    json->depth++;
    json->after_value = false;
    return true;
}

static bool next_in(struct tdi_json *json, char closer)
{
    char next = advance(json);

    json->name.size = 0;
    if (next == closer) {
        json->stream->at++;
        json->depth--;
        json->after_value = true;
        return false;
    }
    if (json->after_value && next == ',')
        json->stream->at++;
    else if (json->after_value || !next)
        report(json,
               (struct tdi_json_fault){json->stream->at, "expected a comma or a closing bracket"});
    return !tdi_stream_failed(json->stream);
}

bool tdi_json_next_element(struct tdi_json *json)
{
    return next_in(json, ']');
}

static const char *scan_name(struct tdi_json *json, const char *at, void *name,
                             struct tdi_json_fault *fault)
{
    (void)json;
    return tdi_json_scan_name(at, name, fault);
}

bool tdi_json_next_member(struct tdi_json *json, struct tdi_text *name)
{
    struct tdi_json_value written;

    if (!next_in(json, '}') || !consume(json, scan_name, &written))
        return false;
    tdi_buffer_set(&json->name, tdi_json_string(json, written));
    *name = tdi_buffer_text(&json->name);
    if (json->name.failed)
        return tdi_fail_memory(json->stream->failure);
    return true;
}

/* Whether the next value had to be entered, because the window holds only a part of it. */
static bool skip_or_enter(struct tdi_json *json, bool *is_object)
{
    enum tdi_json_type type = tdi_json_peek(json);
    struct tdi_json_value value;
    struct tdi_json_fault fault;
    const char *end;

    if (type < TDI_JSON_ARRAY) {
        tdi_json_take(json);
        return false;
    }
    end = scan_value(json, json->stream->at, &value, &fault);
    if (end) {
        json->stream->at = end;
        json->after_value = true;
        return false;
    }
    *is_object = type == TDI_JSON_OBJECT;
    return tdi_json_enter(json, type);
}

void tdi_json_skip(struct tdi_json *json)
{
    bool is_object[TDI_DEEPEST + 1];
    struct tdi_text name;
    size_t depth = 0;

    do {
        depth += skip_or_enter(json, &is_object[depth]);
        while (depth && !(is_object[depth - 1] ? tdi_json_next_member(json, &name)
                                               : tdi_json_next_element(json)))
            depth--;
    } while (depth);
}

static const char *scan_members(struct tdi_json *json, const char *at, void *wanted,
                                struct tdi_json_fault *fault)
{
    return tdi_json_scan_members(json, at, wanted, fault);
}

bool tdi_json_take_members(struct tdi_json *json, const struct tdi_text *names, size_t count,
                           struct tdi_json_value *values)
{
    struct tdi_json_wanted wanted = {names, count, values};

    json->after_value = true;
    if (comes_next(json, TDI_JSON_OBJECT) && consume(json, scan_members, &wanted))
        return true;
    memset(values, 0, count * sizeof *values);
    return tdi_stream_fail(json->stream, NULL, "expected an object, not null");
}

bool tdi_json_has_more(struct tdi_json *json)
{
    return advance(json) != '\0';
}

bool tdi_json_end(struct tdi_json *json)
{
    if (advance(json))
        report(json,
               (struct tdi_json_fault){json->stream->at, "more follows the end of the document"});
    return !tdi_stream_failed(json->stream);
}
