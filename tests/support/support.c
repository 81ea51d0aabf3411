#include "support.h"

#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct kept {
    void *object;
    void (*release)(void *object);
    struct kept *next;
};

static struct kept *kept_objects;
static char *scratch_folder;

void *keep_until_end(void *object, void (*release)(void *object))
{
    struct kept *kept = malloc(sizeof *kept);

    if (!kept || !object)
        ck_abort_msg("there is nothing to keep");
    *kept = (struct kept){object, release, kept_objects};
    kept_objects = kept;
    return object;
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void release_kept(void)
{
    if (scratch_folder)
        nftw(scratch_folder, remove_one, 16, FTW_DEPTH | FTW_PHYS);
    scratch_folder = NULL;
    for (struct kept *kept; (kept = kept_objects);) {
        kept_objects = kept->next;
        kept->release(kept->object);
        free(kept);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    ck_assert_msg(text && strstr(text, part), "%s:%d: expected \"%.300s\" in \"%.3000s\"", file,
                  line, part, text ? text : "(NULL)");
}

char *formatted(const char *format, ...)
{
    va_list arguments;
    char *text;

    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    return keep_until_end(text, free);
}

char *json(const char *text)
{
    char *copy = formatted("%s", text);

    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

const char *data_path(const char *relative)
{
    return formatted("%s/%s", DATA_FOLDER, relative);
}

const char *scratch_path(const char *relative)
{
    const char *temporary = getenv("TMPDIR");
    char *path;

    if (!scratch_folder)
        scratch_folder = mkdtemp(formatted("%s/testodelta-XXXXXX", temporary ? temporary : "/tmp"));
    ck_assert_ptr_nonnull(scratch_folder);
    path = formatted("%s/%s", scratch_folder, relative);
    for (char *slash = path + strlen(scratch_folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ck_assert(mkdir(path, S_IRWXU) == 0 || errno == EEXIST);
        *slash = '/';
    }
    return path;
}

const char *write_bytes(const char *relative, const void *bytes, size_t size)
{
    const char *path = scratch_path(relative);
    FILE *file = fopen(path, "wb");

    ck_assert_msg(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
                  "cannot write %s", path);
    return path;
}

const char *write_file(const char *relative, const char *text)
{
    return write_bytes(relative, text, strlen(text));
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    char *bytes;

    ck_assert_msg(file && fstat(fileno(file), &status) == 0, "cannot open %s", path);
    bytes = keep_until_end(calloc((size_t)status.st_size + 1, 1), free);
    ck_assert(fread(bytes, 1, (size_t)status.st_size, file) == (size_t)status.st_size &&
              fclose(file) == 0);
    if (size)
        *size = (size_t)status.st_size;
    return bytes;
}

static void release_options(void *options)
{
    testodelta_options_free(options);
}

static void release_run(void *run)
{
    testodelta_run_free(run);
}

static void release_report(void *report)
{
    testodelta_report_free(report);
}

static void release_text(void *text)
{
    testodelta_text_free(text);
}

static void require_success(testodelta_status status, testodelta_error **error)
{
    ck_assert_msg(status == TESTODELTA_OK, "%s: %s", testodelta_status_name(status),
                  testodelta_error_get_message(*error));
}

testodelta_options *new_options(void)
{
    testodelta_options *options;

    assert_ok(testodelta_options_new(&options, NULL));
    return keep_until_end(options, release_options);
}

testodelta_options *options_with_flag(testodelta_option flag)
{
    testodelta_options *options = new_options();

    assert_ok(testodelta_options_set_flag(options, flag, true, NULL));
    return options;
}

testodelta_options *options_with_text(testodelta_option option, const char *value)
{
    testodelta_options *options = new_options();

    assert_ok(testodelta_options_set_text(options, option, value, NULL));
    return options;
}

testodelta_options *options_with_number(testodelta_option option, uint64_t value)
{
    testodelta_options *options = new_options();

    assert_ok(testodelta_options_set_number(options, option, value, NULL));
    return options;
}

const testodelta_run *read_text(const char *text, const testodelta_options *options)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    require_success(testodelta_run_read_memory(text, strlen(text), options, &run, &error), &error);
    return keep_until_end(run, release_run);
}

const testodelta_run *read_path(const char *path, const testodelta_options *options)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    require_success(testodelta_run_read(path, options, &run, &error), &error);
    return keep_until_end(run, release_run);
}

static const char *refusal(testodelta_status got, testodelta_status wanted, testodelta_run **run,
                           testodelta_error **error)
{
    const char *message =
        formatted("%s", *error ? testodelta_error_get_message(*error) : "no error");

    ck_assert_msg(got == wanted && !*run, "expected %s, got %s: %s", testodelta_status_name(wanted),
                  testodelta_status_name(got), message);
    testodelta_error_free(*error);
    return message;
}

const char *refuse_text(const char *text, const testodelta_options *options,
                        testodelta_status status)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    return refusal(testodelta_run_read_memory(text, strlen(text), options, &run, &error), status,
                   &run, &error);
}

const char *refuse_path(const char *path, const testodelta_options *options,
                        testodelta_status status)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    return refusal(testodelta_run_read(path, options, &run, &error), status, &run, &error);
}

const testodelta_report *compare(const testodelta_run *baseline, const testodelta_run *current,
                                 const testodelta_options *options)
{
    testodelta_error *error = NULL;
    testodelta_report *report;

    require_success(testodelta_compare(baseline, current, options, &report, &error), &error);
    return keep_until_end(report, release_report);
}

const char *render(const testodelta_report *report, testodelta_output output,
                   const testodelta_options *options)
{
    testodelta_error *error = NULL;
    char *text;

    require_success(testodelta_report_render(report, output, options, &text, &error), &error);
    return keep_until_end(text, release_text);
}

double metric(const testodelta_run *run, const char *name)
{
    double value = NAN;

    testodelta_metrics_get_value(testodelta_run_get_metrics(run), name, &value);
    return value;
}

const testodelta_case *case_named(const testodelta_run *run, const char *name)
{
    const testodelta_case *test;

    for (size_t i = 0; (test = testodelta_run_get_case(run, i)); i++)
        if (strcmp(testodelta_case_get_name(test), name) == 0)
            return test;
    ck_abort_msg("there is no case %s among: %.3000s", name, outcomes(run));
    return NULL;
}

const char *outcomes(const testodelta_run *run)
{
    const testodelta_case *test;
    const char *text = "";

    for (size_t i = 0; (test = testodelta_run_get_case(run, i)); i++)
        text = formatted("%s%s%s=%s", text, i ? " " : "", testodelta_case_get_name(test),
                         testodelta_case_status_name(testodelta_case_get_status(test)));
    return text;
}

const char *judgement(const testodelta_report *report)
{
    const char *text = testodelta_verdict_name(testodelta_report_get_verdict(report));
    const testodelta_finding *finding;

    for (size_t i = 0; (finding = testodelta_report_get_finding(report, i)); i++)
        text = formatted("%s %s", text, testodelta_rule_name(testodelta_finding_get_rule(finding)));
    return text;
}

/* A linear congruential step, of which only the better, upper bits are used. */
uint64_t random_below(uint64_t *state, uint64_t limit)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (*state >> 24) % limit;
}
