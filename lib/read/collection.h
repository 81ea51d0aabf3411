/* What some files of a run have yielded. Each thread fills its own, and they are joined in order.
 */
#ifndef TDI_COLLECTION_H
#define TDI_COLLECTION_H

#include "formats/file_names.h"
#include "formats/format.h"
#include "formats/unread.h"
#include "io/folder.h"

/* A file that is a whole run, or a shard of a load run. Its strings belong to `tests`. */
struct tdi_run_file {
    const char *path;
    const struct tdi_format *format;
    struct tdi_draft *summary; /* NULL for samples, which are merged at once */
    bool was_found;            /* in a folder or archive */
    enum tdi_detail detail;
    const char *run_name;
    double requests;
    double errors;
};

static inline bool tdi_holds_samples(const struct tdi_run_file *file)
{
    return file->detail == TDI_DETAIL_SAMPLES;
}

/* A file that was not read. What that means depends on the files around it. */
struct tdi_passed_file {
    const char *path;
    const struct tdi_place *place;          /* one without a format */
    const struct tdi_unread_format *unread; /* what it is, or */
    const struct tdi_format *named_like;    /* the format whose file_ending it has */
    bool is_alone;                          /* no result was read under its path */
};

struct tdi_collection {
    struct tdi_progress *progress;
    const struct tdi_format *forced;
    bool entries_stand_alone; /* each is a run, so where it lies is no part of its places */
    bool wants_only_labels;
    bool is_load_if_empty;
    struct tdi_failure failure;
    struct tdi_draft *tests; /* also holds the warnings about files */
    struct tdi_draft *samples;
    TDI_ARRAY(struct tdi_run_file) run_files;
    TDI_ARRAY(struct tdi_passed_file) passed_files;
    const char *first_test_path;
    size_t result_count; /* files that were read or, being unreadable, skipped */
};

/* A file to be read. */
struct tdi_candidate {
    const char *path; /* for messages */
    struct tdi_file_name name;
    bool was_found;
    struct tdi_origin origin;
};

/* Free it either way. Once a collection has failed, the other functions do nothing. */
bool tdi_collection_init(struct tdi_collection *collection, struct tdi_progress *progress);
void tdi_collection_free(struct tdi_collection *collection);

/* The file that the caller named, or standard input for "-". */
void tdi_collect_path(struct tdi_collection *collection, const char *path,
                      struct tdi_origin origin);
/* Some entries of the folder at `folder_path`, whose own origin is given. */
void tdi_collect_entries(struct tdi_collection *collection, const struct tdi_folder *folder,
                         const char *folder_path, size_t first, size_t count,
                         struct tdi_origin origin);
/* Moves everything over from `other`, which is still to be freed. */
void tdi_collection_join(struct tdi_collection *collection, struct tdi_collection *other);

/* Whether its first file is a summary or a saved run, which no other file is needed to complete. */
bool tdi_collection_holds_whole_run(const struct tdi_collection *collection);

/* NULL if it has none. */
const struct tdi_run_file *tdi_collection_find_load_file(const struct tdi_collection *collection);

/* For the other files of this room */

/* Holds the strings of a candidate in a folder or archive. */
struct tdi_inner_names {
    struct tdi_buffer path;
    struct tdi_buffer container;
    struct tdi_buffer file;
    struct tdi_buffer folder;
};

/* The candidate at `relative` in a folder or archive. It lives in `names`, which must be freed. */
struct tdi_candidate tdi_candidate_within(struct tdi_collection *collection, const char *path,
                                          struct tdi_origin origin, struct tdi_text relative,
                                          struct tdi_inner_names *names);
void tdi_inner_names_free(struct tdi_inner_names *names);
/* Reads `bytes`, of which only `read` and `from` are set, as a result file or an archive. */
void tdi_collect_bytes(struct tdi_collection *collection, struct tdi_bytes *bytes,
                       const struct tdi_candidate *candidate, struct tdi_archive *outer);
/* Makes a file's failure the collection's, or a warning if the caller allows that. */
void tdi_collection_settle(struct tdi_collection *collection, struct tdi_failure *failure);
void tdi_collect_archive(struct tdi_collection *collection, struct tdi_stream *stream,
                         const struct tdi_candidate *candidate, struct tdi_archive *outer);

#endif
