/*
 * The reader takes blocks from a ring, and a thread that has nothing else to do fills them. If none
 * does, the reader fills them itself. The blocks are the same either way, and so is any failure.
 */
#include "read/read_ahead.h"

#include "read/workers.h"

enum {
    BLOCK_COUNT = 4,
    BLOCK_SIZE = 120 * 1024
};

struct block {
    size_t size;           /* 0 for the end, or for a failure */
    uint64_t packed_count; /* how much of the source had been read for it */
    char bytes[BLOCK_SIZE];
};

struct ring {
    /* What the reader sees of the entry and its source. It comes first, to lead to the ring. */
    struct tdi_bytes view;
    struct tdi_bytes source_view;
    struct tdi_reading *reading;
    size_t offset; /* in the oldest block */

    /* Only the thread that is filling a block touches these. */
    struct tdi_bytes *entry;
    struct tdi_failure failure;

    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t changed;
    size_t filled_count;
    size_t taken_count;
    bool is_filling;
    bool is_over;
    struct block blocks[BLOCK_COUNT];
};

/* Fills the next block if that is possible now, and otherwise waits. The lock is held. */
static void fill_or_wait(struct ring *ring)
{
    struct block *block = &ring->blocks[ring->filled_count % BLOCK_COUNT];

    if (ring->is_filling || ring->filled_count - ring->taken_count == BLOCK_COUNT) {
        pthread_cond_wait(&ring->changed, &ring->lock);
        return;
    }
    ring->is_filling = true;
    pthread_mutex_unlock(&ring->lock);
    block->size = ring->entry->read(ring->entry, block->bytes, BLOCK_SIZE);
    block->packed_count = ring->entry->source->read_count;
    pthread_mutex_lock(&ring->lock);
    ring->is_filling = false;
    ring->is_over |= block->size == 0;
    ring->filled_count++;
    pthread_cond_signal(&ring->changed);
}

static size_t take_bytes(struct tdi_bytes *view, char *into, size_t size)
{
    struct ring *ring = (struct ring *)view;
    const struct block *block = &ring->blocks[ring->taken_count % BLOCK_COUNT];
    size_t count;

    pthread_mutex_lock(&ring->lock);
    while (ring->filled_count == ring->taken_count)
        fill_or_wait(ring);
    pthread_mutex_unlock(&ring->lock);
    if (block->size == 0) {
        tdi_failure_take(view->failure, &ring->failure);
        return 0;
    }
    count = TDI_MIN(size, block->size - ring->offset);
    memcpy(into, block->bytes + ring->offset, count);
    ring->offset += count;
    ring->source_view.read_count = block->packed_count;
    view->read_count += count;
    if (ring->offset == block->size) {
        ring->offset = 0;
        pthread_mutex_lock(&ring->lock);
        ring->taken_count++;
        pthread_cond_signal(&ring->changed);
        pthread_mutex_unlock(&ring->lock);
    }
    return tdi_bytes_count(view, 0, 0) ? count : 0;
}

static bool read_or_unpack(void *data, size_t index)
{
    struct ring *ring = data;

    if (index == 0)
        ring->reading->format->read(ring->reading);
    pthread_mutex_lock(&ring->lock);
    ring->is_over |= index == 0;
    pthread_cond_signal(&ring->changed);
    while (!ring->is_over)
        fill_or_wait(ring);
    pthread_mutex_unlock(&ring->lock);
    return true;
}

static void copy_kept_counts(struct tdi_bytes *bytes, const struct tdi_bytes *view)
{
    bytes->kept_count = view->kept_count;
    bytes->spare_count = view->spare_count;
}

bool tdi_read_while_unpacking(struct tdi_reading *reading)
{
    struct tdi_stream *stream = reading->stream;
    struct tdi_bytes *entry = stream->bytes;
    struct ring *ring;

    /* A callback belongs to the calling thread, and a pipe may keep it from reporting progress. */
    if (!entry->source || stream->ended || tdi_bytes_file_size(entry->source) == 0)
        return false;
    ring = malloc(sizeof *ring);
    if (!ring)
        return false;
    memset(ring, 0, offsetof(struct ring, blocks));
    ring->view = *entry;
    ring->view.read = take_bytes;
    ring->view.source = &ring->source_view;
    ring->source_view = *entry->source;
    ring->reading = reading;
    ring->entry = entry;
    ring->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    ring->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;

    entry->failure = &ring->failure;
    stream->bytes = &ring->view;
    tdi_do_jobs(entry->progress, 2, read_or_unpack, ring);
    stream->bytes = entry;
    entry->failure = stream->failure;

    copy_kept_counts(entry, &ring->view);
    copy_kept_counts(entry->source, &ring->source_view);
    tdi_failure_clear(&ring->failure);
    pthread_cond_destroy(&ring->changed);
    pthread_mutex_destroy(&ring->lock);
    free(ring);
    return true;
}
