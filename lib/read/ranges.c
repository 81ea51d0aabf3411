/*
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
    MOST_RANGES = 16,
    SMALLEST_RANGE = 1 << 20
};

struct ranges {
    const struct tdi_reading *whole;
    struct tdi_text header;
    uint64_t starts[MOST_RANGES + 1];
    size_t count;

    pthread_mutex_t lock;                  /* for the rest */
    struct tdi_draft *drafts[MOST_RANGES]; /* of ranges that wait for those before them */
    struct tdi_draft *sum;
    size_t added_count;
};

static bool divide(struct ranges *ranges, struct tdi_stream *stream)
{
    uint64_t size = tdi_bytes_file_size(stream->bytes);
    size_t threads = size / 2 >= SMALLEST_RANGE ? tdi_thread_count(stream->options) : 1;

    ranges->count = (size_t)TDI_MIN(TDI_MIN(threads, MOST_RANGES), size / SMALLEST_RANGE);
    for (size_t i = 1; i < ranges->count; i++)
        if (!tdi_bytes_find_line(stream->bytes, size / ranges->count * i, &ranges->starts[i]))
            return false;
    ranges->starts[ranges->count] = UINT64_MAX;
    return ranges->count > 1;
}

/* NULL unless it was read without any remark. */
static struct tdi_draft *read_range(const struct ranges *ranges, size_t index)
{
    struct tdi_reading reading = *ranges->whole;
    struct tdi_failure failure = {0};
    struct tdi_bytes bytes =
        tdi_bytes_range(reading.stream->bytes, index ? ranges->header : TDI_NO_TEXT,
                        ranges->starts[index], ranges->starts[index + 1]);
    struct tdi_stream stream;
    bool is_clean;

    bytes.failure = &failure;
    reading.stream = &stream;
    reading.draft = tdi_draft_new(reading.format->type);
    is_clean = tdi_stream_open(&stream, &bytes) && tdi_stream_start_text(&stream) &&
               !stream.encoding.converts && reading.draft;
    stream.skips_counting = true;
    if (is_clean) {
        reading.draft->run->load.failure_of_range = &failure;
        reading.format->read(&reading);
        reading.draft->run->load.failure_of_range = NULL;
    }
    is_clean = is_clean && !failure.status && !stream.replaced_line &&
               tdi_draft_is_sound(reading.draft) && reading.draft->run->notes.count == 0;
    tdi_stream_close(&stream);
    tdi_failure_clear(&failure);
    if (is_clean)
        return reading.draft;
    tdi_draft_free(reading.draft);
    return NULL;
}

/*
 * Which endpoints are folded away past their limit depends on where reading starts. So does whether
 * errors are known, if only some lines tell.
 */
static bool add_up_exactly(const testodelta_run *a, const testodelta_run *b)
{
    return tdi_series_count(a->load.series) < TDI_MOST_SERIES / 2 &&
           tdi_series_count(b->load.series) < TDI_MOST_SERIES / 2 &&
           a->whole.samples.errors_unknown == b->whole.samples.errors_unknown;
}

/* In order, and as early as that allows, so that few drafts exist at a time. */
static void add_waiting_drafts(struct ranges *ranges)
{
    struct tdi_failure failure = {0};

    while (ranges->added_count < ranges->count && ranges->drafts[ranges->added_count]) {
        struct tdi_draft *draft = ranges->drafts[ranges->added_count];

        if (ranges->sum && !add_up_exactly(ranges->sum->run, draft->run))
            break;
        ranges->drafts[ranges->added_count] = NULL;
        if (tdi_draft_absorb(&ranges->sum, draft, NULL, &failure))
            ranges->added_count++;
    }
    tdi_failure_clear(&failure);
}

static bool read_and_add(void *data, size_t index)
{
    struct ranges *ranges = data;
    struct tdi_draft *draft = read_range(ranges, index);

    if (!draft)
        return false;
    pthread_mutex_lock(&ranges->lock);
    ranges->drafts[index] = draft;
    add_waiting_drafts(ranges);
    pthread_mutex_unlock(&ranges->lock);
    return true;
}

bool tdi_read_in_ranges(struct tdi_reading *reading)
{
    struct tdi_stream *stream = reading->stream;
    struct ranges ranges = {.whole = reading, .lock = PTHREAD_MUTEX_INITIALIZER};

    /* A warm-up is measured from the file's first sample, which a later range does not see. */
    if (!reading->format->can_be_split || stream->ended || stream->encoding.converts ||
        stream->is_binary || stream->options->numbers[TESTODELTA_OPTION_SKIP_FIRST] ||
        !reading->format->can_be_split(tdi_stream_text(stream), &ranges.header) ||
        !divide(&ranges, stream))
        return false;
    tdi_do_jobs(stream->bytes->progress, ranges.count, read_and_add, &ranges);
    pthread_mutex_destroy(&ranges.lock);
    for (size_t i = 0; i < ranges.count; i++)
        tdi_draft_free(ranges.drafts[i]);
    if (ranges.added_count < ranges.count) {
        tdi_draft_free(ranges.sum);
        return false;
    }
    tdi_draft_free(reading->draft);
    reading->draft = ranges.sum;
    stream->bytes->read_count = tdi_bytes_file_size(stream->bytes);
    return true;
}
