#include "inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

char *repeated(const char *part, size_t count)
{
    size_t size = strlen(part);
    char *text = keep_until_end(calloc(size * count + 1, 1), free);

    if (size == 1)
        return memset(text, part[0], count);
    for (char *at = text; count; count--)
        at = stpcpy(at, part);
    return text;
}

const char *junit_of(const char *tests)
{
    const char *cases = "";
    char *rest = formatted("%s", tests);

    for (const char *name; (name = strsep(&rest, " "));)
        cases = formatted("%s<testcase classname='c' name='%s'>%s</testcase>\n", cases,
                          name + (*name == '!'), *name == '!' ? "<failure message='no'/>" : "");
    return formatted("<testsuite name='s'>\n%s</testsuite>\n", cases);
}

const char *allure_of(const char *name, const char *status)
{
    return json(formatted("{'uuid':'u-%s','historyId':'h-%s','name':'%s','status':'%s',"
                          "'start':1700000000000,'stop':1700000000005}",
                          name, name, name, status));
}

static void release_run(void *run)
{
    testodelta_run_free(run);
}

static struct attempt attempt_of(testodelta_status status, testodelta_run **run,
                                 testodelta_error **error)
{
    struct attempt attempt = {status, *run, NULL};

    ck_assert(status == TESTODELTA_OK ? *run && !*error : !*run && *error);
    if (*run)
        keep_until_end(*run, release_run);
    else
        attempt.message = formatted("%s", testodelta_error_get_message(*error));
    testodelta_error_free(*error);
    return attempt;
}

struct attempt attempt_bytes(struct bytes bytes, const testodelta_options *options)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    return attempt_of(testodelta_run_read_memory(bytes.data, bytes.size, options, &run, &error),
                      &run, &error);
}

struct attempt attempt_paths(const char *const *paths, size_t count,
                             const testodelta_options *options)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    return attempt_of(testodelta_run_read_many(paths, NULL, count, options, &run, &error), &run,
                      &error);
}

const testodelta_run *run_of(struct attempt attempt)
{
    ck_assert_msg(attempt.run, "%s: %s", testodelta_status_name(attempt.status), attempt.message);
    return attempt.run;
}

static void release_text(void *text)
{
    testodelta_text_free(text);
}

const char *saved_form(const testodelta_run *run)
{
    char *text;

    assert_ok(testodelta_run_render(run, TESTODELTA_OUTPUT_SAVED, NULL, &text, NULL));
    return keep_until_end(text, release_text);
}

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

const char *places(const testodelta_run *run)
{
    const testodelta_case *test;
    const char *text = "";

    for (size_t i = 0; (test = testodelta_run_get_case(run, i)); i++)
        text =
            formatted("%s%s%s|%s|%s", text, i ? " " : "", or_dash(testodelta_case_get_stage(test)),
                      or_dash(testodelta_case_get_file(test)), testodelta_case_get_name(test));
    return text;
}

const char *warnings_of(const testodelta_run *run)
{
    const char *text = "";
    const char *warning;

    for (size_t i = 0; (warning = testodelta_run_get_warning(run, i)); i++)
        text = formatted("%s%s\n", text, warning);
    return text;
}

static size_t mapped_bytes(void)
{
    FILE *file = fopen("/proc/self/statm", "r");
    char pages[32];

    ck_assert(file && fgets(pages, sizeof pages, file) && fclose(file) == 0);
    return strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

void cap_resources(size_t megabytes)
{
    size_t mapped = mapped_bytes();
    bool has_shadow_memory = (uint64_t)mapped > UINT64_C(1) << 40;
    rlim_t most = mapped + (megabytes << 20);

    if (has_shadow_memory)
        return;
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){most, most}), 0);
    ck_assert_int_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60}), 0);
}
