/* What the Check programs share. Like them, it uses only the public interface. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <check.h>
#include <math.h>
#include <testodelta.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Ends each test file, and lists its tests. */
#define SUITE(name, ...)                                                                           \
    Suite *make_suite(void)                                                                        \
    {                                                                                              \
        const TTest *const tests[] = {__VA_ARGS__, NULL};                                          \
                                                                                                   \
        return suite_of(name, tests);                                                              \
    }

Suite *make_suite(void);
Suite *suite_of(const char *name, const TTest *const *tests);

#define assert_ok(call) ck_assert_str_eq(testodelta_status_name(call), "ok")
#define assert_near(got, want) ck_assert_double_eq_tol(got, want, 1e-9 * (1 + fabs((double)(want))))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

/*
 * Everything below fails the test if it goes wrong, and what it returns is freed when the test
 * ends. keep_until_end does the same for anything else.
 */
void *keep_until_end(void *object, void (*release)(void *object));
void release_kept(void);

char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Lets JSON be written in C with ' for each ". */
char *json(const char *text);

/* Under tests/data. */
const char *data_path(const char *relative);
/* Under a folder that is empty when the test starts. Folders on the way are made. */
const char *scratch_path(const char *relative);
const char *write_bytes(const char *relative, const void *bytes, size_t size);
const char *write_file(const char *relative, const char *text);
/* `size` may be NULL. */
char *read_file(const char *path, size_t *size);

testodelta_options *new_options(void);
testodelta_options *options_with_flag(testodelta_option flag);
testodelta_options *options_with_text(testodelta_option option, const char *value);
testodelta_options *options_with_number(testodelta_option option, uint64_t value);

const testodelta_run *read_text(const char *text, const testodelta_options *options);
const testodelta_run *read_path(const char *path, const testodelta_options *options);
/* Reading must fail with `status`. They return the message. */
const char *refuse_text(const char *text, const testodelta_options *options,
                        testodelta_status status);
const char *refuse_path(const char *path, const testodelta_options *options,
                        testodelta_status status);
const testodelta_report *compare(const testodelta_run *baseline, const testodelta_run *current,
                                 const testodelta_options *options);
const char *render(const testodelta_report *report, testodelta_output output,
                   const testodelta_options *options);

/* NAN if the run lacks it. */
double metric(const testodelta_run *run, const char *name);
/* The first of that name. */
const testodelta_case *case_named(const testodelta_run *run, const char *name);
/* As "adds=passed clears=failed", in the run's order. */
const char *outcomes(const testodelta_run *run);
/* As "fail newly_failing lost_shard": the verdict, then the rule of each finding. */
const char *judgement(const testodelta_report *report);

/* A seeded generator that gives the same numbers everywhere: from 0 to below `limit`. */
uint64_t random_below(uint64_t *state, uint64_t limit);

#endif
