/* Growing bytes. Appends never fail aloud: check `failed` once, before using the result. */
#ifndef TDI_BUFFER_H
#define TDI_BUFFER_H

#include <stdarg.h>

#include "base/compiler.h"
#include "base/text.h"

/* All zeros is an empty buffer. */
struct tdi_buffer {
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
};

void tdi_buffer_free(struct tdi_buffer *buffer);
/* Makes room for `extra` more bytes and a NUL. */
bool tdi_buffer_reserve(struct tdi_buffer *buffer, size_t extra);
/* Formats in the C locale. */
void tdi_buffer_printf(struct tdi_buffer *buffer, const char *format, ...) TDI_PRINTF(2, 3);
void tdi_buffer_vprintf(struct tdi_buffer *buffer, const char *format, va_list arguments)
    TDI_PRINTF(2, 0);
/* Appends `name` to a path that may be empty, with a slash between them. */
void tdi_buffer_append_path(struct tdi_buffer *path, struct tdi_text name);
/* What is left is the same for names that differ only in digits, such as shard-1 and shard-12. */
void tdi_buffer_append_without_digits(struct tdi_buffer *buffer, struct tdi_text text);
/* Drops the first `count` bytes. */
void tdi_buffer_drop(struct tdi_buffer *buffer, size_t count);
/* The contents with a NUL after them, valid until the next append. */
const char *tdi_buffer_string(struct tdi_buffer *buffer);

static inline void tdi_buffer_append(struct tdi_buffer *buffer, const char *bytes, size_t size)
{
    if (size == 0 || (size >= buffer->capacity - buffer->size && !tdi_buffer_reserve(buffer, size)))
        return;
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): absent text has no size. */
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
}

static inline void tdi_buffer_append_text(struct tdi_buffer *buffer, struct tdi_text text)
{
    tdi_buffer_append(buffer, text.data, text.size);
}

static inline void tdi_buffer_append_string(struct tdi_buffer *buffer, const char *string)
{
    tdi_buffer_append_text(buffer, tdi_text_of(string));
}

static inline void tdi_buffer_append_char(struct tdi_buffer *buffer, char c)
{
    tdi_buffer_append(buffer, &c, 1);
}

static inline void tdi_buffer_set(struct tdi_buffer *buffer, struct tdi_text text)
{
    buffer->size = 0;
    tdi_buffer_append_text(buffer, text);
}

static inline struct tdi_text tdi_buffer_text(const struct tdi_buffer *buffer)
{
    return (struct tdi_text){buffer->data, buffer->size};
}

#endif
