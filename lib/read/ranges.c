/*
 * The first range is the whole file. Each thread that comes free cuts a range of its own off what
 * is still unread, so that all finish together however late they start.
 *
 * Each range starts at a line, gets the file's header in front, and goes through the format's one
 * reader. Only a read without any fault or warning is used. For anything else the file is read
 * again as a whole, so messages and positions never depend on the ranges. That also covers a range
 * that starts within a quoted cell, because the one before it then ends with a quote left open.
 */
#include "read/ranges.h"

#include "model/merge.h"
#include "model/series.h"
#include "read/workers.h"

enum {
    MOST_RANGES = 4, /* each may take 13 MB, and a load run has to fit into 50 */
    SMALLEST_RANGE = 1 << 20,
    FIRST_SAMPLE_WITHIN = 1 << 15,
    LONGEST_READ = SMALLEST_RANGE / 2 /* so that no cut falls within a read that is under way */
};

struct range {
    struct tdi_bytes bytes; /* first, so that its read function can find the rest */
    size_t (*read_file)(struct tdi_bytes *bytes, char *into, size_t size);
    pthread_mutex_t *lock;
    struct tdi_draft *draft; /* NULL unless it was read without any remark */

    /* These need the lock. */
    uint64_t unread; /* where its latest read started */
    uint64_t end;
    size_t shares; /* how many threads it is meant for; 0 if it does not exist */
    struct range *next;
};

struct ranges {
    const struct tdi_reading *whole;
    struct tdi_text header;
    int64_t first_start; /* of the file's samples, if a warm-up is measured from it */
    pthread_mutex_t lock;
    struct range list[MOST_RANGES];
    size_t count;
};

static size_t read_up_to_cut(struct tdi_bytes *bytes, char *into, size_t size)
{
    struct range *range = (struct range *)bytes;

    pthread_mutex_lock(range->lock);
    range->unread = bytes->from.file.offset;
    bytes->from.file.end = range->end;
    pthread_mutex_unlock(range->lock);
    return range->read_file(bytes, into, TDI_MIN(size, LONGEST_READ));
}

/* Called with the lock held. `range` stays without shares if too little is left. */
static void cut_off(struct ranges *ranges, struct range *range)
{
    struct range *source = ranges->list;
    uint64_t share_size;
    uint64_t start;
    size_t shares;

    for (size_t i = 1; i < ranges->count; i++)
        if (ranges->list[i].shares > source->shares)
            source = &ranges->list[i];
    shares = source->shares / 2;
    share_size = (source->end - source->unread) / source->shares;
    if (share_size < SMALLEST_RANGE ||
        !tdi_bytes_find_line(ranges->whole->stream->bytes, source->end - shares * share_size,
                             &start))
        return;
    range->unread = start;
    range->end = source->end;
    range->shares = shares;
    range->next = source->next;
    source->end = start;
    source->shares -= shares;
    source->next = range;
}

static struct tdi_draft *read_cleanly(struct tdi_reading reading, struct tdi_bytes *bytes,
                                      int64_t first_start)
{
    struct tdi_failure failure = {0};
    struct tdi_stream stream;
    bool is_clean;

    bytes->failure = &failure;
    reading.stream = &stream;
    reading.draft = tdi_draft_new(reading.format->type);
    is_clean = tdi_stream_open(&stream, bytes) && tdi_stream_start_text(&stream) &&
               !stream.encoding.converts && reading.draft;
    stream.skips_counting = true;
    if (is_clean) {
        reading.draft->run->load.first_start = first_start;
        reading.draft->run->load.failure_of_range = &failure;
        reading.format->read(&reading);
        reading.draft->run->load.failure_of_range = NULL;
    }
    is_clean = is_clean && !failure.status && !stream.replaced_line &&
               tdi_draft_is_sound(reading.draft) && reading.draft->run->notes.count == 0;
    tdi_stream_close(&stream);
    tdi_failure_clear(&failure);
    bytes->failure = NULL;
    if (is_clean)
        return reading.draft;
    tdi_draft_free(reading.draft);
    return NULL;
}

/* A warm-up is measured from the file's first sample, which only the first range would see. */
static int64_t find_first_start(const struct tdi_reading *whole)
{
    struct tdi_bytes head;
    struct tdi_draft *draft;
    int64_t first_start;
    uint64_t end;

    if (!whole->stream->options->numbers[TESTODELTA_OPTION_SKIP_FIRST] ||
        !tdi_bytes_find_line(whole->stream->bytes, FIRST_SAMPLE_WITHIN, &end))
        return TDI_NO_TIME;
    head = tdi_bytes_range(whole->stream->bytes, TDI_NO_TEXT, 0, end);
    draft = read_cleanly(*whole, &head, TDI_NO_TIME);
    first_start = draft ? draft->run->load.first_start : TDI_NO_TIME;
    tdi_draft_free(draft);
    return first_start;
}

static bool read_range(void *data, size_t index)
{
    struct ranges *ranges = data;
    struct range *range = &ranges->list[index];
    bool exists;

    pthread_mutex_lock(&ranges->lock);
    if (index)
        cut_off(ranges, range);
    exists = range->shares != 0;
    range->bytes = tdi_bytes_range(ranges->whole->stream->bytes,
                                   index ? ranges->header : TDI_NO_TEXT, range->unread, range->end);
    pthread_mutex_unlock(&ranges->lock);
    if (!exists)
        return true;
    range->lock = &ranges->lock;
    range->read_file = range->bytes.read;
    range->bytes.read = read_up_to_cut;
    range->draft =
        read_cleanly(*ranges->whole, &range->bytes, index ? ranges->first_start : TDI_NO_TIME);
    return range->draft != NULL;
}

/*
 * Which endpoints are folded away past their limit depends on where reading starts. So does whether
 * errors are known, if only some lines tell, and the warm-up, if the first sample was not found.
 */
static bool add_up_exactly(const testodelta_run *a, const testodelta_run *b)
{
    return tdi_series_count(a->load.series) < TDI_MOST_SERIES / 2 &&
           tdi_series_count(b->load.series) < TDI_MOST_SERIES / 2 &&
           a->whole.samples.errors_unknown == b->whole.samples.errors_unknown &&
           a->load.first_start == b->load.first_start;
}

/* Frees the drafts of the ranges. NULL unless the sum is what one reading would have given. */
static struct tdi_draft *add_up(struct range *range)
{
    struct tdi_failure failure = {0};
    struct tdi_draft *sum = NULL;
    bool is_exact = true;

    for (; range; range = range->next) {
        is_exact =
            is_exact && range->draft && (!sum || add_up_exactly(sum->run, range->draft->run));
        if (is_exact)
            is_exact = tdi_draft_absorb(&sum, range->draft, NULL, &failure);
        else
            tdi_draft_free(range->draft);
    }
    tdi_failure_clear(&failure);
    if (is_exact)
        return sum;
    tdi_draft_free(sum);
    return NULL;
}

static size_t count_ranges(uint64_t size, const testodelta_options *options)
{
    size_t most = (size_t)TDI_MIN(size / SMALLEST_RANGE, MOST_RANGES);
    size_t threads = most > 1 ? tdi_thread_count(options) : 1;

    return TDI_MIN(most, threads);
}

bool tdi_read_in_ranges(struct tdi_reading *reading)
{
    struct tdi_stream *stream = reading->stream;
    struct tdi_text header = TDI_NO_TEXT;
    struct ranges ranges;
    struct tdi_draft *sum;
    uint64_t size;

    if (!reading->format->can_be_split || stream->ended || stream->encoding.converts ||
        stream->is_binary || !reading->format->can_be_split(tdi_stream_text(stream), &header))
        return false;
    size = tdi_bytes_file_size(stream->bytes);
    ranges = (struct ranges){reading, header, .lock = PTHREAD_MUTEX_INITIALIZER,
                             .count = count_ranges(size, stream->options)};
    if (ranges.count < 2)
        return false;
    ranges.first_start = find_first_start(reading);
    ranges.list[0].end = size;
    ranges.list[0].shares = ranges.count;
    tdi_do_jobs(stream->bytes->progress, ranges.count, read_range, &ranges);
    pthread_mutex_destroy(&ranges.lock);
    sum = add_up(ranges.list);
    if (!sum)
        return false;
    tdi_draft_free(reading->draft);
    reading->draft = sum;
    stream->bytes->read_count = size;
    return true;
}
