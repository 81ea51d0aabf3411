/* The builder's calls for load runs. */
#include "model/builder.h"

/* Doubles count exactly up to here. */
#define LARGEST_COUNT 0x1p53

testodelta_status testodelta_builder_set_endpoint_metric(testodelta_builder *builder,
                                                         const char *endpoint, const char *name,
                                                         double value, testodelta_error **error)
{
    struct tdi_section *section = tdi_builder_section_of(builder, TESTODELTA_RUN_LOAD, endpoint);

    if (section)
        tdi_builder_state_metric(builder, section, name, value);
    return tdi_builder_conclude(builder, error);
}

/* Any clock will do, so a time before 1971 is one too. */
static int64_t time_of_start(double start_ms)
{
    const double a_year_ms = 365.0 * TDI_SECONDS_PER_DAY * 1000;

    return start_ms > 0 && start_ms < a_year_ms ? (int64_t)ceil(start_ms * 1000 - 0.5)
                                                : tdi_time_of_ms(start_ms);
}

static void add_sample(testodelta_builder *builder, const char *endpoint, double start_ms,
                       double latency_ms, bool success)
{
    int64_t latency_ns = tdi_duration_of_ms(latency_ms);
    int64_t start = time_of_start(start_ms);

    if (tdi_builder_require(builder, latency_ns != TDI_NO_DURATION,
                            "a sample's latency must be from 0 to a year") &&
        tdi_builder_require(builder, isfinite(start_ms),
                            "a sample's start must be a finite number"))
        tdi_draft_add_sample(builder->draft,
                             &(struct tdi_sample){.key.name = tdi_builder_import(builder, endpoint),
                                                  .requests = 1,
                                                  .errors = !success,
                                                  .latency_ms = latency_ms,
                                                  .start = start,
                                                  .stop = start + latency_ns / 1000});
}

testodelta_status testodelta_builder_add_sample(testodelta_builder *builder, const char *endpoint,
                                                double start_ms, double latency_ms, bool success,
                                                testodelta_error **error)
{
    if (tdi_builder_is_open_for(builder, TESTODELTA_RUN_LOAD))
        add_sample(builder, endpoint, start_ms, latency_ms, success);
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_add_samples(testodelta_builder *builder, size_t count,
                                                 const char *endpoints, size_t endpoints_size,
                                                 const double *start_ms, const double *latency_ms,
                                                 const bool *success, testodelta_error **error)
{
    if (!tdi_builder_is_open_for(builder, TESTODELTA_RUN_LOAD) ||
        !tdi_builder_require(builder, count == 0 || (latency_ms && success),
                             "samples need the columns latency_ms and success") ||
        !tdi_builder_require(builder,
                             !endpoints || tdi_column_holds_texts(
                                               (struct tdi_text){endpoints, endpoints_size}, count),
                             "the column of endpoints does not hold one for each sample"))
        return tdi_builder_conclude(builder, error);
    for (size_t i = 0; latency_ms && success && i < count && !builder->first_failure.status; i++) {
        add_sample(builder, endpoints, start_ms ? tdi_or_zero(start_ms[i]) : 0, latency_ms[i],
                   success[i]);
        if (endpoints)
            endpoints += strlen(endpoints) + 1;
    }
    return tdi_builder_conclude(builder, error);
}

/* Returns what is wrong with the value, or NULL. */
static const char *add_measure(struct tdi_draft *draft, struct tdi_series_key key, double value)
{
    switch (key.kind) {
    case TESTODELTA_MEASURE_CHECK:
    case TESTODELTA_MEASURE_THRESHOLD:
        if (value != 0 && value != 1)
            return "a check or threshold is 1 if it passed, and 0 if it failed";
        tdi_draft_add_counts(draft, key, 1, value == 0);
        return NULL;
    case TESTODELTA_MEASURE_TIMING:
    case TESTODELTA_MEASURE_TREND:
        if (tdi_duration_of_ms(value) == TDI_NO_DURATION)
            return "a timing or trend must be from 0 to a year in milliseconds";
        tdi_draft_add_sample(
            draft, &(struct tdi_sample){key, 1, .lacks_outcome = true, .latency_ms = value});
        return NULL;
    case TESTODELTA_MEASURE_ERROR:
    case TESTODELTA_MEASURE_SCRIPT_ERROR:
    case TESTODELTA_MEASURE_DROPPED:
        if (!(value >= 0 && value <= LARGEST_COUNT && value == floor(value)))
            return "a count must be a whole number of 0 or more";
        if (key.kind == TESTODELTA_MEASURE_ERROR)
            key = (struct tdi_series_key){key.kind, .error = key.name};
        tdi_draft_add_counts(draft, key, 0, (uint64_t)value);
        return NULL;
    case TESTODELTA_MEASURE_ENDPOINT:
        return "an endpoint is measured by adding samples";
    default:
        return "there is no such kind of measure";
    }
}

testodelta_status testodelta_builder_add_measure(testodelta_builder *builder,
                                                 testodelta_measure_kind kind, const char *name,
                                                 double value, testodelta_error **error)
{
    if (tdi_builder_is_open_for(builder, TESTODELTA_RUN_LOAD) &&
        tdi_builder_require(builder, name && name[0], "a measure needs a name")) {
        struct tdi_series_key key = {kind, .name = tdi_builder_import(builder, name)};
        const char *complaint = add_measure(builder->draft, key, value);

        tdi_builder_require(builder, !complaint, complaint);
    }
    return tdi_builder_conclude(builder, error);
}
