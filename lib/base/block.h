/* Searching text sixteen bytes at a time, with the compiler's vector types. */
#ifndef TDI_BLOCK_H
#define TDI_BLOCK_H

#include <stdint.h>
#include <string.h>

#define TDI_BLOCK_SIZE 16

/* Compare one with a byte to get matches: `block == '"' | block < ' '`. */
typedef unsigned char tdi_block __attribute__((vector_size(TDI_BLOCK_SIZE)));
typedef signed char tdi_matches __attribute__((vector_size(TDI_BLOCK_SIZE)));

static inline tdi_block tdi_block_at(const char *bytes)
{
    tdi_block block;

    memcpy(&block, bytes, sizeof block);
    return block;
}

/* A bit for each byte that matched, the first byte's lowest. */
static inline unsigned tdi_match_bits(tdi_matches matches)
{
#ifdef __SSE2__
    return (unsigned)__builtin_ia32_pmovmskb128((char __attribute__((vector_size(16))))matches);
#else
    const tdi_block weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t sum_bytes = UINT64_C(0x0101010101010101);
    tdi_block weighted = (tdi_block)matches & weights;
    uint64_t halves[2];

    memcpy(halves, &weighted, sizeof halves);
    return (unsigned)(halves[0] * sum_bytes >> 56 | halves[1] * sum_bytes >> 56 << 8);
#endif
}

/* The position of the lowest of some bits. */
static inline unsigned tdi_first_bit(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits);
}

/* How many bytes matched before the first that did not. */
static inline unsigned tdi_leading_matches(tdi_matches matches)
{
    return tdi_first_bit(~tdi_match_bits(matches));
}

#endif
