#include "faults.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/types.h>

enum {
    FEW_BYTES = 7
};

static bool is_armed;
static enum call target;
static enum harm planned_harm;
static atomic_long countdown;
static atomic_long live_blocks;

void faults_begin(enum call call, enum harm harm, long spared)
{
    target = call;
    planned_harm = harm;
    countdown = spared;
    live_blocks = 0;
    is_armed = true;
}

bool faults_end(long *leaked)
{
    is_armed = false;
    *leaked = live_blocks;
    return countdown < 0;
}

static bool fails(enum call call, int number)
{
    long left = is_armed && call == target ? countdown-- : 1;

    if (left > 0 || (left < 0 && planned_harm != HARM_FROM_THEN_ON))
        return false;
    if (planned_harm == HARM_KILL)
        (void)raise(SIGKILL);
    errno = planned_harm == HARM_INTERRUPT ? EINTR : number;
    return true;
}

static size_t allowed(size_t size)
{
    bool trickles = is_armed && planned_harm == HARM_INTERRUPT && countdown < 0;

    return trickles && size > FEW_BYTES ? FEW_BYTES : size;
}

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size)
{
    return fails(CALL_ALLOCATE, ENOMEM) ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return fails(CALL_ALLOCATE, ENOMEM) ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size)
{
    return fails(CALL_ALLOCATE, ENOMEM) ? NULL : counted(__real_aligned_alloc(alignment, size));
}

WRAP(void *, realloc, void *block, size_t size)
{
    if (fails(CALL_ALLOCATE, ENOMEM))
        return NULL;
    return block ? __real_realloc(block, size) : counted(__real_realloc(block, size));
}

WRAP(void *, reallocarray, void *block, size_t count, size_t size)
{
    return __wrap_realloc(block, count * size);
}

WRAP(char *, strdup, const char *text)
{
    return fails(CALL_ALLOCATE, ENOMEM) ? NULL : counted(__real_strdup(text));
}

WRAP(char *, realpath, const char *path, char *into)
{
    return fails(CALL_ALLOCATE, ENOMEM) ? NULL : counted(__real_realpath(path, into));
}

WRAP(void, free, void *block)
{
    live_blocks -= block != NULL;
    __real_free(block);
}

WRAP(ssize_t, read, int descriptor, void *into, size_t size)
{
    return fails(CALL_READ, EIO) ? -1 : __real_read(descriptor, into, allowed(size));
}

WRAP(ssize_t, write, int descriptor, const void *bytes, size_t size)
{
    return fails(CALL_WRITE, ENOSPC) ? -1 : __real_write(descriptor, bytes, allowed(size));
}

WRAP(int, fsync, int descriptor)
{
    return planned_harm != HARM_INTERRUPT && fails(CALL_WRITE, ENOSPC) ? -1
                                                                       : __real_fsync(descriptor);
}

WRAP(int, rename, const char *from, const char *to)
{
    return planned_harm != HARM_INTERRUPT && fails(CALL_WRITE, ENOSPC) ? -1
                                                                       : __real_rename(from, to);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
     void *(*start)(void *), void *data)
{
    return fails(CALL_START_THREAD, EAGAIN)
               ? EAGAIN
               : __real_pthread_create(thread, attributes, start, data);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
