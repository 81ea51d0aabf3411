/* Writing a file so that a reader sees the old contents or the new, and never a part. */
#ifndef TDI_OUTPUT_FILE_H
#define TDI_OUTPUT_FILE_H

#include <signal.h>

#include "base/buffer.h"
#include "base/error.h"

/* A save that was killed leaves a file of this name behind, which readers pass over. */
#define TDI_TEMPORARY_PREFIX ".testodelta-"

struct tdi_output_file {
    const char *path;
    struct tdi_failure *failure;
    int descriptor;
    char *target;                /* where a link leads */
    struct tdi_buffer temporary; /* empty for a pipe or a device, which is written in place */
    bool holds_signals;
    sigset_t previous_signals;
};

/* Whether writing one path would replace what was written to the other. Neither need exist. */
bool tdi_outputs_collide(const char *a, const char *b);

/* If this succeeds, tdi_output_file_close must follow on the same thread. */
bool tdi_output_file_open(struct tdi_output_file *file, const char *path,
                          struct tdi_failure *failure);
/* A testodelta_write_fn, with the file as its data. */
bool tdi_output_file_write(void *data, const char *bytes, size_t size);
/* Puts the file in place, or removes it if a failure has been recorded. */
void tdi_output_file_close(struct tdi_output_file *file);

#endif
