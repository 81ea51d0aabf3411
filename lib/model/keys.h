/* Finds the cases of a list by key, and those that share one. */
#ifndef TDI_KEYS_H
#define TDI_KEYS_H

#include "base/table.h"
#include "model/case.h"

#define TDI_NO_CASE UINT32_MAX

struct tdi_keys {
    const testodelta_case *cases;
    struct tdi_table table;
    uint32_t *leaders; /* for each case, the first with its key */
    bool *repeated;    /* for each leader, whether it has followers */
    bool has_repeats;
};

/* False when memory runs out. Free the index either way. */
bool tdi_keys_index(struct tdi_keys *keys, const testodelta_case *cases, size_t count);
/* Makes the leader of the first case with each key the first that has the worst status. */
void tdi_keys_prefer_worst(struct tdi_keys *keys, size_t count);
void tdi_keys_free(struct tdi_keys *keys);
/*
 * For each of `likes`, which may be from another run: the first case with its key, or TDI_NO_CASE.
 */
void tdi_keys_find(const struct tdi_keys *keys, const testodelta_case *likes, size_t count,
                   uint32_t *found);

#endif
