/* Reference counting, as the first member of an object that results keep alive. */
#ifndef TDI_SHARED_H
#define TDI_SHARED_H

#include <stdatomic.h>
#include <stddef.h>

struct tdi_shared {
    atomic_size_t references;
    void (*destroy)(void *object);
};

static inline void tdi_shared_init(struct tdi_shared *shared, void (*destroy)(void *object))
{
    atomic_init(&shared->references, 1);
    shared->destroy = destroy;
}

/* Both accept NULL. The count is no part of the object's value, so they take const pointers. */
static inline const void *tdi_retain(const void *object)
{
    struct tdi_shared *shared = (void *)object;

    if (shared)
        atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
    return object;
}

static inline void tdi_release(const void *object)
{
    struct tdi_shared *shared = (void *)object;

    if (shared && atomic_fetch_sub_explicit(&shared->references, 1, memory_order_acq_rel) == 1)
        shared->destroy(shared);
}

#endif
