/* Searching text eight bytes at a time. A match mask has the top bit set in each matching byte. */
#ifndef TDI_WORD_H
#define TDI_WORD_H

#include <stdint.h>
#include <string.h>

#define TDI_WORD_SIZE 8
#define TDI_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (unsigned char)(byte))

/* The first byte in memory is the lowest of the word, on any machine. */
static inline uint64_t tdi_word_load(const char *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

/* Exact up to the first match only; later bytes may be marked wrongly. `limit` is at most 128. */
static inline uint64_t tdi_word_below(uint64_t word, unsigned char limit)
{
    return (word - TDI_EACH_BYTE(limit)) & ~word & TDI_EACH_BYTE(0x80);
}

static inline uint64_t tdi_word_equal(uint64_t word, char byte)
{
    return tdi_word_below(word ^ TDI_EACH_BYTE(byte), 1);
}

static inline uint64_t tdi_word_non_ascii(uint64_t word)
{
    return word & TDI_EACH_BYTE(0x80);
}

/* The offset of the first match in a mask that has one. */
static inline unsigned tdi_word_first(uint64_t mask)
{
    return (unsigned)__builtin_ctzll(mask) / 8;
}

#endif
