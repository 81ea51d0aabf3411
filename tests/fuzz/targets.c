#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "promises.h"
#include "support/window.h"

/* `format` may be NULL. Gives NULL if the library refuses the bytes. */
static testodelta_run *read_as(const char *format, const char *bytes, size_t size)
{
    testodelta_options *options = fuzz_options();
    testodelta_error *error = NULL;
    testodelta_status status;
    testodelta_run *run;

    testodelta_options_set_text(options, TESTODELTA_OPTION_INPUT_FORMAT, format, NULL);
    testodelta_options_set_flag(options, TESTODELTA_OPTION_RETRIES, size && bytes[size - 1] == ' ',
                                NULL);
    status = testodelta_run_read_memory(bytes, size, options, &run, &error);
    promise(status != TESTODELTA_ERR_INVALID_ARGUMENT, "the format exists", format);
    settle(status, run, error);
    testodelta_options_free(options);
    return run;
}

static void exercise_and_free(testodelta_run *run)
{
    if (run)
        exercise_run(run);
    testodelta_run_free(run);
}

/* Space in front puts the edge of the window within the input, which must make no difference. */
static void check_across_window(const testodelta_run *run, const char *format, const char *bytes,
                                size_t size)
{
    size_t padding = WINDOW_SIZE - (size * size / 7 + (unsigned char)bytes[size / 2]) % size;
    char *padded = malloc(padding + size);
    testodelta_run *other;
    char *texts[2];

    if (!padded)
        abort();
    memset(padded, ' ', padding);
    memcpy(padded + padding, bytes, size);
    other = read_as(format, padded, padding + size);
    promise(other, "space in front of a sound file leaves it sound", format);
    texts[0] = saved_text(run);
    texts[1] = saved_text(other);
    promise(strcmp(texts[0], texts[1]) == 0, "the edge of the window changes nothing", texts[1]);
    testodelta_text_free(texts[0]);
    testodelta_text_free(texts[1]);
    testodelta_run_free(other);
    free(padded);
}

/* What names an encoding counts only at the start of a file. */
static bool can_be_padded(const char *bytes, size_t size)
{
    return size > 1 && size < WINDOW_SIZE && (*bytes == '<' || *bytes == '{' || *bytes == '[') &&
           bytes[1] && !memmem(bytes, size, "encoding", strlen("encoding"));
}

/* Forcing each format of a syntax layer takes the input past recognition. */
static void force_each(const char *const *formats, bool pads, const char *bytes, size_t size)
{
    for (; *formats; formats++) {
        testodelta_run *run = read_as(*formats, bytes, size);

        if (run && pads)
            check_across_window(run, *formats, bytes, size);
        exercise_and_free(run);
    }
}

static void fuzz_json(const char *bytes, size_t size)
{
    static const char *const formats[] = {"allure",
                                          "jest",
                                          "playwright",
                                          "mocha",
                                          "rspec",
                                          "gtest",
                                          "meson",
                                          "cucumber-messages",
                                          "ctrf",
                                          "cucumber",
                                          "k6-summary",
                                          "k6-json",
                                          "locust-json",
                                          "gatling",
                                          "vegeta",
                                          "artillery",
                                          "autocannon",
                                          "test-summary",
                                          "oha",
                                          "load-summary",
                                          "jmeter-statistics",
                                          NULL};

    force_each(formats, can_be_padded(bytes, size), bytes, size);
}

static void fuzz_xml(const char *bytes, size_t size)
{
    static const char *const formats[] = {"junit", "robot",  "check",      "trx", "nunit",
                                          "xunit", "testng", "jmeter-xml", NULL};

    force_each(formats, can_be_padded(bytes, size), bytes, size);
}

static void fuzz_csv(const char *bytes, size_t size)
{
    static const char *const formats[] = {
        "k6-csv",          "jmeter-csv",        "locust-csv", "locust-history",
        "locust-failures", "locust-exceptions", "hey",        NULL};

    force_each(formats, false, bytes, size);
}

static void fuzz_lines(const char *bytes, size_t size)
{
    static const char *const formats[] = {"tap", "automake", "gotest", "gatling-log",
                                          "wrk", "ab",       NULL};

    force_each(formats, false, bytes, size);
}

static void fuzz_recognition(const char *bytes, size_t size)
{
    exercise_and_free(read_as(NULL, bytes, size));
}

/* Going on past damage reaches the entries behind it. */
static void fuzz_archives(const char *bytes, size_t size)
{
    testodelta_options *options = fuzz_options();
    testodelta_error *error = NULL;
    testodelta_status status;
    testodelta_run *run;

    testodelta_options_set_flag(options, TESTODELTA_OPTION_SKIP_UNREADABLE, size % 4, NULL);
    status = testodelta_run_read_memory(bytes, size, options, &run, &error);
    /* A header may ask libarchive for any amount of memory. */
    if (status == TESTODELTA_ERR_OUT_OF_MEMORY)
        testodelta_error_free(error);
    else
        settle(status, run, error);
    exercise_and_free(run);
    testodelta_options_free(options);
}

static void merge_with_itself(const testodelta_run *run)
{
    testodelta_error *error = NULL;
    testodelta_builder *builder;
    testodelta_status status;
    testodelta_run *merged;

    testodelta_builder_new(testodelta_run_get_type(run), &builder, NULL);
    testodelta_builder_add_run(builder, run, NULL);
    testodelta_builder_add_run(builder, run, NULL);
    status = testodelta_builder_finish(builder, NULL, &merged, &error);
    settle(status, merged, error);
    testodelta_builder_free(builder);
    exercise_and_free(merged);
}

static void fuzz_saved(const char *bytes, size_t size)
{
    testodelta_run *run = read_as("saved", bytes, size);

    if (run)
        merge_with_itself(run);
    exercise_and_free(run);
}

static void fuzz_policies(const char *bytes, size_t size)
{
    testodelta_error *error = NULL;
    testodelta_policy *policy;
    testodelta_status status = testodelta_policy_read_memory(bytes, size, &policy, &error);

    if (settle(status, policy, error))
        exercise_policy(policy);
    testodelta_policy_free(policy);
}

/* The input stands where a time, a day or a duration can. Space after it leads to another place. */
static void fuzz_timestamps(const char *bytes, size_t size)
{
    static const char *const frames[][2] = {
        {"{\"totalRequests\":9,\"totalErrors\":0,\"createdAt\":\"", "\"}"},
        {"<testsuite timestamp='", "'><testcase name='a' time='1'/></testsuite>"},
        {"<testsuite timestamp='2026-01-01T00:00:00'><testcase name='a' time='", "'/></testsuite>"},
        {"elapsed,label,responseCode,success,timeStamp\n10,home,200,true,", "\n"},
    };
    testodelta_options *options = fuzz_options();
    const char *const *frame = frames[size % (sizeof frames / sizeof frames[0])];
    char time[80];
    char text[256];

    (void)snprintf(time, sizeof time, "%.*s", (int)size, size ? bytes : "");
    testodelta_options_set_text(options, TESTODELTA_OPTION_TODAY, time, NULL);
    testodelta_options_free(options);
    (void)snprintf(text, sizeof text, "%s%s%s", frame[0], time, frame[1]);
    fuzz_recognition(text, strlen(text));
}

const struct fuzz_target fuzz_targets[] = {
    {"json", fuzz_json},
    {"xml", fuzz_xml},
    {"csv", fuzz_csv},
    {"lines", fuzz_lines},
    {"recognition", fuzz_recognition},
    {"archives", fuzz_archives},
    {"saved", fuzz_saved},
    {"policies", fuzz_policies},
    {"timestamps", fuzz_timestamps},
    {0},
};
