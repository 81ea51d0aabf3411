/* JMeter's sample logs (JTL), as CSV and as XML. Any field can be switched off. */
#include "formats/figures.h"
#include "formats/table.h"
#include "syntax/csv.h"
#include "syntax/xml.h"

#define TRANSACTION "Number of samples in transaction"

/* In the order that a file without a header has. */
enum {
    TIME_STAMP,
    ELAPSED,
    LABEL,
    CODE,
    MESSAGE,
    THREAD,
    DATA_TYPE,
    SUCCESS,
    FAILURE_MESSAGE,
    FIELD_COUNT
};

static const char *const column_names[FIELD_COUNT] = {
    "timeStamp",  "elapsed",  "label",   "responseCode",   "responseMessage",
    "threadName", "dataType", "success", "failureMessage",
};

enum {
    TELLING_LINES = 8,
    /* Of a timeStamp in Unix milliseconds. */
    LEADING_DIGITS = 9,
    TRAILING_DIGITS = 4
};

struct jtl {
    struct tdi_reading *reading;
    int64_t start; /* of the last sample */
    /* The first digits of the last timeStamp, and the time that they stand for. */
    char leading_digits[LEADING_DIGITS];
    int64_t leading_time;
    /* Of the assertion that is being read, in XML. */
    struct tdi_buffer assertion;
    struct tdi_buffer outcomes;
    bool is_in_assertion;
};

enum outcome {
    UNSTATED,
    SUCCEEDED,
    FAILED,
    NONSENSE
};

static enum outcome outcome_of(struct tdi_text success)
{
    if (tdi_text_is(success, "true"))
        return SUCCEEDED;
    success = tdi_text_trim(success);
    if (tdi_text_is_any_case(success, "true") || tdi_text_is(success, "1"))
        return SUCCEEDED;
    return tdi_text_is_any_case(success, "false") || tdi_text_is(success, "0") ? FAILED : NONSENSE;
}

/* A spreadsheet's 1.79E+12 has lost the digits that matter, and is no time. */
static int64_t parse_time(struct tdi_text text)
{
    int64_t ms;

    return tdi_integer_parse(tdi_text_trim(text), &ms) ? tdi_time_of_ms((double)ms)
                                                       : tdi_time_parse(text);
}

/* Only the last digits change from one row to the next. */
static int64_t parse_start(struct jtl *jtl, struct tdi_text text)
{
    int64_t trailing_ms = 0;
    int64_t time;

    if (text.size != LEADING_DIGITS + TRAILING_DIGITS)
        return parse_time(text);
    for (size_t i = LEADING_DIGITS; i < LEADING_DIGITS + TRAILING_DIGITS; i++) {
        if (!tdi_is_digit(text.data[i]))
            return parse_time(text);
        trailing_ms = trailing_ms * 10 + (text.data[i] - '0');
    }
    if (memcmp(text.data, jtl->leading_digits, LEADING_DIGITS) == 0)
        return jtl->leading_time + trailing_ms * 1000;
    time = parse_time(text);
    if (time != TDI_NO_TIME && tdi_text_span(text, tdi_is_digit) == text.size) {
        memcpy(jtl->leading_digits, text.data, LEADING_DIGITS);
        jtl->leading_time = time - trailing_ms * 1000;
    }
    return time;
}

/* A request that got no answer has the name of an exception as its code. */
static bool is_bad_code(struct tdi_text code)
{
    double number = tdi_number_parse(code);

    return code.size && (!tdi_present(number) || tdi_is_bad_status(number));
}

/* A sample with a good status has failed an assertion. */
static struct tdi_text error_of(const struct tdi_text fields[FIELD_COUNT], struct tdi_text code)
{
    struct tdi_text message = tdi_text_trim(fields[FAILURE_MESSAGE]);

    if (is_bad_code(code))
        return code;
    return message.size ? tdi_text_next_line(&message) : tdi_text_of("failed assertion");
}

/* A transaction controller's row sums up others, so it is a timing and no request. */
static void add_sample(struct jtl *jtl, const struct tdi_text fields[FIELD_COUNT], double elapsed,
                       enum outcome outcome)
{
    struct tdi_load *load = &jtl->reading->draft->run->load;
    struct tdi_text code = tdi_text_trim(fields[CODE]);
    int64_t start = parse_start(jtl, fields[TIME_STAMP]);
    struct tdi_sample sample = {
        .key.name = tdi_text_trim(fields[LABEL]),
        .requests = 1,
        .errors = outcome == FAILED || tdi_is_server_error(code),
        .latency_ms = elapsed,
        .start = start,
        .stop = start + (tdi_present(elapsed) ? (int64_t)(elapsed * 1000) : 0),
    };

    if (fields[MESSAGE].size >= strlen(TRANSACTION) &&
        tdi_text_starts(tdi_text_trim(fields[MESSAGE]), TRANSACTION)) {
        sample.key.kind = TESTODELTA_MEASURE_TIMING;
        load->has_transactions = true;
    }
    if (outcome == UNSTATED) {
        sample.errors = is_bad_code(code);
        sample.lacks_outcome = !fields[CODE].data;
    }
    if (sample.errors)
        sample.key.error = error_of(fields, code);
    /* A sampler that fails before it starts has the time 0. */
    if (start == TDI_NO_TIME && fields[TIME_STAMP].size && !tdi_text_is(fields[TIME_STAMP], "0"))
        load->has_unusable_time = true;
    jtl->start = start;
    tdi_add_sample(jtl->reading, &sample);
}

static void finish(struct jtl *jtl)
{
    struct tdi_draft *draft = jtl->reading->draft;

    draft->run->content = TDI_CONTENT_RECORDS;
    draft->run->load.quantile_rule = TDI_QUANTILE_R6;
    if (draft->run->load.has_unusable_time)
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "%s: timeStamp is neither Unix milliseconds nor a date that starts with the "
                       "year, so the duration and rate are unknown",
                       jtl->reading->stream->bytes->path);
}

static bool is_data_type(struct tdi_text cell)
{
    return cell.size == 0 || tdi_text_is_any_case(cell, "text") ||
           tdi_text_is_any_case(cell, "bin");
}

/* Takes two cells off `rest`, and tells whether they are a timeStamp and an elapsed. */
static bool take_times(struct tdi_text *rest, char separator)
{
    struct tdi_text cell = tdi_csv_take_cell(rest, separator);

    return cell.size > strlen("YYYY-MM-DD") && parse_time(cell) != TDI_NO_TIME &&
           tdi_present(tdi_number_parse(tdi_csv_take_cell(rest, separator)));
}

static bool is_sample(struct tdi_text line, char separator)
{
    struct tdi_text cell = TDI_NO_TEXT;

    if (!take_times(&line, separator))
        return false;
    /* A quoted separator may have moved the outcome to the right. */
    for (size_t column = LABEL; line.size; column++) {
        bool follows_data_type = is_data_type(cell);

        cell = tdi_csv_take_cell(&line, separator);
        if (column >= SUCCESS && follows_data_type &&
            (tdi_text_is_any_case(cell, "true") || tdi_text_is_any_case(cell, "false")))
            return true;
    }
    return false;
}

/* The separator of samples near the start, or NUL. A damaged first row must not hide the file. */
static char separator_of_samples(struct tdi_text head)
{
    head = tdi_text_trim(head);
    for (size_t i = 0; i < TELLING_LINES && head.size; i++) {
        struct tdi_text line = tdi_text_next_line(&head);

        for (const char *separator = ",;\t|"; *separator; separator++)
            if (is_sample(line, *separator))
                return *separator;
    }
    return '\0';
}

static bool has_header(struct tdi_text head, bool was_found)
{
    const unsigned times = 1U << TIME_STAMP | 1U << ELAPSED;
    unsigned found = tdi_csv_find_header(head, column_names, FIELD_COUNT).found;

    return (__builtin_popcount(found) >= 3 && (found & (1U << ELAPSED | 1U << CODE))) ||
           (!was_found && (found & times) == times);
}

static bool recognises_csv(const struct tdi_probe *probe)
{
    return tdi_probe_is_plain(probe) &&
           (has_header(probe->head, probe->was_found) || separator_of_samples(probe->head));
}

static bool repeats_header(const struct tdi_text fields[FIELD_COUNT],
                           const size_t columns[FIELD_COUNT])
{
    static const size_t telling[] = {ELAPSED, CODE, SUCCESS};

    for (size_t i = 0; i < TDI_COUNT(telling); i++)
        if (columns[telling[i]] != TDI_NO_COLUMN &&
            !tdi_text_is_any_case(tdi_text_trim(fields[telling[i]]), column_names[telling[i]]))
            return false;
    return true;
}

/*
 * JMeter appends to a log, also to one that a killed run left in mid-row. The wide row that results
 * ends with a whole sample.
 */
static bool runs_into_next(const struct tdi_csv *csv, const size_t columns[FIELD_COUNT])
{
    size_t shift = csv->cells.count - csv->width;
    struct tdi_text success;

    if (csv->cells.count <= csv->width || columns[ELAPSED] == TDI_NO_COLUMN ||
        shift < columns[SUCCESS])
        return false;
    success = tdi_text_trim(tdi_csv_cell(csv, shift + columns[SUCCESS]));
    return (tdi_text_is_any_case(success, "true") || tdi_text_is_any_case(success, "false")) &&
           tdi_present(tdi_number_parse(tdi_csv_cell(csv, shift + columns[ELAPSED])));
}

static void read_row(struct jtl *jtl, struct tdi_csv *csv, const size_t columns[FIELD_COUNT])
{
    struct tdi_text fields[FIELD_COUNT];
    enum outcome outcome;
    double elapsed;

#pragma GCC unroll 16
    for (size_t i = 0; i < FIELD_COUNT; i++)
        fields[i] = tdi_csv_cell(csv, columns[i]);
    outcome = columns[SUCCESS] == TDI_NO_COLUMN ? UNSTATED : outcome_of(fields[SUCCESS]);
    /* Joined files repeat the header. One with other columns is refused below. */
    if (outcome != SUCCEEDED && outcome != FAILED && repeats_header(fields, columns))
        return;
    elapsed = tdi_csv_whole(csv, columns[ELAPSED], column_names[ELAPSED]);
    if (outcome == NONSENSE)
        tdi_csv_reject(csv, columns[SUCCESS], column_names[SUCCESS], "is neither true nor false");
    else if (tdi_present(elapsed) && tdi_duration_of_ms(elapsed) == TDI_NO_DURATION)
        tdi_csv_reject(csv, columns[ELAPSED], column_names[ELAPSED], "is out of range");
    else if (runs_into_next(csv, columns))
        tdi_stream_fail(csv->stream, csv->row,
                        "the row runs into the next; it may have been cut short");
    else
        add_sample(jtl, fields, elapsed, outcome);
}

/* Less than is_sample asks, because a log with other columns may have been put in front. */
static bool starts_with_times(struct tdi_text line, char separator)
{
    return take_times(&line, separator);
}

static void read_csv(struct tdi_reading *reading)
{
    struct tdi_text head = tdi_stream_text(reading->stream);
    struct tdi_csv csv = {.stream = reading->stream, .separator = separator_of_samples(head)};
    size_t columns[FIELD_COUNT] = {TIME_STAMP, ELAPSED,   LABEL,   CODE,         MESSAGE,
                                   THREAD,     DATA_TYPE, SUCCESS, TDI_NO_COLUMN};
    struct jtl jtl = {.reading = reading};

    if (has_header(head, false))
        tdi_csv_open(&csv, reading->stream, column_names, FIELD_COUNT, columns, starts_with_times);
    else if (!csv.separator)
        tdi_stream_fail(
            reading->stream, NULL,
            "a JTL needs a header with timeStamp and elapsed, or JMeter's usual columns");
    while (!tdi_stream_failed(reading->stream) && tdi_csv_next(&csv))
        read_row(&jtl, &csv, columns);
    tdi_csv_close(&csv);
    finish(&jtl);
}

static bool recognises_xml(const struct tdi_probe *probe)
{
    return tdi_text_is(probe->root, "testResults");
}

/* A sampler may have an element of its own, with the usual attributes. */
static bool is_sample_element(const struct tdi_xml_element *element)
{
    return tdi_xml_is(element, "httpSample") || tdi_xml_is(element, "sample") ||
           (tdi_xml_attribute(element, "t").data && tdi_xml_attribute(element, "lb").data);
}

/* Samples nest, and all count, as the rows of a CSV file do. */
static void read_sample(struct jtl *jtl, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct tdi_text fields[FIELD_COUNT] = {{0}};
    enum outcome outcome;
    double elapsed;

    fields[TIME_STAMP] = tdi_xml_attribute(element, "ts");
    fields[ELAPSED] = tdi_xml_attribute(element, "t");
    fields[LABEL] = tdi_xml_attribute(element, "lb");
    fields[CODE] = tdi_xml_attribute(element, "rc");
    fields[MESSAGE] = tdi_xml_attribute(element, "rm");
    fields[SUCCESS] = tdi_xml_attribute(element, "s");
    elapsed = tdi_number_parse(fields[ELAPSED]);
    outcome = fields[SUCCESS].data ? outcome_of(fields[SUCCESS]) : UNSTATED;
    if (outcome == NONSENSE ||
        (fields[ELAPSED].data && tdi_duration_of_ms(elapsed) == TDI_NO_DURATION))
        tdi_xml_fail(xml, "a sample's t must be milliseconds, and its s true or false");
    else
        add_sample(jtl, fields, elapsed, outcome);
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct jtl *jtl = state;

    if (element->depth == 1)
        return;
    if (jtl->is_in_assertion && tdi_xml_is(element, "name")) {
        tdi_xml_capture(xml, &jtl->assertion, TDI_MAX_MESSAGE_BYTES);
    } else if (jtl->is_in_assertion &&
               (tdi_xml_is(element, "failure") || tdi_xml_is(element, "error"))) {
        tdi_xml_capture(xml, &jtl->outcomes, TDI_MAX_MESSAGE_BYTES);
    } else if (is_sample_element(element)) {
        read_sample(jtl, xml, element);
    } else if (element->depth == 2) {
        tdi_xml_fail(xml, "expected <httpSample> or <sample>, not <%.80s>", element->name);
    } else if (tdi_xml_is(element, "assertionResult")) {
        jtl->is_in_assertion = true;
        jtl->assertion.size = jtl->outcomes.size = 0;
    } else {
        tdi_xml_skip(xml);
    }
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct jtl *jtl = state;
    struct tdi_text name = tdi_text_trim(tdi_buffer_text(&jtl->assertion));

    (void)xml;
    if (!jtl->is_in_assertion || !tdi_xml_is(element, "assertionResult"))
        return;
    jtl->is_in_assertion = false;
    tdi_add_sample(
        jtl->reading,
        &(struct tdi_sample){
            .key = {TESTODELTA_MEASURE_CHECK, .name = name.size ? name : tdi_text_of(TDI_UNNAMED)},
            .requests = 1,
            .errors = tdi_text_find(tdi_buffer_text(&jtl->outcomes), "true") != NULL,
            .latency_ms = TDI_MISSING,
            .start = jtl->start,
            .stop = jtl->start,
        });
}

static void read_xml(struct tdi_reading *reading)
{
    static const char *const roots[] = {"testResults", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct jtl jtl = {.reading = reading};

    tdi_xml_read(reading->stream, &reader, &jtl);
    tdi_reading_allocated(reading, !jtl.assertion.failed && !jtl.outcomes.failed);
    tdi_buffer_free(&jtl.assertion);
    tdi_buffer_free(&jtl.outcomes);
    finish(&jtl);
}

/* Without a header, each range would have to guess the columns anew. */
static bool can_split_csv(struct tdi_text head, struct tdi_text *header)
{
    return has_header(head, false) && tdi_csv_take_header(head, column_names, FIELD_COUNT, header);
}

const struct tdi_format tdi_format_jmeter_csv = {
    .name = "jmeter-csv",
    .description = "JMeter JTL as CSV",
    .tool = "JMeter",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_csv,
    .read = read_csv,
    .can_be_split = can_split_csv,
};

const struct tdi_format tdi_format_jmeter_xml = {
    .name = "jmeter-xml",
    .description = "JMeter JTL as XML",
    .tool = "JMeter",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_xml,
    .read = read_xml,
};
