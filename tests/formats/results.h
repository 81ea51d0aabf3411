/* What the suites of the functional-test formats share. */
#ifndef RESULTS_H
#define RESULTS_H

#include "support/support.h"

#define assert_outcomes(run, want) ck_assert_str_eq(outcomes(run), want)
/* `field` is key, group, suite, message, detail, tags or source_file. */
#define assert_field(run, name, field, want)                                                       \
    ck_assert_pstr_eq(testodelta_case_get_##field(case_named(run, name)), want)
#define assert_attempts(run, name, want)                                                           \
    ck_assert_uint_eq(testodelta_case_get_attempts(case_named(run, name)), want)
#define assert_location(run, name, want) ck_assert_str_eq(location_of(run, name), want)
#define assert_detail_has(run, name, part)                                                         \
    assert_contains(testodelta_case_get_detail(case_named(run, name)), part)
#define assert_cut_short(run) assert_contains(judgement(compare(run, run, NULL)), "cut_short")
#define assert_flaky(run, name) ck_assert(testodelta_case_is_flaky(case_named(run, name)))
/* Compared with itself a run has no new failure, so only one that it hides can stop it. */
#define assert_hides_nothing(run) ck_assert_str_eq(judgement(compare(run, run, NULL)), "pass")
#define assert_hides(run, warning)                                                                 \
    do {                                                                                           \
        assert_contains(judgement(compare(run, run, NULL)), "hidden_failure");                     \
        assert_contains(warnings(run), warning);                                                   \
    } while (0)

static inline const char *fixture_path(const char *relative)
{
    return data_path(formatted("tests/%s", relative));
}

static inline const testodelta_run *fixture(const char *relative)
{
    return read_path(fixture_path(relative), NULL);
}

static inline testodelta_options *forcing(const char *format)
{
    return options_with_text(TESTODELTA_OPTION_INPUT_FORMAT, format);
}

/* The message with which a format, when forced, refuses `text`. */
static inline const char *malformed(const char *format, const char *text)
{
    return refuse_text(text, forcing(format), TESTODELTA_ERR_MALFORMED);
}

static inline const char *warnings(const testodelta_run *run)
{
    const char *text = "";

    for (size_t i = 0; i < testodelta_run_get_warning_count(run); i++)
        text = formatted("%s%s\n", text, testodelta_run_get_warning(run, i));
    return text;
}

/* As "kiln.c:12"; the line is 0 if it is not known. */
static inline const char *location_of(const testodelta_run *run, const char *name)
{
    const testodelta_case *test = case_named(run, name);
    const char *file = testodelta_case_get_source_file(test);
    uint64_t line = 0;

    testodelta_case_get_source_line(test, &line);
    return formatted("%s:%u", file ? file : "", (unsigned)line);
}

/* NAN if it has none. */
static inline double duration_of(const testodelta_run *run, const char *name)
{
    double ms = NAN;

    testodelta_case_get_duration_ms(case_named(run, name), &ms);
    return ms;
}

#endif
