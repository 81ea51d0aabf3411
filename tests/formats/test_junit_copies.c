#include <string.h>

#include "results.h"

/* Files that one run of a tool wrote. */
static const struct {
    const char *own;
    const char *copy;
    int only_in_copy; /* hooks that it names otherwise, and the points of a TAP program */
    bool has_same_keys;
} pairs[] = {
    {"jest/jest.json", "junit/beside-jest.xml", 1, true},
    {"jest/vitest.json", "junit/beside-vitest.xml", 2, false},
    {"playwright/results.json", "junit/beside-playwright.xml", 0, true},
    {"mocha/results.json", "junit/beside-mocha.xml", 0, false},
    {"rspec/results.json", "junit/beside-rspec.xml", 0, true},
    {"gtest/results.json", "junit/beside-gtest.xml", 0, true},
    {"meson/1.12.json", "junit/beside-meson.xml", 2, true},
    {"cucumber-messages/js.ndjson", "junit/beside-cucumber.xml", 0, false},
    {"cucumber-messages/js.ndjson", "cucumber/beside-messages.json", 0, true},
    {"robot/output.xml", "junit/beside-robot.xml", 0, true},
};

static bool has_key(const testodelta_run *run, const char *key)
{
    const testodelta_case *test;

    for (size_t i = 0; (test = testodelta_run_get_case(run, i)); i++)
        if (strcmp(testodelta_case_get_key(test), key) == 0)
            return true;
    return false;
}

START_TEST(a_run_that_was_written_twice_counts_once)
{
    for (size_t i = 0; i < COUNT(pairs); i++) {
        double want = metric(fixture(pairs[i].own), "total_tests") + pairs[i].only_in_copy;
        const testodelta_run *both;

        write_file(formatted("%zu/own", i), read_file(fixture_path(pairs[i].own), NULL));
        write_file(formatted("%zu/copy", i), read_file(fixture_path(pairs[i].copy), NULL));
        both = read_path(scratch_path(formatted("%zu", i)), NULL);
        ck_assert_msg(metric(both, "total_tests") == want, "%s: %s", pairs[i].copy, outcomes(both));
    }
}
END_TEST

START_TEST(either_file_can_be_the_baseline_of_the_other)
{
    for (size_t i = 0; i < COUNT(pairs); i++) {
        const testodelta_run *own = fixture(pairs[i].own);
        const testodelta_run *copy = fixture(pairs[i].copy);
        const testodelta_case *test;

        for (size_t j = 0; pairs[i].has_same_keys && (test = testodelta_run_get_case(own, j)); j++)
            if (testodelta_case_get_status(test) == TESTODELTA_CASE_PASSED)
                ck_assert_msg(has_key(copy, testodelta_case_get_key(test)), "%s lacks %s",
                              pairs[i].copy, testodelta_case_get_key(test));
    }
}
END_TEST

START_TEST(a_failed_set_up_in_vitest_is_cut_short_and_a_tear_down_is_not)
{
    const char *start = "<testsuite name='a.js'><testcase name='x > shelf > stacks'>";
    const char *end = "</testcase><testcase name='shelf'><failure/></testcase></testsuite>";

    assert_cut_short(read_text(formatted("%s<skipped/>%s", start, end), NULL));
    assert_hides_nothing(read_text(formatted("%s%s", start, end), NULL));
}
END_TEST

SUITE("junit_copies", a_run_that_was_written_twice_counts_once,
      either_file_can_be_the_baseline_of_the_other,
      a_failed_set_up_in_vitest_is_cut_short_and_a_tear_down_is_not)
