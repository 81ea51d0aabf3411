/*
 * A rounded value has a key of 15 bits, which grows with it. The code has two numbers for each key
 * in use: how far it is from the one before, and its count. Both are mostly small, so they are in
 * Elias's gamma code. New keys wait until it pays to write the code anew.
 *
 * All that lies in a chain of small blocks of one size, the waiting keys first. Thousands of arrays
 * that grow in step would leave a third of the heap in holes.
 */
#include "model/packed.h"

#include <string.h>

#include "base/array.h"
#include "base/compiler.h"

enum {
    DROPPED_BITS = 43,
    BITS_BEFORE_SMALLEST = ((1023 - 20) << 9) - 2, /* the key of 0 is 1, so no distance is 0 */
    KEYS_IN_BLOCK = 54,
    BYTES_IN_BLOCK = KEYS_IN_BLOCK * sizeof(uint16_t),
    MOST_WAITING_BLOCKS = 64,
    VALUES_FOR_EACH_WAITING = 24
};

/* A number fits into one word at any offset within a byte. Doubles stop counting before this. */
#define LARGEST_NUMBER ((UINT64_C(1) << 56) - 1)

struct tdi_packed {
    uint16_t contents[KEYS_IN_BLOCK]; /* keys, or whole bins in code */
    uint16_t count;                   /* of those */
    bool is_code;
    uint8_t blocks_to_come; /* of keys that may wait before this block */
    struct tdi_packed *next;
};

void tdi_packed_free(struct tdi_packed *packed)
{
    for (struct tdi_packed *next; packed; packed = next) {
        next = packed->next;
        free(packed);
    }
}

static unsigned key_of(double value)
{
    uint64_t bits;

    if (value < TDI_SMALLEST_MS)
        return 1;
    value = TDI_MIN(value, TDI_LARGEST_MS);
    memcpy(&bits, &value, sizeof bits);
    return (unsigned)(((bits >> (DROPPED_BITS - 1)) + 1) / 2 - BITS_BEFORE_SMALLEST);
}

static double value_of(unsigned key)
{
    uint64_t bits = key > 1 ? (uint64_t)(key + BITS_BEFORE_SMALLEST) << DROPPED_BITS : 0;
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* The word may reach past the contents, but not past the block. */
static TDI_HOT uint64_t bits_at(const struct tdi_packed *code, size_t bit)
{
    uint64_t word;

    memcpy(&word, (const unsigned char *)code + bit / 8, sizeof word);
    return little_endian(word) >> bit % 8;
}

/* As many zeros as it has bits below its highest, then a one, and then those bits. */
static TDI_HOT uint64_t read_number(const struct tdi_packed *code, size_t *bit)
{
    unsigned width = (unsigned)__builtin_ctzll(bits_at(code, *bit));
    uint64_t highest = UINT64_C(1) << width;
    uint64_t rest = bits_at(code, *bit + width + 1) & (highest - 1);

    *bit += 2 * width + 1;
    return highest | rest;
}

struct writer {
    unsigned char code[BYTES_IN_BLOCK + sizeof(uint64_t)];
    size_t size;   /* in whole bytes */
    uint64_t rest; /* the bits after those */
    unsigned rest_width;
    unsigned bin_count; /* in this block */
    unsigned last_key;
    uint64_t total;
    struct tdi_packed **end; /* of the chain; NULL once memory has run out */
};

static TDI_HOT void write_bits(struct writer *out, uint64_t bits, unsigned width)
{
    uint64_t word = out->rest | bits << out->rest_width;

    width += out->rest_width;
    out->rest = word >> (width & ~7U);
    out->rest_width = width % 8;
    word = little_endian(word);
    memcpy(out->code + out->size, &word, sizeof word);
    out->size += width / 8;
}

static TDI_HOT unsigned width_of(uint64_t number)
{
    return 63 - (unsigned)__builtin_clzll(number);
}

static TDI_HOT void write_number(struct writer *out, uint64_t number)
{
    unsigned width = width_of(number);
    uint64_t highest = UINT64_C(1) << width;

    write_bits(out, highest, width + 1);
    write_bits(out, number - highest, width);
}

static void end_block(struct writer *out)
{
    struct tdi_packed *block = out->end ? malloc(sizeof *block) : NULL;

    if (block) {
        *block = (struct tdi_packed){.count = (uint16_t)out->bin_count, .is_code = true};
        memcpy(block->contents, out->code, BYTES_IN_BLOCK);
        *out->end = block;
    }
    out->end = block ? &block->next : NULL;
    out->size = out->rest_width = out->bin_count = 0;
    out->rest = 0;
}

static TDI_HOT void write_bin(struct writer *out, unsigned key, uint64_t count)
{
    unsigned distance = key - out->last_key;
    unsigned width;

    count = count - 1 < LARGEST_NUMBER ? count : LARGEST_NUMBER;
    width = 2 * (width_of(distance) + width_of(count) + 1);
    if (out->size + (out->rest_width + width) / 8 >= BYTES_IN_BLOCK)
        end_block(out);
    write_number(out, distance);
    write_number(out, count);
    out->last_key = key;
    out->bin_count++;
    out->total += count;
}

/* Moves to the next block once one is used up. False at the end of the chain. */
static TDI_HOT bool has_more(struct tdi_bin_cursor *cursor)
{
    while (cursor->block && cursor->index == cursor->block->count) {
        cursor->block = cursor->block->next;
        cursor->index = cursor->bit = 0;
    }
    return cursor->block != NULL;
}

static TDI_HOT bool read_bin(struct tdi_bin_cursor *cursor)
{
    if (!has_more(cursor))
        return false;
    cursor->index++;
    cursor->key += (unsigned)read_number(cursor->block, &cursor->bit);
    cursor->bin.count = read_number(cursor->block, &cursor->bit);
    return true;
}

bool tdi_packed_next(const struct tdi_packed *packed, struct tdi_bin_cursor *cursor)
{
    if (cursor->bin.count == 0)
        cursor->block = packed;
    if (!has_more(cursor))
        return false;
    if (cursor->block->is_code) {
        read_bin(cursor);
        cursor->bin.value = value_of(cursor->key);
    } else {
        cursor->bin = (struct tdi_bin){value_of(cursor->block->contents[cursor->index++]), 1};
    }
    return true;
}

static void write_merged(struct writer *out, const struct tdi_packed *old,
                         const struct tdi_bin *bins, size_t count)
{
    struct tdi_bin_cursor cursor = {.block = old};
    bool has_old = read_bin(&cursor);
    unsigned new_key = count ? key_of(bins[0].value) : UINT16_MAX;

    for (size_t i = 0; has_old || i < count;) {
        unsigned key = has_old ? TDI_MIN(cursor.key, new_key) : new_key;
        uint64_t sum = 0;

        if (has_old && cursor.key == key) {
            sum = cursor.bin.count;
            has_old = read_bin(&cursor);
        }
        while (i < count && new_key == key) {
            sum += bins[i++].count;
            new_key = i < count ? key_of(bins[i].value) : UINT16_MAX;
        }
        write_bin(out, key, sum);
    }
}

/* Keeps the code and `bins`, but not the keys that wait. */
static bool rewrite(struct tdi_packed **packed, const struct tdi_bin *bins, size_t count)
{
    const struct tdi_packed *code = *packed;
    struct tdi_packed *fresh = NULL;
    struct writer out = {.end = &fresh};

    while (code && !code->is_code)
        code = code->next;
    write_merged(&out, code, bins, count);
    end_block(&out);
    tdi_packed_free(out.end ? *packed : fresh);
    if (!out.end || !fresh)
        return false;
    fresh->blocks_to_come = (uint8_t)TDI_MIN(
        out.total / VALUES_FOR_EACH_WAITING / KEYS_IN_BLOCK + 1, MOST_WAITING_BLOCKS);
    *packed = fresh;
    return true;
}

static void sort_by_byte(const uint16_t *keys, uint16_t *sorted, size_t count, unsigned shift)
{
    uint16_t starts[UINT8_MAX + 2] = {0};

    for (size_t i = 0; i < count; i++)
        starts[(keys[i] >> shift & UINT8_MAX) + 1]++;
    for (size_t i = 1; i <= UINT8_MAX; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[keys[i] >> shift & UINT8_MAX]++] = keys[i];
}

bool tdi_packed_settle(struct tdi_packed **packed)
{
    uint16_t keys[2][MOST_WAITING_BLOCKS * KEYS_IN_BLOCK];
    struct tdi_bin *bins;
    size_t count = 0;
    bool ok;

    for (const struct tdi_packed *block = *packed; block && !block->is_code; block = block->next) {
        memcpy(&keys[0][count], block->contents, block->count * sizeof *block->contents);
        count += block->count;
    }
    if (count == 0)
        return true;
    bins = malloc(count * sizeof *bins);
    if (!bins)
        return false;
    sort_by_byte(keys[0], keys[1], count, 0);
    sort_by_byte(keys[1], keys[0], count, 8);
    for (size_t i = 0; i < count; i++)
        bins[i] = (struct tdi_bin){value_of(keys[0][i]), 1};
    ok = rewrite(packed, bins, count);
    free(bins);
    return ok;
}

static bool make_room(struct tdi_packed **packed)
{
    struct tdi_packed *block;

    if ((*packed)->blocks_to_come == 0 && !tdi_packed_settle(packed))
        return false;
    block = malloc(sizeof *block);
    if (!block)
        return false;
    *block = (struct tdi_packed){.blocks_to_come = (uint8_t)((*packed)->blocks_to_come - 1),
                                 .next = *packed};
    *packed = block;
    return true;
}

bool tdi_packed_add(struct tdi_packed **packed, double value)
{
    if (((*packed)->is_code || (*packed)->count == KEYS_IN_BLOCK) && !make_room(packed))
        return false;
    (*packed)->contents[(*packed)->count++] = (uint16_t)key_of(value);
    return true;
}

bool tdi_packed_add_bins(struct tdi_packed **packed, const struct tdi_bin *bins, size_t count)
{
    return tdi_packed_settle(packed) && rewrite(packed, bins, count);
}
