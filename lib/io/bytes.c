#include "io/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 50,
    LONGEST_USUAL_LINE = 16 * 1024,
    /* The shortest line of TAP takes about 25 times its size as a case. */
    FAIR_MEMORY_RATIO = 32
};

bool tdi_bytes_count(struct tdi_bytes *bytes, uint64_t files, uint64_t size)
{
    bytes->read_count += size;
    if (!tdi_progress_add(bytes->progress, files, size))
        return tdi_fail(bytes->failure, TESTODELTA_ERR_CANCELLED, "reading was cancelled");
    return true;
}

bool tdi_fail_limit(struct tdi_failure *failure, struct tdi_position at, const char *what,
                    const testodelta_options *options, testodelta_option option)
{
    return tdi_fail_at(failure, TESTODELTA_ERR_LIMIT, at,
                       "%s is past the limit of %" PRIu64 " (%s)", what, options->numbers[option],
                       tdi_option_spelling(options, option).text);
}

/*
 * Each file has its own allowance, and all draw on one spare amount. So whether a call is refused
 * does not depend on the order in which threads get to its files.
 */
bool tdi_bytes_keep(struct tdi_bytes *bytes, uint64_t size)
{
    const testodelta_options *options = bytes->progress->options;
    /* A caller who has set a limit on unpacking vouches for the ratio. */
    bool counts_packed = bytes->source && !options->numbers[TESTODELTA_OPTION_MAX_EXPANDED_BYTES];
    struct tdi_bytes *payer = counts_packed ? bytes->source : bytes;
    uint64_t allowed =
        payer->spare_count +
        payer->read_count * (counts_packed ? TDI_FAIR_PACKING_RATIO : FAIR_MEMORY_RATIO);
    uint64_t excess;

    payer->kept_count += size;
    if (payer->kept_count <= allowed)
        return true;
    excess = payer->kept_count - allowed;
    payer->spare_count += excess;
    if (atomic_fetch_add(&bytes->progress->spare_memory, excess) + excess <=
        options->numbers[TESTODELTA_OPTION_MAX_TOKEN_BYTES])
        return true;
    return tdi_fail_limit(
        bytes->failure, (struct tdi_position){.path = payer->path},
        "what its tests take beyond its own size, as with long class and suite names,", options,
        TESTODELTA_OPTION_MAX_TOKEN_BYTES);
}

/* Waits in short spells, so that a silent pipe cannot keep the caller from cancelling. */
static bool wait_for_input(struct tdi_bytes *bytes)
{
    struct pollfd wanted = {.fd = bytes->from.file.descriptor, .events = POLLIN};

    for (;;) {
        int ready = poll(&wanted, 1, PATIENCE_MS);

        if (ready > 0)
            return true;
        if (ready < 0 && errno != EINTR)
            return tdi_fail_errno(bytes->failure, bytes->path, "wait for input", errno);
        if (!tdi_progress_report(bytes->progress))
            return tdi_bytes_count(bytes, 0, 0);
    }
}

static ssize_t read_once(struct tdi_file *file, char *into, size_t size)
{
    ssize_t count;

    if (file->end == 0)
        return read(file->descriptor, into, size);
    count = pread(file->descriptor, into, (size_t)TDI_MIN(size, file->end - file->offset),
                  (off_t)file->offset);
    if (count > 0)
        file->offset += (uint64_t)count;
    return count;
}

/* 0 at the end, and after recording a failure. */
static size_t read_descriptor(struct tdi_bytes *bytes, char *into, size_t size)
{
    while (!bytes->from.file.may_block || wait_for_input(bytes)) {
        ssize_t count = read_once(&bytes->from.file, into, size);

        if (count >= 0)
            return (size_t)count;
        if (errno != EINTR && !(errno == EAGAIN && bytes->from.file.may_block))
            return tdi_fail_errno(bytes->failure, bytes->path, "read", errno);
    }
    return 0;
}

static size_t read_file(struct tdi_bytes *bytes, char *into, size_t size)
{
    struct tdi_text *memory = &bytes->from.file.memory;
    size_t count = TDI_MIN(size, memory->size);

    if (count) {
        memcpy(into, memory->data, count);
        *memory = tdi_text_after(*memory, count);
    } else if (bytes->from.file.descriptor >= 0) {
        count = read_descriptor(bytes, into, size);
    }
    return count && tdi_bytes_count(bytes, 0, count) ? count : 0;
}

void tdi_bytes_from_memory(struct tdi_bytes *bytes, struct tdi_text memory)
{
    bytes->read = read_file;
    bytes->from.file = (struct tdi_file){.memory = memory, .descriptor = -1};
}

static size_t read_callback(struct tdi_bytes *bytes, char *into, size_t size)
{
    const struct tdi_callback *callback = &bytes->from.callback;
    size_t count = 0;

    if (!callback->read(callback->data, into, size, &count))
        return tdi_fail(bytes->failure, TESTODELTA_ERR_CANCELLED, "the read callback stopped");
    if (count > size)
        return tdi_fail(bytes->failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "the read callback gave more bytes than it had room for");
    return tdi_bytes_count(bytes, 0, count) ? count : 0;
}

void tdi_bytes_from_callback(struct tdi_bytes *bytes, struct tdi_callback callback)
{
    bytes->read = read_callback;
    bytes->from.callback = callback;
}

static bool use_descriptor(struct tdi_bytes *bytes, int descriptor, bool may_block)
{
    bytes->read = read_file;
    bytes->from.file = (struct tdi_file){.descriptor = descriptor, .may_block = may_block};
    if (descriptor < 0)
        return tdi_fail_errno(bytes->failure, bytes->path, "open", errno);
    return true;
}

void tdi_bytes_from_standard_input(struct tdi_bytes *bytes)
{
    use_descriptor(bytes, STDIN_FILENO, true);
}

/* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
#define OPEN_FLAGS (O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)

bool tdi_bytes_open(struct tdi_bytes *bytes)
{
    return use_descriptor(bytes, open(bytes->path, OPEN_FLAGS), true);
}

bool tdi_bytes_open_in(struct tdi_bytes *bytes, int folder, const char *file,
                       struct tdi_buffer *heads)
{
    size_t start = heads->size;

    if (!use_descriptor(bytes, openat(folder, file, OPEN_FLAGS), false))
        return false;
    while (bytes->from.file.descriptor >= 0 && heads->size < heads->capacity) {
        size_t count =
            read_descriptor(bytes, heads->data + heads->size, heads->capacity - heads->size);

        heads->size += count;
        if (count == 0)
            tdi_bytes_close(bytes);
    }
    bytes->from.file.memory = tdi_text_after(tdi_buffer_text(heads), start);
    return !bytes->failure->status;
}

void tdi_bytes_close(struct tdi_bytes *bytes)
{
    if (bytes->from.file.descriptor >= 0)
        close(bytes->from.file.descriptor);
    bytes->from.file.descriptor = -1;
}

uint64_t tdi_bytes_file_size(const struct tdi_bytes *bytes)
{
    const struct tdi_file *file = &bytes->from.file;
    struct stat status;

    if (bytes->read != read_file || fstat(file->descriptor, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return 0;
    /* Standard input may have started in the middle of a file. */
    if ((uint64_t)lseek(file->descriptor, 0, SEEK_CUR) != bytes->read_count + file->memory.size)
        return 0;
    return (uint64_t)status.st_size;
}

bool tdi_bytes_find_line(const struct tdi_bytes *bytes, uint64_t offset, uint64_t *start)
{
    char text[LONGEST_USUAL_LINE];
    ssize_t count = pread(bytes->from.file.descriptor, text, sizeof text, (off_t)offset);
    const char *line_end = count > 0 ? memchr(text, '\n', (size_t)count) : NULL;

    if (line_end)
        *start = offset + (uint64_t)(line_end - text) + 1;
    return line_end != NULL;
}

struct tdi_bytes tdi_bytes_range(const struct tdi_bytes *bytes, struct tdi_text header,
                                 uint64_t start, uint64_t end)
{
    return (struct tdi_bytes){
        .read = read_file,
        .path = bytes->path,
        .progress = bytes->progress,
        .from.file = {header, bytes->from.file.descriptor, .offset = start, .end = end},
    };
}
