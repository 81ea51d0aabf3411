/* The one reader of load summaries. A format says in a table where its figures are. */
#ifndef TDI_FIGURES_H
#define TDI_FIGURES_H

#include "formats/json_facts.h"

#define TDI_NO_RESPONSE "no response"

enum tdi_figure_use {
    TDI_FIGURE_ADD,     /* to the metric, if it is there */
    TDI_FIGURE_REQUIRE, /* the same, but it has to be there */
    TDI_FIGURE_SUBTRACT,
    TDI_FIGURE_BAD_CODES, /* add those whose name ends in an HTTP status of 400 or more */
    TDI_FIGURE_TIMED,     /* if this is 0, nothing was timed, and the latencies after it are none */
    TDI_FIGURE_QUANTILES, /* each whose name is a rank is that quantile */
    TDI_FIGURE_RANKED,    /* a quantile whose rank the file does not record */
};

/* A table of these ends with a NULL path. Without requests, its latencies are none. */
struct tdi_figure {
    const char *path; /* "a/b/c". The last name may be a pattern, and its matches are summed. */
    enum tdi_metric_id id;
    enum tdi_figure_use use;
    double per_unit; /* how many of the file's units make one of the metric's; 0 is 1 */
    double rank;     /* the tool's default for TDI_FIGURE_RANKED, unless the caller states others */
};

/* States what the table finds in `object` as metrics of `section`, which may be NULL. */
void tdi_read_figures(struct tdi_reading *reading, struct tdi_json *json,
                      struct tdi_json_value object, const struct tdi_figure *table,
                      struct tdi_section *section);
/* Works out the duration or the mean rate from the other, for the run and its endpoints. */
void tdi_complete_summary(struct tdi_reading *reading);
/* Reads a file that is one small JSON value, and completes the summary. */
void tdi_read_summary_file(struct tdi_reading *reading,
                           void (*read_value)(struct tdi_reading *reading, struct tdi_json *json,
                                              struct tdi_json_value value));

/* States a metric of the catalogue, unless the value is missing. `section` may be NULL. */
void tdi_state_figure(struct tdi_reading *reading, struct tdi_section *section,
                      enum tdi_metric_id id, double rank, double value);

/* Of one of the tool's own limits. The run's verdict is PASS until one has not passed. */
void tdi_add_outcome(struct tdi_draft *draft, bool has_passed);
/* The same for a limit with a name, which becomes a threshold of the run. */
void tdi_add_threshold(struct tdi_draft *draft, struct tdi_text name, bool has_passed);
/* Copies to `heir` what only `other`, another file of the same run, has recorded. */
void tdi_load_inherit(struct tdi_draft *heir, const struct tdi_draft *other);
/* For a tool that names the files of one run alike but for their `suffix`. */
void tdi_name_run_after_file(struct tdi_reading *reading, const char *suffix);

/*
 * Adds to a summary's course what it states of an interval: totalRequests, totalErrors and perhaps
 * quantiles. tdi_load_end_file must follow the last.
 */
void tdi_add_interval(struct tdi_draft *draft, struct tdi_period period,
                      const testodelta_metrics *metrics);

/* A Unix time in any unit from seconds to nanoseconds; TDI_NO_TIME if it is missing. */
int64_t tdi_time_of_epoch(double count);

/* Whether it lies in the first `seconds` of its file. */
bool tdi_is_warm_up(struct tdi_reading *reading, const struct tdi_sample *sample, uint64_t seconds);

/* tdi_draft_add_sample, unless the sample is part of a warm-up that the options leave out. */
static inline void tdi_add_sample(struct tdi_reading *reading, const struct tdi_sample *sample)
{
    uint64_t seconds = reading->stream->options->numbers[TESTODELTA_OPTION_SKIP_FIRST];

    if (!reading->draft->run->load.series)
        tdi_load_begin_file(reading->draft, reading->stream->options);
    if (seconds == 0 || !tdi_is_warm_up(reading, sample, seconds))
        tdi_draft_add_sample(reading->draft, sample);
}

/* For a summary: so many requests, of that endpoint if it has a name, ended with a status or
 * message. */
void tdi_add_errors(struct tdi_reading *reading, struct tdi_series_key endpoint,
                    struct tdi_text error, uint64_t count);
/* The same for each member of `object` whose name is `prefix` and a message or a bad status. */
void tdi_read_errors(struct tdi_reading *reading, struct tdi_json *json,
                     struct tdi_json_value object, const char *prefix);
/* Where a summary states the figures of a timing or trend; NULL when memory runs out. */
struct tdi_section *tdi_measure_to_state(struct tdi_draft *draft, testodelta_measure_kind kind,
                                         struct tdi_text name);

/* 400 and above, or 0 for no response. */
static inline bool tdi_is_bad_status(double code)
{
    return code >= 400 || code == 0;
}

/* A tool may be told to accept a 404, but a server's error is one whatever it says. */
static inline bool tdi_is_server_error(struct tdi_text code)
{
    return code.size == 3 && code.data[0] == '5' && tdi_is_digit(code.data[1]) &&
           tdi_is_digit(code.data[2]);
}

#endif
