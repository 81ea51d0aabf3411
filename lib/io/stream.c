#include "io/stream.h"

#include "base/block.h"
#include "base/utf8.h"

/* With the padding and a leftover line, a window stays below malloc's threshold for mmap. */
enum {
    READ_SIZE = 60 * 1024,
    BINARY_SIGN_WITHIN = 32
};

uint64_t tdi_count_lines(struct tdi_text text)
{
    enum {
        STRIDE = 128 * TDI_BLOCK_SIZE
    }; /* few enough blocks to count in bytes */
    uint64_t count = 0;
    size_t at = 0;

    for (; text.size - at >= STRIDE; at += STRIDE) {
        tdi_block counts = {0};

#pragma GCC unroll 4
        for (size_t i = 0; i < STRIDE; i += TDI_BLOCK_SIZE)
            counts -= (tdi_block)(tdi_block_at(text.data + at + i) == '\n');
        for (size_t i = 0; i < TDI_BLOCK_SIZE; i++)
            count += counts[i];
    }
    for (; text.size - at >= TDI_BLOCK_SIZE; at += TDI_BLOCK_SIZE)
        for (unsigned bits = tdi_match_bits(tdi_block_at(text.data + at) == '\n'); bits;
             bits &= bits - 1)
            count++;
    for (; at < text.size; at++)
        count += text.data[at] == '\n';
    return count;
}

static struct tdi_position position_at(const struct tdi_stream *stream, size_t offset)
{
    struct tdi_text before = {stream->window.data, offset};
    uint64_t lines = stream->skips_counting ? 0 : tdi_count_lines(before);
    uint64_t column = lines ? offset - tdi_text_before_last(before, '\n').size
                            : stream->columns_dropped + offset + 1;

    return (struct tdi_position){stream->bytes->path, stream->lines_dropped + lines + 1, column};
}

struct tdi_position tdi_stream_position(const struct tdi_stream *stream, const char *where)
{
    uintptr_t offset = (uintptr_t)where - (uintptr_t)stream->window.data;

    if (offset > stream->window.size)
        offset = (uintptr_t)stream->at - (uintptr_t)stream->window.data;
    return position_at(stream, offset <= stream->window.size ? offset : 0);
}

bool tdi_stream_fail(struct tdi_stream *stream, const char *where, const char *format, ...)
{
    va_list arguments;

    if (tdi_stream_failed(stream))
        return false;
    va_start(arguments, format);
    tdi_vfail_at(stream->failure, TESTODELTA_ERR_MALFORMED, tdi_stream_position(stream, where),
                 format, arguments);
    va_end(arguments);
    return false;
}

/* A pipe gives little at a time; reading on keeps rescans of a long token linear. */
static void read_into(struct tdi_stream *stream, struct tdi_buffer *buffer, size_t wanted)
{
    if (!tdi_buffer_reserve(buffer, wanted + TDI_STREAM_PADDING))
        return;
    while (wanted && !stream->ended) {
        size_t count = stream->bytes->read(stream->bytes, buffer->data + buffer->size, wanted);

        stream->ended = count == 0;
        buffer->size += count;
        wanted -= count;
    }
}

/* Repairs the window from `start` on. A character that may be partial waits in `raw`. */
static void repair(struct tdi_stream *stream, size_t start)
{
    struct tdi_buffer *window = &stream->window;
    struct tdi_text rest = tdi_text_after(tdi_buffer_text(window), start);
    struct tdi_buffer copy = {0};

    rest = tdi_text_after(rest, tdi_utf8_span(rest));
    if (rest.size == 0)
        return;
    tdi_buffer_set(&copy, rest);
    window->size -= rest.size;
    for (rest = tdi_buffer_text(&copy); rest.size;) {
        size_t valid;

        if (rest.size < TDI_UTF8_MAX && !stream->ended && !stream->encoding.converts) {
            tdi_buffer_set(&stream->raw, rest);
            break;
        }
        if (!stream->replaced_line)
            stream->replaced_line = position_at(stream, window->size).line;
        tdi_buffer_append_string(window, TDI_REPLACEMENT);
        valid = tdi_utf8_span(tdi_text_after(rest, 1));
        tdi_buffer_append(window, rest.data + 1, valid);
        rest = tdi_text_after(rest, 1 + valid);
    }
    window->failed |= copy.failed;
    tdi_buffer_free(&copy);
}

/* Makes the whole window the text to consume; none after a failure. */
static bool publish(struct tdi_stream *stream)
{
    static const char nothing[TDI_STREAM_PADDING];
    struct tdi_buffer *window = &stream->window;

    if (!tdi_buffer_reserve(window, TDI_STREAM_PADDING) || window->failed || stream->raw.failed)
        tdi_fail_memory(stream->failure);
    if (tdi_stream_failed(stream)) {
        stream->at = stream->end = nothing;
        stream->ended = true;
        return false;
    }
    memset(window->data + window->size, 0, TDI_STREAM_PADDING);
    stream->at = window->data;
    stream->end = window->data + window->size;
    return true;
}

bool tdi_stream_open(struct tdi_stream *stream, struct tdi_bytes *bytes)
{
    *stream = (struct tdi_stream){
        .bytes = bytes, .options = bytes->progress->options, .failure = bytes->failure};
    read_into(stream, &stream->window, READ_SIZE);
    return publish(stream);
}

bool tdi_stream_looks_binary(const struct tdi_stream *stream)
{
    return memchr(stream->window.data, '\0', TDI_MIN(stream->window.size, BINARY_SIGN_WITHIN));
}

void tdi_stream_start_binary(struct tdi_stream *stream)
{
    stream->is_binary = true;
    stream->skips_counting = true;
}

bool tdi_stream_start_text(struct tdi_stream *stream)
{
    struct tdi_buffer *window = &stream->window;
    size_t bom_size;

    if (!tdi_encoding_open(&stream->encoding, tdi_buffer_text(window), &bom_size,
                           stream->bytes->path, stream->failure))
        return false;
    tdi_buffer_drop(window, bom_size);
    if (stream->encoding.converts) {
        tdi_buffer_set(&stream->raw, tdi_buffer_text(window));
        window->size = 0;
        tdi_encoding_convert(&stream->encoding, &stream->raw, window, stream->ended);
    } else if (tdi_stream_looks_binary(stream)) {
        return false;
    }
    repair(stream, 0);
    return publish(stream);
}

void tdi_stream_close(struct tdi_stream *stream)
{
    tdi_encoding_close(&stream->encoding);
    tdi_buffer_free(&stream->window);
    tdi_buffer_free(&stream->raw);
}

bool tdi_stream_extend(struct tdi_stream *stream)
{
    struct tdi_buffer *window = &stream->window;
    size_t kept = tdi_stream_text(stream).size;
    uint64_t limit = stream->options->numbers[TESTODELTA_OPTION_MAX_TOKEN_BYTES];
    size_t wanted = TDI_MAX(TDI_MIN(kept, (size_t)limit + 1 - kept), READ_SIZE);
    struct tdi_position position;

    if (stream->ended || tdi_stream_failed(stream))
        return false;
    position = tdi_stream_position(stream, stream->at);
    if (kept > limit)
        return tdi_fail_limit(stream->failure, position, "the size of a line or value",
                              stream->options, TESTODELTA_OPTION_MAX_TOKEN_BYTES);
    stream->lines_dropped = position.line - 1;
    stream->columns_dropped = position.column - 1;
    tdi_buffer_drop(window, window->size - kept);
    if (stream->encoding.converts) {
        read_into(stream, &stream->raw, wanted);
        tdi_encoding_convert(&stream->encoding, &stream->raw, window, stream->ended);
    } else {
        tdi_buffer_append_text(window, tdi_buffer_text(&stream->raw));
        stream->raw.size = 0;
        read_into(stream, window, wanted);
    }
    if (!stream->is_binary)
        repair(stream, kept);
    return publish(stream);
}

bool tdi_stream_line(struct tdi_stream *stream, struct tdi_text *line)
{
    size_t size = strcspn(stream->at, "\r\n");

    /* One byte past the line's end tells a CR from a CRLF. */
    while (size + 1 >= tdi_stream_text(stream).size && tdi_stream_extend(stream))
        size += strcspn(stream->at + size, "\r\n");
    if (stream->at == stream->end || tdi_stream_failed(stream))
        return false;
    *line = (struct tdi_text){stream->at, size};
    stream->at += size;
    stream->at += *stream->at == '\r';
    stream->at += *stream->at == '\n';
    return true;
}
