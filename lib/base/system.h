/* What differs between systems. No other file looks at the answers of configure's checks for them.
 */
#ifndef TDI_SYSTEM_H
#define TDI_SYSTEM_H

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

/* How many processors this process may run on; at least 1. */
size_t tdi_processor_count(void);

/* When the file or its attributes last changed, in nanoseconds since 1970. */
int64_t tdi_changed_ns(const struct stat *status);

/* Fresh memory costs a tenth as much in pages of this size as in ordinary ones. */
#define TDI_LARGE_PAGE ((size_t)2 << 20)

/* Says that this memory will be used from its start on, so the system may give it large pages. */
void tdi_expect_use(void *memory, size_t size);

/* Random, and the same for the whole life of the process. */
uint64_t tdi_process_seed(void);

/* Small enough to return, so that it can stand among printf's arguments. */
struct tdi_error_text {
    char text[128];
};

/* What an errno means, in English whatever the host's locale is. */
struct tdi_error_text tdi_error_text(int number);

#endif
