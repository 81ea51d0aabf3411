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
        {"job 3fa85f died", "job 204817 died", "job <n> died"},
        {"open '/tmp/abc/x.db'", "open '/var/folders/zz/y'", "open '<path>'"},
        {"C:\\Temp\\abc gone", "C:\\TEMP\\xyz gone", "C:<path> gone"},
        {"on Tue, 04 Aug 1999", "on Wed, 23 Oct 1990", "on <n>, <n> <n> <n>"},
        {"no tmp2eafdovt", "no tmpab_cdefg", "no <n>"},
        {"key 4Afhw-urUNLu_WpDgwkukw", "key qLmXo_aBcDeFgHiJkLmNoP", "key <n>"},
        {"got '816768a9-156...-f42d46'", "got 'abcdefab-cde...9abc'", "got '<n>'"},
        {"key euqEIbEY9/cAzWTWPjodLl/I0t", "key +bZ4cAzWTuqEIbPjodLlI0tF", "key <n>"},
        {"is <EC-ED 01-31 FE-7F>", "is <20-51 86-DB 00-00>", "is <<n>>"},
        {"on Oct  3", "on Oct 23", "on <n> <n>"},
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
        {"lint E501", "lint F401"},
        {"boom", ""},
        {"no shouldReturnAnEmptyList", "no shouldRejectAnEmptyCart"},
        {"Error\nat least one row is missing", "Error\nat most one row is allowed"},
        {"Error\nwaiting for the cart\u2026", "Error\nwaiting for the bank\u2026"},
        {formatted("Error\ntimeout %s", filler), formatted("Error\nnull pointer %s", filler)},
    };

    for (size_t i = 0; i < COUNT(cases); i++)
        ck_assert_uint_eq(testodelta_report_get_cause_count(failing_with(cases[i][0], cases[i][1])),
                          2);
}
END_TEST

static const char *judged_with(const char *before, const char *after)
{
    return judgement(compare_tests(formatted("F a|message=%s", before),
                                   formatted("F a|message=%s", after), NULL));
}

START_TEST(units_and_the_order_of_sets_do_not_make_a_new_cause)
{
    assert_text(judged_with("took 950ms", "took 1m3.5s"), "pass");
    assert_text(judged_with("timedelta(0) late", "timedelta(seconds=1, microseconds=5) late"),
                "pass");
    assert_text(judged_with("got (1)", "got (1, retries=5)"), "inconclusive new_cause");
    assert_text(judged_with("assert 0.5 > 2", "assert 1.2e-05 > 2"), "pass");
    assert_text(judged_with("lacks {'fig', 'pear'}", "lacks {'pear', 'fig'}"), "pass");
    assert_text(judged_with("Extra items:\nfig\npear", "Extra items:\npear\nfig"), "pass");
    assert_text(judged_with("lacks {'fig', 'pear'}", "lacks {'fig', 'plum'}"),
                "inconclusive new_cause");
    assert_text(judged_with("{a, b} is not {c}", "{a} is not {b, c}"), "inconclusive new_cause");
    assert_text(judged_with("want true, got false", "want false, got true"),
                "inconclusive new_cause");
}
END_TEST

/* A failed test in `go test -json`. */
static const char *go_failure(const char *test, const char *output)
{
    const char *event = formatted("{'Package':'shop','Test':'%s','Action':", test);

    return json(
        formatted("%s'run'}\n%s'output','Output':'%s'}\n%s'fail'}\n", event, event, output, event));
}

static const testodelta_report *go_report(const char *own_output, const char *known)
{
    const char *events =
        formatted("%s%s%s%s", go_failure("TestPay/card/visa", "    pay_test.go:9: declined\\n"),
                  go_failure("TestPay/card", ""), go_failure("TestPay", own_output),
                  json("{'Package':'shop','Action':'fail'}\n"));

    return compare(
        test_run(""), read_text(events, NULL),
        with_policy(formatted("{'known_failures': [{'test': '%s', 'reason': 'r'}]}", known)));
}

START_TEST(a_go_parent_that_fails_only_through_its_subtest_is_no_second_cause)
{
    const char *own = "    pay_test.go:20: till left open\\n";

    ck_assert_uint_eq(testodelta_report_get_cause_count(go_report("", "none")), 1);
    ck_assert_uint_eq(testodelta_report_get_cause_count(go_report(own, "none")), 2);
    assert_judged(go_report("", "*/visa"), "pass");
    assert_text(topic(go_report(own, "*/visa"), TESTODELTA_TOPIC_NEWLY_FAILING), "shop::TestPay");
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
      units_and_the_order_of_sets_do_not_make_a_new_cause,
      a_go_parent_that_fails_only_through_its_subtest_is_no_second_cause,
      where_a_long_message_was_cut_does_not_matter,
      the_largest_group_of_newly_failing_tests_comes_first)
