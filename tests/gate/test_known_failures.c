#include <fnmatch.h>

#include "gate/verdicts.h"

static testodelta_options *knowing(const char *entries, const char *today)
{
    testodelta_options *options = with_policy(formatted("{'known_failures': [%s]}", entries));

    assert_ok(testodelta_options_set_text(options, TESTODELTA_OPTION_TODAY, today, NULL));
    return options;
}

START_TEST(a_known_failure_excuses_the_tests_it_names_and_nothing_else)
{
    static const char *const rows[][3] = {
        {"P pay", "F pay", "pass"},
        {"", "B a|group=Cart", "pass"},
        {"", "F a|history_id=77|full_name=pay", "pass"},
        {"", "F pay|group=Other", "fail newly_failing"},
        {"", "F pay; F payment", "fail newly_failing"},
        {"P a; P pay", "P a; U pay", "inconclusive status_unknown"},
        {"passed=1; failed=0", "F pay", "fail more_failures"},
    };

    assert_test_verdicts(
        rows, knowing("{'test': 'pay', 'reason': 'r'}, {'test': 'Cart::*', 'reason': 'r'}", NULL));
}
END_TEST

static const char *judged_on(const char *today, const char *expiry)
{
    return judgement(compare_tests(
        "P a", "F a",
        knowing(formatted("{'test': 'a', 'reason': 'r', 'expiry': '%s'}", expiry), today)));
}

START_TEST(an_entry_holds_through_its_last_day)
{
    assert_text(judged_on("2026-03-01", "2026-03-01"), "pass");
    assert_text(judged_on("2026-03-02", "2026-03-01"), "fail newly_failing");
    assert_text(judged_on(NULL, "9999-01-01"), "pass");
    assert_text(judged_on(NULL, "1960-01-01"), "fail newly_failing");
}
END_TEST

START_TEST(the_report_lists_each_entry_with_its_state_and_its_tests)
{
    static const char *const want[] = {"a* bug active a1 a2", "b old expired b", "c done unused"};
    const testodelta_report *report =
        compare_tests("F a2", "F a2|full_name=a2; F a1; P a3; F b; P c",
                      knowing("{'test': 'a*', 'reason': 'bug'}, {'test': 'b', 'reason': 'old', "
                              "'expiry': '2026-01-01'}, {'test': 'c', 'reason': 'done'}",
                              "2026-03-01"));

    ck_assert_uint_eq(testodelta_report_get_known_failure_count(report), COUNT(want));
    for (size_t i = 0; i < COUNT(want); i++) {
        const testodelta_known_failure *known = testodelta_report_get_known_failure(report, i);
        const char *got =
            formatted("%s %s %s", testodelta_known_failure_get_pattern(known),
                      testodelta_known_failure_get_reason(known),
                      testodelta_known_state_name(testodelta_known_failure_get_state(known)));

        for (size_t j = 0; j < testodelta_known_failure_get_change_count(known); j++)
            got = joined(got,
                         testodelta_change_get_key(testodelta_known_failure_get_change(known, j)));
        assert_text(got, want[i]);
        assert_text(testodelta_known_failure_get_expiry(known), i == 1 ? "2026-01-01" : NULL);
    }
    assert_text(topic(report, TESTODELTA_TOPIC_KNOWN_FAILURE), "a1");
    assert_text(topic(report, TESTODELTA_TOPIC_NEWLY_FAILING), "b");
}
END_TEST

static const char *random_word(uint64_t *state, const char *alphabet)
{
    char *word = formatted("%*s", 1 + (int)random_below(state, 7), "");

    for (size_t i = 0; word[i]; i++)
        word[i] = alphabet[random_below(state, strlen(alphabet))];
    return word;
}

START_TEST(among_many_patterns_each_matches_what_fnmatch_says)
{
    uint64_t state = 1;
    const char *entries = "{'test': '*', 'reason': 'r'}";
    const char *tests = "";
    const testodelta_report *report;

    for (size_t i = 0; i < 200; i++) {
        entries =
            formatted("%s, {'test': '%s', 'reason': 'r'}", entries, random_word(&state, "aabb*"));
        tests = formatted("%sF %s;", tests, random_word(&state, "ab"));
    }
    report = compare_tests("", tests, knowing(entries, NULL));
    for (size_t i = 0; i <= 200; i++) {
        const testodelta_known_failure *known = testodelta_report_get_known_failure(report, i);
        size_t want = 0;

        for (size_t j = 0; j < 200; j++)
            want += fnmatch(testodelta_known_failure_get_pattern(known),
                            testodelta_change_get_key(testodelta_report_get_change(
                                report, TESTODELTA_TOPIC_KNOWN_FAILURE, j)),
                            0) == 0;
        ck_assert_uint_eq(testodelta_known_failure_get_change_count(known), want);
    }
}
END_TEST

SUITE("known_failures", among_many_patterns_each_matches_what_fnmatch_says,
      a_known_failure_excuses_the_tests_it_names_and_nothing_else,
      an_entry_holds_through_its_last_day, the_report_lists_each_entry_with_its_state_and_its_tests)
