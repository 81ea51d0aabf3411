#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/system.h"
#include "base/utf8.h"

/* Blocks double between these sizes, so a small run stays small. */
enum {
    FIRST_BLOCK = 2048,
    LARGEST_BLOCK = 8 << 20,
    ALIGNMENT = 8
};

struct tdi_arena_block {
    struct tdi_arena_block *next;
    char bytes[];
};

void tdi_arena_free(struct tdi_arena *arena)
{
    for (struct tdi_arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (struct tdi_arena){0};
}

static bool add_block(struct tdi_arena *arena, size_t needed)
{
    size_t size = TDI_MIN(TDI_MAX(arena->block_size * 2, FIRST_BLOCK), LARGEST_BLOCK);
    size_t room = TDI_MAX(size - sizeof *arena->blocks, needed);
    struct tdi_arena_block *block =
        room < SIZE_MAX / 2 ? tdi_allocate(sizeof *block + room, 1) : NULL;

    if (!block) {
        arena->failed = true;
        return false;
    }
    block->next = arena->blocks;
    *arena = (struct tdi_arena){block,        block->bytes, room, size, arena->total_size + room,
                                arena->failed};
    return true;
}

void tdi_arena_expect_much(struct tdi_arena *arena)
{
    arena->block_size = TDI_MAX(arena->block_size, TDI_LARGE_PAGE);
}

char *tdi_arena_bytes(struct tdi_arena *arena, size_t size)
{
    if (size >= arena->room && !add_block(arena, size))
        return NULL;
    arena->next += size;
    arena->room -= size;
    return arena->next - size;
}

void *tdi_arena_new(struct tdi_arena *arena, size_t count, size_t item_size)
{
    size_t size = count < SIZE_MAX / 2 / item_size ? count * item_size : SIZE_MAX / 2;
    char *bytes = tdi_arena_bytes(arena, size + ALIGNMENT - 1);

    return bytes ? memset(bytes + (-(uintptr_t)bytes & (ALIGNMENT - 1)), 0, size) : NULL;
}

const char *tdi_arena_copy(struct tdi_arena *arena, struct tdi_text text)
{
    char *copy = tdi_arena_bytes(arena, text.size + 1);

    if (!copy)
        return NULL;
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

static const char *keep_buffer(struct tdi_arena *arena, struct tdi_buffer *buffer)
{
    const char *copy = buffer->failed ? NULL : tdi_arena_copy(arena, tdi_buffer_text(buffer));

    arena->failed |= !copy;
    tdi_buffer_free(buffer);
    return copy;
}

const char *tdi_arena_import(struct tdi_arena *arena, const char *string)
{
    struct tdi_text text = tdi_text_of(string);
    struct tdi_buffer repaired = {0};

    if (tdi_utf8_span(text) == text.size)
        return string ? tdi_arena_copy(arena, text) : NULL;
    tdi_utf8_append_repaired(&repaired, text);
    return keep_buffer(arena, &repaired);
}

const char *tdi_arena_vprintf(struct tdi_arena *arena, const char *format, va_list arguments)
{
    struct tdi_buffer raw = {0};
    struct tdi_buffer line = {0};

    tdi_buffer_vprintf(&raw, format, arguments);
    tdi_utf8_append_printable(&line, tdi_buffer_text(&raw));
    line.failed |= raw.failed;
    tdi_buffer_free(&raw);
    return keep_buffer(arena, &line);
}

const char *tdi_arena_printf(struct tdi_arena *arena, const char *format, ...)
{
    va_list arguments;
    const char *line;

    va_start(arguments, format);
    line = tdi_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return line;
}

void tdi_arena_adopt(struct tdi_arena *arena, struct tdi_arena *other)
{
    struct tdi_arena_block **end = &other->blocks;

    while (*end)
        end = &(*end)->next;
    *end = arena->blocks;
    arena->blocks = other->blocks;
    arena->total_size += other->total_size;
    arena->failed |= other->failed;
    *other = (struct tdi_arena){0};
}
