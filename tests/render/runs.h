/* Runs for the tests of the renderers, from few words. */
#ifndef RUNS_H
#define RUNS_H

#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#define PASSED TESTODELTA_CASE_PASSED
#define FAILED TESTODELTA_CASE_FAILED
#define SKIPPED TESTODELTA_CASE_SKIPPED

#define assert_lacks(text, part) ck_assert_msg(!strstr(text, part), "found \"%s\"", part)

static inline void release_run(void *run)
{
    testodelta_run_free(run);
}

static inline testodelta_builder *start(testodelta_run_type type)
{
    testodelta_builder *builder;

    assert_ok(testodelta_builder_new(type, &builder, NULL));
    return builder;
}

/* A call that fails makes `finish` fail. */
static inline void add(testodelta_builder *builder, const char *name, testodelta_case_status status,
                       const char *message)
{
    (void)testodelta_builder_add_case(builder, "shop", name, status, NULL);
    if (message)
        (void)testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_MESSAGE, message, NULL);
}

/* Says where the last case fails, and how. */
static inline void locate(testodelta_builder *builder, const char *file, double line,
                          const char *detail)
{
    (void)testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_SOURCE_FILE, file, NULL);
    (void)testodelta_builder_set_case_number(builder, TESTODELTA_FIELD_SOURCE_LINE, line, NULL);
    if (detail)
        (void)testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_DETAIL, detail, NULL);
}

static inline const testodelta_run *finish(testodelta_builder *builder)
{
    testodelta_run *run;

    assert_ok(testodelta_builder_finish(builder, NULL, &run, NULL));
    testodelta_builder_free(builder);
    return keep_until_end(run, release_run);
}

static inline const testodelta_run *run_of_one(const char *name, testodelta_case_status status,
                                               const char *message)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);

    add(builder, name, status, message);
    return finish(builder);
}

/* `count` tests. If they fail, they do so for `cause_count` causes, at most 26 * 26. */
static inline const testodelta_run *run_of_many(size_t count, testodelta_case_status status,
                                                size_t cause_count)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);

    for (size_t i = 0; i < count; i++) {
        size_t cause = i % cause_count;

        add(builder, formatted("test_%05zu", i), status,
            status == FAILED ? formatted("no table x%c%c after %zu ms", (int)('a' + cause / 26),
                                         (int)('a' + cause % 26), i)
                             : NULL);
    }
    return finish(builder);
}

static inline const testodelta_report *many_failures(size_t count, size_t cause_count)
{
    return compare(run_of_many(count, PASSED, 1), run_of_many(count, FAILED, cause_count), NULL);
}

/* From <testcase> elements, with ' for each ". */
static inline const testodelta_run *junit_run(const char *cases)
{
    return read_text(json(formatted("<testsuite>%s</testsuite>", cases)), NULL);
}

static inline const testodelta_run *summary(const char *members)
{
    return read_text(json(formatted("{%s}", members)), NULL);
}

static inline const testodelta_report *sample_report(const testodelta_options *options)
{
    return compare(read_path(data_path("sample/baseline"), NULL),
                   read_path(data_path("sample/current"), NULL), options);
}

static inline const char *show(const testodelta_run *run, testodelta_output output)
{
    char *text;

    assert_ok(testodelta_run_render(run, output, NULL, &text, NULL));
    return keep_until_end(text, free);
}

static inline char *repeated(const char *part, size_t count)
{
    size_t size = strlen(part);
    char *text = formatted("%*s", (int)(size * count), "");

    for (size_t i = 0; text[i]; i++)
        text[i] = part[i % size];
    return text;
}

/* With one space for each run of spaces and line breaks. */
static inline const char *words_in(const char *output)
{
    char *text = formatted("%s", output);
    char *end = text;

    for (const char *at = text; *at; at++)
        if (!strchr(" \n", *at))
            *end++ = *at;
        else if (end[-1] != ' ')
            *end++ = ' ';
    *end = '\0';
    return text;
}

static inline const char *words_of(const testodelta_report *report)
{
    return words_in(render(report, TESTODELTA_OUTPUT_TEXT, NULL));
}

static inline size_t count_of(const char *text, const char *part)
{
    size_t count = 0;

    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

#endif
