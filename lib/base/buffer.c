#include "base/buffer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/c_locale.h"

void tdi_buffer_free(struct tdi_buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct tdi_buffer){0};
}

bool tdi_buffer_reserve(struct tdi_buffer *buffer, size_t extra)
{
    size_t capacity;
    char *data;

    if (extra < buffer->capacity - buffer->size)
        return true;
    capacity = TDI_MAX(buffer->size + extra + 1, TDI_MAX(buffer->capacity * 2, 128));
    data = extra < SIZE_MAX / 2 - buffer->size ? realloc(buffer->data, capacity) : NULL;
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void tdi_buffer_vprintf(struct tdi_buffer *buffer, const char *format, va_list arguments)
{
    locale_t previous = tdi_c_locale_enter();

    for (size_t needed = 0; tdi_buffer_reserve(buffer, needed);) {
        size_t room = buffer->capacity - buffer->size;
        va_list copy;

        va_copy(copy, arguments);
        needed = (size_t)vsnprintf(buffer->data + buffer->size, room, format, copy);
        va_end(copy);
        if (needed < room) {
            buffer->size += needed;
            break;
        }
    }
    tdi_c_locale_leave(previous);
}

void tdi_buffer_printf(struct tdi_buffer *buffer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    tdi_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void tdi_buffer_drop(struct tdi_buffer *buffer, size_t count)
{
    buffer->size -= count;
    if (count && buffer->size)
        memmove(buffer->data, buffer->data + count, buffer->size);
}

const char *tdi_buffer_string(struct tdi_buffer *buffer)
{
    if (!buffer->data)
        return "";
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

void tdi_buffer_append_path(struct tdi_buffer *path, struct tdi_text name)
{
    if (path->size && name.size && path->data[path->size - 1] != '/')
        tdi_buffer_append_char(path, '/');
    tdi_buffer_append_text(path, name);
}

void tdi_buffer_append_without_digits(struct tdi_buffer *buffer, struct tdi_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!tdi_is_digit(text.data[i]))
            tdi_buffer_append_char(buffer, text.data[i]);
}
