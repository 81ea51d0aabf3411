/* Runs and policies written in a line, for the tests of the model, the comparison and the gate. */
#ifndef RUNS_H
#define RUNS_H

#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#define assert_status(call, name) ck_assert_str_eq(testodelta_status_name(call), name)
#define assert_invalid(call) assert_status(call, "invalid_argument")
#define assert_judged(report, want) assert_text(judgement(report), want)

/* Evaluates each text once, accepts NULL, and fits texts of any length into Check's messages. */
#define assert_text(got, want) check_text(got, want, __FILE__, __LINE__)

static inline void check_text(const char *got, const char *want, const char *file, int line)
{
    ck_assert_msg(got && want ? strcmp(got, want) == 0 : got == want,
                  "%s:%d: expected \"%.1500s\", got \"%.1500s\"", file, line,
                  want ? want : "(NULL)", got ? got : "(NULL)");
}

/* Defines kept_NAME(object), which frees the object when the test ends. */
#define KEEPER(name)                                                                               \
    static inline void release_##name(void *object)                                                \
    {                                                                                              \
        testodelta_##name##_free(object);                                                          \
    }                                                                                              \
    static inline testodelta_##name *kept_##name(testodelta_##name *object)                        \
    {                                                                                              \
        return keep_until_end(object, release_##name);                                             \
    }

KEEPER(builder)
KEEPER(run)
KEEPER(case_diff)
KEEPER(delta)
KEEPER(error)
KEEPER(history)
KEEPER(policy)

/* `list` and `item` with a space between them. */
static inline const char *joined(const char *list, const char *item)
{
    return formatted("%s%s%s", list, list[0] ? " " : "", item);
}

static inline const char *repeated(const char *text, size_t count)
{
    size_t size = strlen(text);
    char *all = keep_until_end(calloc(size * count + 1, 1), free);

    for (size_t i = 0; i < size * count; i++)
        all[i] = text[i % size];
    return all;
}

static inline testodelta_builder *new_builder(testodelta_run_type type)
{
    testodelta_builder *builder;

    assert_ok(testodelta_builder_new(type, &builder, NULL));
    return kept_builder(builder);
}

static inline const testodelta_run *finished(testodelta_builder *builder,
                                             const testodelta_options *options)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    testodelta_builder_finish(builder, options, &run, &error);
    assert_text(testodelta_error_get_message(error), NULL);
    return kept_run(run);
}

static inline void describe_field(testodelta_builder *builder, char *setting)
{
    const char *name = strsep(&setting, "=");
    testodelta_field field = 0;

    while (strcmp(testodelta_field_name(field), name) != 0)
        field++;
    if (testodelta_field_get_type(field) == TESTODELTA_VALUE_TEXT ||
        testodelta_field_get_type(field) == TESTODELTA_VALUE_LIST)
        testodelta_builder_set_case_text(builder, field, setting, NULL);
    else
        testodelta_builder_set_case_number(builder, field, strtod(setting, NULL), NULL);
}

static inline void describe_cases(testodelta_builder *builder, const char *item)
{
    static const char letters[] = "UPFBS";
    char *after_count;
    long count = strtol(item, &after_count, 10);
    testodelta_case_status status = (unsigned)(strchr(letters, after_count[0]) - letters);

    for (long i = 0; i < (after_count == item ? 1 : count); i++) {
        char *rest = formatted("%s", after_count + 2);
        const char *name = strsep(&rest, "|");

        testodelta_builder_add_case(builder, NULL, count ? formatted("%s%ld", name, i) : name,
                                    status, NULL);
        while (rest)
            describe_field(builder, strsep(&rest, "|"));
    }
}

static inline void describe_value(testodelta_builder *builder, testodelta_run_type type, char *item)
{
    char *name = strsep(&item, "=");
    const char *section = strchr(name, ':') ? strsep(&name, ":") : NULL;
    testodelta_property property = 0;

    while (testodelta_property_name(property) &&
           strcmp(testodelta_property_name(property), name) != 0)
        property++;
    if (testodelta_property_name(property))
        testodelta_builder_set_property(builder, property, item, NULL);
    else if (!section)
        testodelta_builder_set_metric(builder, name, strtod(item, NULL), NULL);
    else if (type == TESTODELTA_RUN_TEST)
        testodelta_builder_set_stage_metric(builder, section, name, strtod(item, NULL), NULL);
    else
        testodelta_builder_set_endpoint_metric(builder, section, name, strtod(item, NULL), NULL);
}

/*
 * A description is a list of items, each ended by a semicolon or the end:
 *
 *     F adds|stage=api|duration_ms=5    a case: Passed, Failed, Broken, Skipped or Unknown
 *     20P t                             twenty cases, t0 to t19
 *     id=r1    failed=2                 a property, or a metric
 *     api:passed=3                      a metric of a stage or an endpoint
 */
static inline testodelta_builder *described(testodelta_run_type type, const char *description)
{
    testodelta_builder *builder = new_builder(type);

    for (char *rest = formatted("%s", description); rest;) {
        char *item = strsep(&rest, ";");
        size_t digits;

        item += strspn(item, " ");
        digits = strspn(item, "0123456789");
        if (item[digits] && item[digits + 1] == ' ')
            describe_cases(builder, item);
        else if (item[0])
            describe_value(builder, type, item);
    }
    return builder;
}

static inline const testodelta_run *test_run(const char *description)
{
    return finished(described(TESTODELTA_RUN_TEST, description), NULL);
}

static inline const testodelta_run *load_run(const char *description)
{
    return finished(described(TESTODELTA_RUN_LOAD, description), NULL);
}

static inline const testodelta_report *compare_tests(const char *baseline, const char *current,
                                                     const testodelta_options *options)
{
    return compare(test_run(baseline), test_run(current), options);
}

static inline const testodelta_report *compare_loads(const char *baseline, const char *current,
                                                     const testodelta_options *options)
{
    return compare(load_run(baseline), load_run(current), options);
}

/* The name of the status with which comparing fails. */
static inline const char *refusal_of(const testodelta_run *baseline, const testodelta_run *current,
                                     const testodelta_options *options)
{
    testodelta_report *report;
    testodelta_status status = testodelta_compare(baseline, current, options, &report, NULL);

    ck_assert_ptr_null(report);
    return testodelta_status_name(status);
}

static inline const char *saved_as(const char *relative, const testodelta_run *run)
{
    const char *path = scratch_path(relative);

    assert_ok(testodelta_run_save(run, path, NULL));
    return path;
}

static inline const testodelta_run *saved_copy(const testodelta_run *run)
{
    return read_text(read_file(saved_as("copy.json", run), NULL), NULL);
}

static inline testodelta_options *with_item(testodelta_options *options, testodelta_option list,
                                            const char *item)
{
    assert_ok(testodelta_options_add_text(options, list, item, NULL));
    return options;
}

/* From JSON with ' for each ". */
static inline testodelta_options *with_policy(const char *text)
{
    testodelta_options *options = new_options();
    testodelta_error *error = NULL;
    testodelta_policy *policy;

    testodelta_policy_read_memory(json(text), strlen(text), &policy, &error);
    assert_text(testodelta_error_get_message(error), NULL);
    testodelta_options_set_policy(options, policy);
    testodelta_policy_free(policy);
    return options;
}

/* NAN if it is not there. */
static inline double value_in(const testodelta_metrics *metrics, const char *name)
{
    double value = NAN;

    testodelta_metrics_get_value(metrics, name, &value);
    return value;
}

/* The keys of the tests under a topic. */
static inline const char *topic(const testodelta_report *report, testodelta_topic which)
{
    const char *keys = "";

    for (size_t i = 0; i < testodelta_report_get_change_count(report, which); i++)
        keys =
            joined(keys, testodelta_change_get_key(testodelta_report_get_change(report, which, i)));
    return keys;
}

static inline const char *warnings(const testodelta_report *report)
{
    const char *all = "";

    for (size_t i = 0; i < testodelta_report_get_warning_count(report); i++)
        all = joined(all, testodelta_report_get_warning(report, i));
    return all;
}

static inline const char *first_finding(const testodelta_report *report)
{
    return testodelta_finding_get_message(testodelta_report_get_finding(report, 0));
}

#endif
