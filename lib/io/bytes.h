/* Somewhere that bytes come from: a file, memory, a callback, or an entry of an archive. */
#ifndef TDI_BYTES_H
#define TDI_BYTES_H

#include "base/buffer.h"
#include "base/error.h"
#include "io/progress.h"

/* By default, contents may be so many times their packed size. */
#define TDI_FAIR_PACKING_RATIO 200

struct tdi_file {
    struct tdi_text memory; /* what comes before the descriptor's bytes */
    int descriptor;         /* negative if there is none */
    bool may_block;
    uint64_t offset; /* of a range, which leaves the descriptor's own position alone */
    uint64_t end;    /* of a range; else 0 */
};

struct tdi_callback {
    testodelta_read_fn read;
    void *data;
};

struct tdi_bytes {
    /* Returns how many it read: 0 at the end, and after recording a failure. */
    size_t (*read)(struct tdi_bytes *bytes, char *into, size_t size);
    const char *path; /* for messages */
    struct tdi_progress *progress;
    struct tdi_failure *failure;
    struct tdi_bytes *source; /* of an entry: the file that it was unpacked from in the end */
    uint64_t read_count;
    uint64_t kept_count;
    uint64_t spare_count; /* how much of that the call's spare memory has covered */
    union {
        struct tdi_file file;
        struct tdi_callback callback;
        struct tdi_archive *archive;
    } from;
};

/* These fill in `read` and `from`. */
void tdi_bytes_from_memory(struct tdi_bytes *bytes, struct tdi_text memory);
void tdi_bytes_from_callback(struct tdi_bytes *bytes, struct tdi_callback callback);
void tdi_bytes_from_standard_input(struct tdi_bytes *bytes);
/* A path that the caller named, which may be a pipe. */
bool tdi_bytes_open(struct tdi_bytes *bytes);
/*
 * A regular file, relative to an open folder. As much of it is read at once as `heads` has room for
 * without growing; if that is all, it holds no descriptor.
 */
bool tdi_bytes_open_in(struct tdi_bytes *bytes, int folder, const char *file,
                       struct tdi_buffer *heads);
/* After either of those two has succeeded. */
void tdi_bytes_close(struct tdi_bytes *bytes);

/* If they are all of a regular file that is still open, its size. Otherwise 0. */
uint64_t tdi_bytes_file_size(const struct tdi_bytes *bytes);
/* For such a file: where the next line after `offset` starts. False if that is not near. */
bool tdi_bytes_find_line(const struct tdi_bytes *bytes, uint64_t offset, uint64_t *start);
/* For such a file: `header`, and then a range of it. Each thread can read one. */
struct tdi_bytes tdi_bytes_range(const struct tdi_bytes *bytes, struct tdi_text header,
                                 uint64_t start, uint64_t end);

/* Counts progress, and records the failure if the call is cancelled. */
bool tdi_bytes_count(struct tdi_bytes *bytes, uint64_t files, uint64_t size);
/*
 * Counts memory that is kept because of these bytes, and records a failure if that is out of
 * proportion to what has been read.
 */
bool tdi_bytes_keep(struct tdi_bytes *bytes, uint64_t size);
/* Records that `what` is past the limit that `option` sets, and returns false. */
bool tdi_fail_limit(struct tdi_failure *failure, struct tdi_position at, const char *what,
                    const testodelta_options *options, testodelta_option option);

#endif
