#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/system.h"

uint64_t tdi_hash(uint64_t chain, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(size ? bytes : "", size, chain ? chain : tdi_process_seed());
}
