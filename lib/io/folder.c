#include "io/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/names.h"
#include "base/system.h"
#include "base/text_sort.h"
#include "io/stream.h"

struct walk {
    struct tdi_folder *folder;
    int descriptor;
    char *real_root; /* resolved when the first link turns up */
    struct tdi_progress *progress;
    struct tdi_failure *failure;
    TDI_ARRAY(struct tdi_entry) next_level;
    struct tdi_names visited; /* folders, by device and inode */
    struct tdi_buffer path;
    uint64_t entry_count;
};

struct tdi_text tdi_path_folder(struct tdi_text path)
{
    return tdi_text_before_last(path, '/');
}

bool tdi_path_is_within(struct tdi_text path, struct tdi_text folder)
{
    if (folder.size && folder.data[folder.size - 1] == '/')
        folder.size--;
    return folder.size == 0 ||
           (path.size >= folder.size && memcmp(path.data, folder.data, folder.size) == 0 &&
            (path.size == folder.size || path.data[folder.size] == '/'));
}

bool tdi_is_foreign_folder(struct tdi_text name)
{
    return tdi_text_is(name, ".git") || tdi_text_is(name, "node_modules") ||
           tdi_text_is(name, "__MACOSX");
}

static struct tdi_file_identity identity_of(const struct stat *status)
{
    bool is_stored = S_ISDIR(status->st_mode) || S_ISREG(status->st_mode);

    return (struct tdi_file_identity){(uint64_t)status->st_dev, is_stored ? status->st_ino : 0,
                                      (uint64_t)tdi_changed_ns(status)};
}

bool tdi_path_inspect(const char *path, bool *is_folder, struct tdi_file_identity *identity,
                      struct tdi_failure *failure)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return tdi_fail_errno(failure, path, "open", errno);
    *is_folder = S_ISDIR(status.st_mode);
    *identity = identity_of(&status);
    return true;
}

struct tdi_file_identity tdi_path_identify(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? identity_of(&status) : (struct tdi_file_identity){0};
}

struct tdi_file_identity tdi_standard_input_identify(void)
{
    struct stat status;

    if (fstat(STDIN_FILENO, &status) != 0 || !S_ISREG(status.st_mode))
        return (struct tdi_file_identity){0};
    return identity_of(&status);
}

bool tdi_path_is_folder(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The rest of `path` below `folder`, once links are resolved, for the caller to free; or NULL. */
static char *path_below(const char *path, const char *folder, struct tdi_failure *failure)
{
    char *inner = realpath(path, NULL);
    char *outer = inner ? realpath(folder, NULL) : NULL;

    /* A pipe has no real path, and lies nowhere. */
    if (!outer && errno == ENOMEM)
        tdi_fail_memory(failure);
    if (outer && strcmp(inner, outer) != 0 &&
        tdi_path_is_within(tdi_text_of(inner), tdi_text_of(outer))) {
        const char *rest = inner + strlen(outer);

        rest += strspn(rest, "/");
        memmove(inner, rest, strlen(rest) + 1);
    } else {
        free(inner);
        inner = NULL;
    }
    free(outer);
    return inner;
}

bool tdi_path_lies_below(const char *path, const char *folder, struct tdi_failure *failure)
{
    char *rest = path_below(path, folder, failure);
    bool is_below = rest != NULL;

    free(rest);
    return is_below;
}

void tdi_folder_exclude(struct tdi_folder *folder, const char *path, struct tdi_failure *failure)
{
    char *rest = path_below(path, folder->path, failure);
    size_t kept = 0;

    if (!rest)
        return;
    for (size_t i = 0; i < folder->entries.count; i++)
        if (!tdi_path_is_within(tdi_text_of(folder->entries.items[i].path), tdi_text_of(rest)))
            folder->entries.items[kept++] = folder->entries.items[i];
    folder->entries.count = kept;
    free(rest);
}

struct tdi_file_identity tdi_folder_identify(const struct tdi_folder *folder,
                                             const struct tdi_entry *entry)
{
    char path[PATH_MAX];
    int size = snprintf(path, sizeof path, "%s/%s", folder->path, entry->path);

    return (size_t)size < sizeof path ? tdi_path_identify(path) : (struct tdi_file_identity){0};
}

static bool link_leads_elsewhere(struct walk *walk)
{
    struct tdi_buffer link = {0};
    bool elsewhere = true;
    char *target;

    if (!walk->real_root)
        walk->real_root = realpath(walk->folder->path, NULL);
    if (!walk->real_root)
        return tdi_fail_errno(walk->failure, walk->folder->path, "resolve", errno);
    tdi_buffer_append_string(&link, walk->real_root);
    tdi_buffer_append_path(&link, tdi_buffer_text(&walk->path));
    target = realpath(tdi_buffer_string(&link), NULL);
    if (link.failed || (!target && errno == ENOMEM))
        tdi_fail_memory(walk->failure);
    if (target)
        elsewhere = !tdi_path_is_within(tdi_text_of(target), tdi_text_of(walk->real_root)) &&
                    !tdi_path_is_within(tdi_text_of(walk->real_root), tdi_text_of(target));
    free(target);
    tdi_buffer_free(&link);
    return elsewhere;
}

/* DT_LNK is a link not to follow, and DT_UNKNOWN one that leads nowhere. */
static unsigned char type_of(struct walk *walk, unsigned char listed)
{
    const char *path = tdi_buffer_string(&walk->path);
    struct stat status;

    if (listed != DT_LNK && listed != DT_UNKNOWN)
        return listed;
    if (fstatat(walk->descriptor, path, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return DT_REG;
    if (S_ISLNK(status.st_mode) && !link_leads_elsewhere(walk))
        return DT_LNK;
    walk->folder->has_links |= S_ISLNK(status.st_mode);
    if (S_ISLNK(status.st_mode) && fstatat(walk->descriptor, path, &status, 0) != 0)
        return DT_UNKNOWN;
    return S_ISDIR(status.st_mode) ? DT_DIR : S_ISREG(status.st_mode) ? DT_REG : DT_FIFO;
}

static bool add_entry(struct walk *walk, const char *parent, const struct dirent *found)
{
    const testodelta_options *options = walk->progress->options;
    struct tdi_text name = tdi_text_of(found->d_name);
    struct tdi_entry entry = {0};
    unsigned char type;

    if (tdi_text_is(name, ".") || tdi_text_is(name, "..") || tdi_is_foreign_folder(name))
        return true;
    if (++walk->entry_count > options->numbers[TESTODELTA_OPTION_MAX_ENTRIES])
        return tdi_fail_limit(walk->failure, (struct tdi_position){.path = walk->folder->path},
                              "the number of files", options, TESTODELTA_OPTION_MAX_ENTRIES);
    tdi_buffer_set(&walk->path, tdi_text_of(parent));
    tdi_buffer_append_path(&walk->path, name);
    type = type_of(walk, found->d_type);
    if (type == DT_LNK)
        return !walk->failure->status;
    entry.path = tdi_arena_copy(&walk->folder->arena, tdi_buffer_text(&walk->path));
    entry.type = type == DT_REG       ? TDI_ENTRY_FILE
                 : type == DT_UNKNOWN ? TDI_ENTRY_DEAD_LINK
                                      : TDI_ENTRY_SPECIAL;
    if (!entry.path || walk->path.failed ||
        !(type == DT_DIR ? TDI_ARRAY_PUSH(walk->next_level, entry)
                         : TDI_ARRAY_PUSH(walk->folder->entries, entry)))
        return tdi_fail_memory(walk->failure);
    return !walk->failure->status;
}

static bool is_first_visit(struct walk *walk, int descriptor)
{
    size_t count = walk->visited.list.count;
    struct stat status;
    uint64_t identity[2];

    if (fstat(descriptor, &status) != 0)
        return true;
    identity[0] = (uint64_t)status.st_dev;
    identity[1] = status.st_ino;
    return tdi_names_add(&walk->visited, &walk->folder->arena,
                         (struct tdi_text){(const char *)identity, sizeof identity}) >= count;
}

/* Returns errno's value if the folder could not be listed. */
static int list_one(struct walk *walk, const char *path)
{
    int descriptor =
        openat(walk->descriptor, path[0] ? path : ".", O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    DIR *listing = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    int problem = listing ? 0 : errno;

    if (!listing) {
        if (descriptor >= 0)
            close(descriptor);
        return problem;
    }
    for (bool more = is_first_visit(walk, descriptor); more;) {
        const struct dirent *found;

        errno = 0;
        found = readdir(listing); /* NOLINT(concurrency-mt-unsafe): the stream is ours alone */
        problem = found ? 0 : errno;
        more = found && add_entry(walk, path, found);
    }
    closedir(listing);
    return problem;
}

static const char *path_of(const void *entry)
{
    return ((const struct tdi_entry *)entry)->path;
}

static const struct tdi_text_order by_path = {path_of, NULL};

/* Level by level and in order, so that of two links to one folder the same one always wins. */
static void list_level(struct walk *walk)
{
    struct tdi_entry *level = walk->next_level.items;
    size_t count = walk->next_level.count;

    if (!TDI_ARRAY_SORT_BY_TEXT(walk->next_level, by_path))
        tdi_fail_memory(walk->failure);
    memset(&walk->next_level, 0, sizeof walk->next_level);
    for (size_t i = 0; i < count && !walk->failure->status; i++) {
        struct tdi_entry closed = {level[i].path, TDI_ENTRY_CLOSED_FOLDER,
                                   list_one(walk, level[i].path)};

        if (walk->folder->arena.failed ||
            (closed.error_number && !TDI_ARRAY_PUSH(walk->folder->entries, closed)))
            tdi_fail_memory(walk->failure);
        if (!tdi_progress_report(walk->progress))
            tdi_fail(walk->failure, TESTODELTA_ERR_CANCELLED, "reading was cancelled");
    }
    free(level);
}

bool tdi_folder_list(struct tdi_folder *folder, const char *path, struct tdi_progress *progress,
                     struct tdi_failure *failure)
{
    struct walk walk = {.folder = folder, .progress = progress, .failure = failure};

    folder->path = path;
    walk.descriptor = tdi_folder_open(folder, failure);
    if (walk.descriptor < 0)
        return false;
    if (!TDI_ARRAY_PUSH(walk.next_level, (struct tdi_entry){.path = ""}))
        tdi_fail_memory(failure);
    for (uint64_t depth = 0; walk.next_level.count && !failure->status; depth++) {
        if (depth > progress->options->numbers[TESTODELTA_OPTION_MAX_DEPTH])
            tdi_fail_limit(failure, (struct tdi_position){.path = path}, "the nesting of folders",
                           progress->options, TESTODELTA_OPTION_MAX_DEPTH);
        else
            list_level(&walk);
    }
    if (!TDI_ARRAY_SORT_BY_TEXT(folder->entries, by_path))
        tdi_fail_memory(failure);
    close(walk.descriptor);
    free(walk.real_root);
    free(walk.next_level.items);
    tdi_names_free(&walk.visited);
    tdi_buffer_free(&walk.path);
    return !failure->status;
}

int tdi_folder_open(const struct tdi_folder *folder, struct tdi_failure *failure)
{
    int descriptor = open(folder->path, O_RDONLY | O_CLOEXEC | O_DIRECTORY);

    if (descriptor < 0)
        tdi_fail_errno(failure, folder->path, "open", errno);
    return descriptor;
}

void tdi_folder_close(struct tdi_folder *folder)
{
    free(folder->entries.items);
    tdi_arena_free(&folder->arena);
    *folder = (struct tdi_folder){0};
}

bool tdi_folder_create(const char *path, struct tdi_failure *failure)
{
    struct tdi_buffer prefix = {0};
    size_t size = 0;

    do {
        size += strspn(path + size, "/");
        size += strcspn(path + size, "/");
        tdi_buffer_set(&prefix, (struct tdi_text){path, size});
        if (prefix.failed) {
            tdi_fail_memory(failure);
        } else if (mkdir(tdi_buffer_string(&prefix), S_IRWXU | S_IRWXG | S_IRWXO) != 0) {
            int problem = errno;

            if (!tdi_path_is_folder(tdi_buffer_string(&prefix)))
                tdi_fail_errno(failure, tdi_buffer_string(&prefix), "create the folder", problem);
        }
    } while (path[size] && !failure->status);
    tdi_buffer_free(&prefix);
    return !failure->status;
}

void tdi_file_remove(const char *path)
{
    unlink(path);
}
