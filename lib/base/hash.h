/* Hashing. Values differ between processes, so no result may depend on their order. */
#ifndef TDI_HASH_H
#define TDI_HASH_H

#include <stdint.h>

#include "base/text.h"

/*
 * Start with a `chain` of 0, and pass the result on to hash several things as one. 0 stands for
 * tdi_process_seed(), so that no file can be made to collide. Hot callers keep that and pass it.
 */
uint64_t tdi_hash(uint64_t chain, const void *bytes, size_t size);

static inline uint64_t tdi_hash_text(uint64_t chain, struct tdi_text text)
{
    return tdi_hash(chain, text.data, text.size);
}

static inline uint64_t tdi_hash_string(uint64_t chain, const char *string)
{
    return tdi_hash_text(chain, tdi_text_of(string));
}

#endif
