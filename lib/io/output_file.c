#include "io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/folder.h"

enum {
    NAME_ATTEMPTS = 1000,
    ANYONE_MAY_WRITE = 0666,
    PERMISSIONS = 0777
};

static const char *target_of(const struct tdi_output_file *file)
{
    return file->target ? file->target : file->path;
}

static const char *name_in(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

/* mkstemp would ignore the umask, and reading the umask is not safe among threads. */
static int create_beside_target(struct tdi_output_file *file)
{
    struct tdi_text folder = tdi_text_between(target_of(file), name_in(target_of(file)));
    int descriptor = -1;

    errno = EEXIST;
    for (int attempt = 0; descriptor < 0 && errno == EEXIST && attempt < NAME_ATTEMPTS; attempt++) {
        tdi_buffer_set(&file->temporary, folder);
        tdi_buffer_printf(&file->temporary, TDI_TEMPORARY_PREFIX "%ld-%d", (long)getpid(), attempt);
        errno = ENOMEM;
        if (!file->temporary.failed)
            descriptor = open(tdi_buffer_string(&file->temporary),
                              O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, ANYONE_MAY_WRITE);
    }
    return descriptor;
}

/* It may lead to a log that the shell has redirected output to, which must not be replaced. */
static bool names_descriptor(struct tdi_text path)
{
    return tdi_text_starts(path, "/dev/std") || tdi_text_starts(path, "/dev/fd/") ||
           tdi_text_starts(path, "/proc/self/fd/");
}

static struct tdi_file_identity identify_folder_of(const char *path)
{
    char folder[PATH_MAX];
    int size = snprintf(folder, sizeof folder, "%.*s.", (int)(name_in(path) - path), path);

    return (size_t)size < sizeof folder ? tdi_path_identify(folder) : (struct tdi_file_identity){0};
}

bool tdi_outputs_collide(const char *a, const char *b)
{
    if (names_descriptor(tdi_text_of(a)) && names_descriptor(tdi_text_of(b)))
        return false;
    if (access(a, F_OK) == 0)
        return tdi_same_inode(tdi_path_identify(a), tdi_path_identify(b));
    return strcmp(name_in(a), name_in(b)) == 0 &&
           tdi_same_inode(identify_folder_of(a), identify_folder_of(b));
}

/* The signals that end a process wait until there is no temporary file to leave behind. */
static void hold_signals(struct tdi_output_file *file)
{
    static const int held[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    sigset_t signals;

    sigemptyset(&signals);
    for (size_t i = 0; i < TDI_COUNT(held); i++)
        sigaddset(&signals, held[i]);
    file->holds_signals = pthread_sigmask(SIG_BLOCK, &signals, &file->previous_signals) == 0;
}

static void release(struct tdi_output_file *file)
{
    if (file->holds_signals)
        pthread_sigmask(SIG_SETMASK, &file->previous_signals, NULL);
    free(file->target);
    tdi_buffer_free(&file->temporary);
}

bool tdi_output_file_open(struct tdi_output_file *file, const char *path,
                          struct tdi_failure *failure)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;

    *file = (struct tdi_output_file){.path = path, .failure = failure, .descriptor = -1};
    if (exists && (!S_ISREG(old.st_mode) || names_descriptor(tdi_text_of(path)))) {
        file->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
    } else {
        hold_signals(file);
        file->target = exists ? realpath(path, NULL) : NULL;
        /* Another writer to a store may just have removed it. */
        if (!exists || file->target || errno == ENOENT)
            file->descriptor = create_beside_target(file);
    }
    if (file->descriptor < 0) {
        tdi_fail_errno(failure, path, "write", errno);
        release(file);
        return false;
    }
    if (file->target)
        fchmod(file->descriptor, old.st_mode & PERMISSIONS);
    return true;
}

/* A pipe without a reader is an error to report, not a signal that ends the host. */
static ssize_t write_without_sigpipe(int descriptor, const char *bytes, size_t size)
{
    sigset_t pipe_only;
    sigset_t previous;
    sigset_t pending;
    ssize_t count;
    int number;
    int taken;

    sigemptyset(&pipe_only);
    sigaddset(&pipe_only, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_only, &previous);
    count = write(descriptor, bytes, size);
    number = errno;
    if (count < (ssize_t)size && !sigismember(&previous, SIGPIPE) && sigpending(&pending) == 0 &&
        sigismember(&pending, SIGPIPE))
        sigwait(&pipe_only, &taken);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    errno = number;
    return count;
}

bool tdi_output_file_write(void *data, const char *bytes, size_t size)
{
    struct tdi_output_file *file = data;

    while (size) {
        ssize_t count = write_without_sigpipe(file->descriptor, bytes, size);

        if (count < 0 && errno != EINTR)
            return tdi_fail_errno(file->failure, file->path, "write", errno);
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        }
    }
    return true;
}

void tdi_output_file_close(struct tdi_output_file *file)
{
    const char *temporary = file->temporary.size ? tdi_buffer_string(&file->temporary) : NULL;

    if (temporary && !file->failure->status && fsync(file->descriptor) != 0)
        tdi_fail_errno(file->failure, file->path, "write", errno);
    if (close(file->descriptor) != 0)
        tdi_fail_errno(file->failure, file->path, "write", errno);
    if (temporary && !file->failure->status && rename(temporary, target_of(file)) != 0)
        tdi_fail_errno(file->failure, file->path, "replace", errno);
    if (temporary && file->failure->status)
        unlink(temporary);
    release(file);
}
