#include "model/runs.h"

static const testodelta_report *failing_with(const char *first, const char *second)
{
    return compare_tests(
        "", formatted("F first_test|message=%s; B second_test|message=%s", first, second), NULL);
}

START_TEST(messages_that_differ_by_chance_have_one_cause)
{
    static const char *const cases[][3] = {
        {"took 1.25 s", "took 300 s", "took <n> s"},
        {"got -1", "got 7", "got <n>"},
        {"refused by 10.0.0.12:5432", "refused by 127.0.0.1:80", "refused by <n>"},
        {"on 2026-03-01T02:00:00Z", "on 2027-12-31T23:59:59.5Z", "on <n>Z"},
        {"<Cart at 0x7f10aa20>", "<Cart at 0xdeadbeef>", "<Cart <n>>"},
        {"Euro@1f3a9c20", "Euro@abcdef", "Euro@<n>"},
        {"no 123e4567-e89b-12d3-a456-426614174000", "no aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee",
         "no <n>"},
        {"commit 9fceb02", "commit x7k2p9q1", "commit <n>"},
        {"open '/tmp/abc/x.db'", "open '/var/folders/zz/y'", "open '<path>'"},
        {"C:\\Temp\\abc gone", "C:\\TEMP\\xyz gone", "C:<path> gone"},
        {"first_test timed out", "second_test timed out", "<test> timed out"},
        {"boom\n  at A.run(A.java:1)", "boom\n\n  File \"b.py\", line 2", "boom"},
    };

    for (size_t i = 0; i < COUNT(cases); i++) {
        const testodelta_cause *cause =
            testodelta_report_get_cause(failing_with(cases[i][0], cases[i][1]), 0);

        assert_text(testodelta_cause_get_pattern(cause), cases[i][2]);
        ck_assert_uint_eq(testodelta_cause_get_change_count(cause), 2);
    }
}
END_TEST

START_TEST(other_differences_are_other_causes)
{
    const char *filler = repeated("word ", 300);
    const char *const cases[][2] = {
        {"expected red", "expected green"},
        {"open /etc/a", "open /etc/b"},
        {"boom", ""},
        {"Error\nat least one row is missing", "Error\nat most one row is allowed"},
        {"Error\nwaiting for the cart\u2026", "Error\nwaiting for the bank\u2026"},
        {formatted("Error\ntimeout %s", filler), formatted("Error\nnull pointer %s", filler)},
    };

    for (size_t i = 0; i < COUNT(cases); i++)
        ck_assert_uint_eq(testodelta_report_get_cause_count(failing_with(cases[i][0], cases[i][1])),
                          2);
}
END_TEST

START_TEST(where_a_long_message_was_cut_does_not_matter)
{
    const char *filler = repeated("word ", 300);

    ck_assert_uint_eq(testodelta_report_get_cause_count(failing_with(
                          formatted("port 1 %s", filler), formatted("port 1234 %s", filler))),
                      1);
}
END_TEST

START_TEST(the_largest_group_of_newly_failing_tests_comes_first)
{
    const testodelta_report *report =
        compare_tests("F old|message=down", "F a; 400F t|message=down; F old|message=down", NULL);
    const testodelta_cause *largest = testodelta_report_get_cause(report, 0);

    ck_assert_uint_eq(testodelta_report_get_cause_count(report), 2);
    ck_assert_uint_eq(testodelta_cause_get_change_count(largest), 400);
    assert_text(testodelta_change_get_key(testodelta_cause_get_change(largest, 2)), "t10");
    assert_text(testodelta_cause_get_pattern(testodelta_report_get_cause(report, 1)), NULL);
}
END_TEST

SUITE("causes", messages_that_differ_by_chance_have_one_cause, other_differences_are_other_causes,
      where_a_long_message_was_cut_does_not_matter,
      the_largest_group_of_newly_failing_tests_comes_first)
