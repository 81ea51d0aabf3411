/*
 * A window of text that slides over a file. The text is valid UTF-8 and holds no NUL, and
 * TDI_STREAM_PADDING NULs follow it, so a scanner needs no bounds check and may read whole words.
 */
#ifndef TDI_STREAM_H
#define TDI_STREAM_H

#include "io/bytes.h"
#include "io/encoding.h"

#define TDI_STREAM_PADDING 64

struct tdi_stream {
    const char *at; /* the first byte not yet consumed; move it to consume */
    const char *end;
    bool ended; /* nothing follows `end` */
    struct tdi_bytes *bytes;
    const testodelta_options *options;
    struct tdi_failure *failure;
    uint64_t replaced_line; /* of the first byte that was not text, or 0 */
    bool skips_counting;    /* set it if no line number will be shown; counting takes time */

    struct tdi_buffer window;
    struct tdi_buffer raw; /* read, but not yet text */
    struct tdi_encoding encoding;
    bool is_binary;
    uint64_t lines_dropped;
    uint64_t columns_dropped;
};

/* Reads the first bytes, and leaves them between `at` and `end` as they are. Close it either way.
 */
bool tdi_stream_open(struct tdi_stream *stream, struct tdi_bytes *bytes);
/* Whether there is a NUL among the first of them. */
bool tdi_stream_looks_binary(const struct tdi_stream *stream);
/* Turns those bytes into text. False, with no failure, if they are binary data. */
bool tdi_stream_start_text(struct tdi_stream *stream);
/* Instead of that: leaves all bytes as they are. A position is then line 1, and the byte's number.
 */
void tdi_stream_start_binary(struct tdi_stream *stream);
void tdi_stream_close(struct tdi_stream *stream);

/*
 * Keeps the text from `at` on and reads at least as much again, which moves it: pointers into the
 * window become invalid. False at the end, and on a failure; keeping more than
 * TESTODELTA_OPTION_MAX_TOKEN_BYTES is one.
 */
bool tdi_stream_extend(struct tdi_stream *stream);
/* Consumes a line, and gives it without its LF, CRLF or CR. False at the end and on a failure. */
bool tdi_stream_line(struct tdi_stream *stream, struct tdi_text *line);

static inline struct tdi_text tdi_stream_text(const struct tdi_stream *stream)
{
    return tdi_text_between(stream->at, stream->end);
}

static inline bool tdi_stream_failed(const struct tdi_stream *stream)
{
    return stream->failure->status != TESTODELTA_OK;
}

/* How many line feeds it has. */
uint64_t tdi_count_lines(struct tdi_text text);
/* Where a byte of the window is in the file. Any other pointer stands for `at`. */
struct tdi_position tdi_stream_position(const struct tdi_stream *stream, const char *where);
/* Records that the file is malformed there, and returns false. */
bool tdi_stream_fail(struct tdi_stream *stream, const char *where, const char *format, ...)
    TDI_PRINTF(3, 4);

#endif
