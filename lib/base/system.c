#include "config.h"

#include "base/system.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef HAVE_GETAUXVAL
#include <sys/auxv.h>
#endif

#include "base/c_locale.h"

#define NS_PER_SECOND INT64_C(1000000000)

size_t tdi_processor_count(void)
{
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif

    return count > 1 ? (size_t)count : 1;
}

int64_t tdi_changed_ns(const struct stat *status)
{
#ifdef HAVE_STRUCT_STAT_ST_CTIM
    struct timespec changed = status->st_ctim;
#else
    struct timespec changed = status->st_ctimespec;
#endif

    return changed.tv_sec * NS_PER_SECOND + changed.tv_nsec;
}

void tdi_expect_use(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size >= TDI_LARGE_PAGE) {
        size_t before = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);

        madvise((char *)memory - before, before + size, MADV_HUGEPAGE);
    }
#else
    (void)memory;
    (void)size;
#endif
}

/* Neither way needs an init call or a writable global. */
uint64_t tdi_process_seed(void)
{
#ifdef HAVE_GETAUXVAL
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number. */
    const void *random_bytes = (const void *)getauxval(AT_RANDOM);
    uint64_t halves[2];

    /* The C library guards the stack with one half and pointers with the other: reveal neither. */
    memcpy(halves, random_bytes, sizeof halves);
    return halves[0] ^ halves[1];
#else
    /* macOS has no static programs, and loads every other one at a random address. */
    static const char anchor;

    return (uintptr_t)&anchor;
#endif
}

struct tdi_error_text tdi_error_text(int number)
{
    struct tdi_error_text error = {""};
    locale_t previous = tdi_c_locale_enter();

#ifdef STRERROR_R_CHAR_P
    char room[sizeof error.text];

    (void)snprintf(error.text, sizeof error.text, "%s", strerror_r(number, room, sizeof room));
#else
    (void)strerror_r(number, error.text, sizeof error.text);
#endif
    tdi_c_locale_leave(previous);
    return error;
}
