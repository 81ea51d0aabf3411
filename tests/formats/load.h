/* What the tests of load formats share. */
#ifndef TESTS_LOAD_H
#define TESTS_LOAD_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#define assert_figures(run, want) ck_assert_str_eq(figures(run), want)
#define assert_malformed(text, part)                                                               \
    assert_contains(refuse_text(text, NULL, TESTODELTA_ERR_MALFORMED), part)

static inline const char *fixture(const char *relative)
{
    return read_file(data_path(formatted("load/%s", relative)), NULL);
}

static inline const testodelta_run *read_fixture(const char *relative)
{
    return read_path(data_path(formatted("load/%s", relative)), NULL);
}

static inline testodelta_options *forcing(const char *format)
{
    return options_with_text(TESTODELTA_OPTION_INPUT_FORMAT, format);
}

/* Every `old`, of which there must be one. */
static inline const char *replaced(const char *text, const char *old, const char *fresh)
{
    char *result;
    size_t size;
    FILE *out = open_memstream(&result, &size);

    assert_contains(text, old);
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        (void)fprintf(out, "%.*s%s", (int)(at - text), text, fresh);
    ck_assert(fputs(text, out) >= 0 && fclose(out) == 0);
    return keep_until_end(result, free);
}

/* As "totalRequests=6 p50=37.66", to four digits or a whole number; without mean and max. */
static inline const char *figures_of(const testodelta_metrics *metrics)
{
    const char *text = "";
    const char *name;

    for (size_t i = 0; (name = testodelta_metrics_get_name(metrics, i)); i++) {
        size_t prefix = strncmp(name, "latency_", strlen("latency_")) ? 0 : strlen("latency_");
        double value = NAN;

        if (prefix && name[prefix] != 'p')
            continue;
        testodelta_metrics_get_value(metrics, name, &value);
        text = formatted(value < 1000 ? "%s%s%s=%.4g" : "%s%s%s=%.0f", text, i ? " " : "",
                         name + prefix, value);
    }
    return text;
}

static inline const char *figures(const testodelta_run *run)
{
    return figures_of(testodelta_run_get_metrics(run));
}

/* As "items:3/0 pay:3/1", with requests and errors; -1 is missing. */
static inline const char *measures(const testodelta_run *run, testodelta_measure_kind kind)
{
    const testodelta_endpoint *measure;
    const char *text = "";

    for (size_t i = 0; (measure = testodelta_run_get_measure(run, kind, i)); i++) {
        const testodelta_metrics *metrics = testodelta_endpoint_get_metrics(measure);
        double requests = -1;
        double errors = -1;

        testodelta_metrics_get_value(metrics, "totalRequests", &requests);
        testodelta_metrics_get_value(metrics, "totalErrors", &errors);
        text = formatted("%s%s%s:%g/%g", text, i ? " " : "", testodelta_endpoint_get_name(measure),
                         requests, errors);
    }
    return text;
}

static inline const char *endpoints(const testodelta_run *run)
{
    return measures(run, TESTODELTA_MEASURE_ENDPOINT);
}

static inline const char *endpoint_figures(const testodelta_run *run, size_t index)
{
    return figures_of(testodelta_endpoint_get_metrics(testodelta_run_get_endpoint(run, index)));
}

/* Every figure of the run and its endpoints, in full. */
static inline const char *contents(const testodelta_run *run)
{
    char *text;
    const char *copy;

    assert_ok(testodelta_run_render(run, TESTODELTA_OUTPUT_JSON, NULL, &text, NULL));
    assert_contains(text, "\"metrics\"");
    copy = formatted("%s", strstr(text, "\"metrics\""));
    testodelta_text_free(text);
    return copy;
}

/* The same without checks and other measures, which one file of a run may have and another not. */
static inline const char *request_contents(const testodelta_run *run)
{
    const char *text = contents(run);

    assert_contains(text, "\"checks\"");
    return formatted("%.*s", (int)(strstr(text, "\"checks\"") - text), text);
}

static inline const char *own_verdict(const testodelta_run *run)
{
    const char *verdict = testodelta_run_get_property(run, TESTODELTA_PROPERTY_OWN_VERDICT);

    return verdict ? verdict : "none";
}

/* The file, among others that are no results, must be passed over. */
static inline void assert_passed_over(const char *name, const char *text)
{
    write_file(formatted("other/%s", name), text);
    assert_contains(refuse_path(scratch_path("other"), NULL, TESTODELTA_ERR_NO_RESULTS),
                    "no result file");
}

#endif
