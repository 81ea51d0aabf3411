/* Listing the files under a folder. */
#ifndef TDI_FOLDER_H
#define TDI_FOLDER_H

#include "io/bytes.h"
#include "model/run.h"

enum tdi_entry_type {
    TDI_ENTRY_FILE,
    TDI_ENTRY_DEAD_LINK,
    TDI_ENTRY_SPECIAL,       /* a FIFO, socket or device, which is never opened */
    TDI_ENTRY_CLOSED_FOLDER, /* one that could not be listed */
};

struct tdi_entry {
    const char *path; /* relative to the folder */
    enum tdi_entry_type type;
    int error_number; /* why a folder is closed */
};

struct tdi_folder {
    const char *path;                    /* borrowed */
    bool has_links;                      /* some entries lie elsewhere */
    TDI_ARRAY(struct tdi_entry) entries; /* sorted by path */
    struct tdi_arena arena;
};

bool tdi_path_inspect(const char *path, bool *is_folder, struct tdi_file_identity *identity,
                      struct tdi_failure *failure);
/* All zeros if there is no such file or folder; an inode of 0 for a pipe or a device. */
struct tdi_file_identity tdi_path_identify(const char *path);
/* None unless it was redirected from a file. */
struct tdi_file_identity tdi_standard_input_identify(void);
bool tdi_path_is_folder(const char *path);

/* Whether both are one file or folder, even if it has changed in between. */
static inline bool tdi_same_inode(struct tdi_file_identity a, struct tdi_file_identity b)
{
    return a.inode != 0 && a.inode == b.inode && a.device == b.device;
}

/* Whether `path` is somewhere inside `folder`, once links are resolved. */
bool tdi_path_lies_below(const char *path, const char *folder, struct tdi_failure *failure);
/*
 * Follows links, except to what the listing holds anyway and to the folder's own ancestors. The
 * listing holds no descriptor. Close it either way.
 */
bool tdi_folder_list(struct tdi_folder *folder, const char *path, struct tdi_progress *progress,
                     struct tdi_failure *failure);
void tdi_folder_close(struct tdi_folder *folder);
/* Takes the file or folder at `path` out of the listing, if it is in it. */
void tdi_folder_exclude(struct tdi_folder *folder, const char *path, struct tdi_failure *failure);
/*
 * A descriptor to open entries in, or -1 with a failure. Each thread takes its own, because threads
 * that share one contend for it in the kernel.
 */
int tdi_folder_open(const struct tdi_folder *folder, struct tdi_failure *failure);
/* All zeros if the entry is gone. */
struct tdi_file_identity tdi_folder_identify(const struct tdi_folder *folder,
                                             const struct tdi_entry *entry);
/* Makes the folder and those above it, unless they exist. */
bool tdi_folder_create(const char *path, struct tdi_failure *failure);
/* Removes the file if it can. */
void tdi_file_remove(const char *path);
/* Whether a folder of this name holds other people's files, and never results. */
bool tdi_is_foreign_folder(struct tdi_text name);

/* The part before the last slash. */
struct tdi_text tdi_path_folder(struct tdi_text path);
/* Whether `path` is `folder` or lies under it. Everything lies under the empty folder. */
bool tdi_path_is_within(struct tdi_text path, struct tdi_text folder);

#endif
