/* The paths that make up the runs of one call, and the files under them that are to be read. */
#ifndef TDI_ROOTS_H
#define TDI_ROOTS_H

#include "read/collection.h"
#include "read/read.h"

struct tdi_root {
    const char *path;
    struct tdi_bytes *bytes; /* if not NULL, they are read, and the path only names them */
    struct tdi_origin origin;
    size_t run_index;
    size_t rerun_number;  /* from 1; 0 for the run itself */
    bool must_be_fresh;   /* files from before the runner started are left out */
    bool should_be_fresh; /* such files count, with a warning if there are no others */
    bool may_be_empty;

    /* Listing fills in the rest. */
    bool is_folder;
    bool is_left_out;        /* it does not exist, or is an old file */
    size_t old_result_count; /* that were left out */
    bool has_only_old_results;
    struct tdi_file_identity identity;
    struct tdi_folder folder;
    struct tdi_failure failure;
};

/* All zeros is an empty list. */
struct tdi_roots {
    TDI_ARRAY(struct tdi_root) list; /* a run's own paths, then those of its reruns */
    struct tdi_arena arena;
};

bool tdi_roots_add(struct tdi_roots *roots, const struct tdi_wanted_run *wanted, size_t run_index,
                   const testodelta_options *options, struct tdi_failure *failure);
/* Finds out what each path is, and lists the folders. */
bool tdi_roots_list(struct tdi_roots *roots, struct tdi_progress *progress,
                    struct tdi_failure *failure);
void tdi_roots_free(struct tdi_roots *roots);

#endif
