/* The reports that wrk and ab print. A table says which line holds which figure. */
#include "formats/figures.h"
#include "formats/table.h"

enum figure {
    REQUESTS,
    SECONDS,
    RATE,
    MEAN,
    MAXIMUM,
    BAD_STATUS,
    NO_CONNECTION,
    NO_ANSWER,
    NOT_SENT,
    TIMED_OUT,
    EXCEPTIONS,
    OTHER_LENGTH,
    FIGURE_COUNT
};

/* The figure is a word, counted from 0, of the first line that matches. A NULL pattern ends them.
 */
struct line {
    const char *pattern;
    unsigned word;
    enum figure figure;
};

/* A figure that counts failed requests. */
struct failure {
    const char *name;
    enum figure figure;
    bool is_apart; /* the tool's count of requests leaves these out */
};

struct tool {
    const char *opening; /* a pattern, as are those of the lines */
    const char *closing; /* a whole report has this line, at or after its last figure */
    const struct line *lines;
    const struct failure *failures; /* a NULL name ends them */
};

static const struct tool wrk = {
    "Running * test @ *",
    "Transfer/sec:*",
    (const struct line[]){
        {"* requests in *", 0, REQUESTS},
        {"* requests in *", 3, SECONDS},
        {"Requests/sec:*", 1, RATE},
        {"Latency *%", 1, MEAN},
        {"Latency *%", 3, MAXIMUM},
        {"Non-2xx or 3xx responses:*", 4, BAD_STATUS},
        {"Socket errors:*", 3, NO_CONNECTION},
        {"Socket errors:*", 5, NO_ANSWER},
        {"Socket errors:*", 7, NOT_SENT},
        {"Socket errors:*", 9, TIMED_OUT},
        {0},
    },
    (const struct failure[]){
        {"status of 400 or more", BAD_STATUS, false},
        {"timeout", TIMED_OUT, false},
        {"connect", NO_CONNECTION, true},
        {"read", NO_ANSWER, true},
        {"write", NOT_SENT, true},
        {0},
    },
};

/* Its "Failed requests" is no help: it leaves out bad statuses and counts other lengths. */
static const struct tool ab = {
    "This is ApacheBench*",
    "Transfer rate:*",
    (const struct line[]){
        {"Complete requests:*", 2, REQUESTS},
        {"Time taken for tests:*", 4, SECONDS},
        {"Requests per second:*", 3, RATE},
        {"Total: *", 2, MEAN},
        {"Total: *", 5, MAXIMUM},
        {"Non-2xx responses:*", 2, BAD_STATUS},
        {"(Connect:*", 1, NO_CONNECTION},
        {"(Connect:*", 3, NO_ANSWER},
        {"(Connect:*", 5, OTHER_LENGTH},
        {"(Connect:*", 7, EXCEPTIONS},
        {"Write errors:*", 2, NOT_SENT},
        {0},
    },
    (const struct failure[]){
        {"status other than 2xx", BAD_STATUS, false},
        {"receive", NO_ANSWER, false},
        {"write", NOT_SENT, false},
        {"connect", NO_CONNECTION, true},
        {"exception", EXCEPTIONS, true},
        {0},
    },
};

struct report {
    struct tdi_reading *reading;
    const struct tool *tool;
    double figures[FIGURE_COUNT];
    size_t openings;
    bool is_closed;
    bool has_quantiles;
    bool lacks_last_quantile;
};

static bool has_line(const struct tdi_probe *probe, const char *pattern)
{
    enum {
        TELLING_LINES = 20
    };
    struct tdi_text rest = probe->head;

    for (size_t i = 0; i < TELLING_LINES && rest.size; i++)
        if (tdi_text_matches(tdi_text_trim(tdi_text_next_line(&rest)), pattern))
            return true;
    return false;
}

static bool is_in_word(char c)
{
    return !tdi_is_space(c);
}

static struct tdi_text word_of(struct tdi_text line, unsigned index)
{
    for (; index; index--)
        line = tdi_text_trim(tdi_text_after(line, tdi_text_span(line, is_in_word)));
    line.size = tdi_text_span(line, is_in_word);
    while (line.size && strchr(",)", line.data[line.size - 1]))
        line.size--;
    return line;
}

static bool is_in_number(char c)
{
    return tdi_is_digit(c) || c == '.' || c == ',';
}

/* A word with a unit of time is converted to the unit of which one is `unit_us` microseconds. */
static double number_of(struct report *report, struct tdi_text word, double unit_us)
{
    static const struct {
        const char *name;
        double us;
    } units[] = {{"us", 1}, {"ms", 1e3}, {"s", 1e6}, {"m", 6e7}, {"h", 3.6e9}};
    struct tdi_text digits = {word.data, tdi_text_span(word, is_in_number)};
    struct tdi_text unit = tdi_text_after(word, digits.size);
    double value = tdi_number_parse_written(digits);

    if (tdi_present(value) && unit.size == 0)
        return value;
    for (size_t i = 0; tdi_present(value) && i < TDI_COUNT(units); i++)
        if (tdi_text_is(unit, units[i].name))
            return round(value * units[i].us * 100) / (unit_us * 100);
    tdi_stream_fail(report->reading->stream, word.data, "\"" TDI_TEXT_FORMAT "\" is not a number",
                    TDI_TEXT_ARGS(word));
    return TDI_MISSING;
}

/* wrk2 can print a second table, without its correction. The first one counts. */
static void read_quantile(struct report *report, struct tdi_text line)
{
    struct tdi_section *whole = &report->reading->draft->run->whole;
    struct tdi_text percent = word_of(line, 0);
    double rank;

    if (!tdi_text_matches(percent, "*%"))
        return;
    rank = tdi_rank_of_name(percent);
    report->lacks_last_quantile = tdi_present(rank) && rank < 99;
    if (!tdi_present(rank) || tdi_present(tdi_metrics_get_latency(&whole->metrics, rank)))
        return;
    tdi_state_figure(report->reading, whole, TDI_LATENCY, rank,
                     number_of(report, word_of(line, 1), 1e3));
    report->has_quantiles = true;
}

static void read_line(struct report *report, struct tdi_text line)
{
    report->openings += tdi_text_matches(line, report->tool->opening);
    report->is_closed |= tdi_text_matches(line, report->tool->closing);
    if (report->openings > 1)
        tdi_stream_fail(report->reading->stream, line.data,
                        "a second report starts here; keep each in a file of its own");
    if (report->openings == 0)
        return;
    if (tdi_text_matches(line, "Document Length:*Variable"))
        tdi_draft_note(report->reading->draft, TDI_NOTE_WARNING,
                       "%s: with -l, ab counts a dropped connection as a success",
                       report->reading->stream->bytes->path);
    for (const struct line *known = report->tool->lines; known->pattern; known++) {
        struct tdi_text word = word_of(line, known->word);
        double *figure = &report->figures[known->figure];

        /* With a single request, ab's table of times has fewer columns. */
        if (!tdi_present(*figure) && word.size && tdi_text_matches(line, known->pattern))
            *figure = number_of(report, word, known->figure == SECONDS ? 1e6 : 1e3);
    }
    read_quantile(report, line);
}

static uint64_t count_of(const struct report *report, enum figure figure)
{
    const double most = 1e15;

    return (uint64_t)TDI_MIN(tdi_or_zero(report->figures[figure]), most);
}

static void state_figures(const struct report *report)
{
    struct tdi_reading *reading = report->reading;
    struct tdi_section *whole = &reading->draft->run->whole;
    uint64_t requests = count_of(report, REQUESTS);
    uint64_t errors = 0;

    if (requests) {
        tdi_state_figure(reading, whole, TDI_MEAN_LATENCY, 0, report->figures[MEAN]);
        tdi_state_figure(reading, whole, TDI_MAX_LATENCY, 0, report->figures[MAXIMUM]);
    }
    for (const struct failure *failure = report->tool->failures; failure->name; failure++) {
        uint64_t count = count_of(report, failure->figure);

        errors += count;
        requests += failure->is_apart ? count : 0;
        if (count)
            tdi_add_errors(reading, (struct tdi_series_key){0}, tdi_text_of(failure->name), count);
    }
    tdi_state_figure(reading, whole, TDI_TOTAL_REQUESTS, 0, (double)requests);
    tdi_state_figure(reading, whole, TDI_TOTAL_ERRORS, 0, (double)TDI_MIN(errors, requests));
    tdi_state_figure(reading, whole, TDI_DURATION_SECONDS, 0, report->figures[SECONDS]);
    tdi_state_figure(reading, whole, TDI_AVG_RPS, 0, report->figures[RATE]);
}

/* A dropped connection shows only as another length, and so does a page that varies. */
static void add_other_lengths(const struct report *report)
{
    const struct tdi_series_key key = {
        TESTODELTA_MEASURE_SCRIPT_ERROR,
        .name = TDI_LITERAL(
            "empty or of another length than the first (if the page varies, use ab -l)")};
    uint64_t count = count_of(report, OTHER_LENGTH);
    uint64_t explained = count_of(report, BAD_STATUS) + count_of(report, NO_ANSWER);

    if (count > explained)
        tdi_draft_add_counts(report->reading->draft, key, 0, count - explained);
}

static void read_report(struct tdi_reading *reading, const struct tool *tool)
{
    struct report report = {.reading = reading, .tool = tool};
    struct tdi_text line;

    for (size_t i = 0; i < FIGURE_COUNT; i++)
        report.figures[i] = TDI_MISSING;
    while (tdi_stream_line(reading->stream, &line))
        read_line(&report, tdi_text_trim(line));
    if (!report.is_closed || report.lacks_last_quantile || !tdi_present(report.figures[REQUESTS]))
        tdi_stream_fail(reading->stream, NULL,
                        "the report of %s is not whole; it may have given up or been stopped",
                        reading->format->name);
    if (tool == &wrk && !report.has_quantiles)
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s has no latency quantiles; run wrk with --latency",
                       reading->stream->bytes->path);
    state_figures(&report);
    add_other_lengths(&report);
    tdi_complete_summary(reading);
}

static bool recognises_wrk(const struct tdi_probe *probe)
{
    return tdi_probe_is_plain(probe) && has_line(probe, wrk.opening);
}

static void read_wrk(struct tdi_reading *reading)
{
    read_report(reading, &wrk);
}

static bool recognises_ab(const struct tdi_probe *probe)
{
    return tdi_probe_is_plain(probe) && has_line(probe, ab.opening);
}

static void read_ab(struct tdi_reading *reading)
{
    read_report(reading, &ab);
}

const struct tdi_format tdi_format_wrk = {
    .name = "wrk",
    .description = "What wrk prints",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_wrk,
    .read = read_wrk,
};

const struct tdi_format tdi_format_ab = {
    .name = "ab",
    .description = "What ApacheBench prints",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_ab,
    .read = read_ab,
};
