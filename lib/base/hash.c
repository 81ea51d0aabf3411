#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/*
 * Its address is the seed. The loader picks that at random, so no file can be made to collide, and
 * it is the same for every run in a process without an init call or a writable global.
 */
static const char seed_anchor;

uint64_t tdi_hash(uint64_t chain, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(size ? bytes : "", size, chain ^ (uintptr_t)&seed_anchor);
}

__attribute__((flatten)) uint64_t tdi_hash_number(double number)
{
    return tdi_hash(0, &number, sizeof number);
}
