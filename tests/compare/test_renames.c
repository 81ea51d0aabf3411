#include "model/runs.h"

static const char *renames(const char *baseline, const char *current)
{
    const testodelta_report *report = compare_tests(baseline, current, NULL);
    const char *all = "";

    for (size_t i = 0; i < testodelta_report_get_rename_count(report); i++) {
        const testodelta_rename *rename = testodelta_report_get_rename(report, i);

        all = joined(all,
                     formatted("%s %s %s",
                               testodelta_case_get_key(testodelta_rename_get_baseline(rename)),
                               testodelta_rename_method_name(testodelta_rename_get_method(rename)),
                               testodelta_case_get_key(testodelta_rename_get_current(rename))));
    }
    return all;
}

START_TEST(each_pair_says_how_it_was_found)
{
    assert_text(renames("P a|group=X", "P a|group=Y"), "X::a same_name Y::a");
    assert_text(
        renames("P a|history_id=1|full_name=f|group=X", "P a|history_id=2|full_name=f|group=Y"),
        "1 same_full_name 2");
    assert_text(renames("P t[E@1f3a9c20]", "P t[E@77aa01bc]"),
                "t[E@1f3a9c20] masked_name t[E@77aa01bc]");
}
END_TEST

START_TEST(a_port_or_a_time_in_a_name_may_change)
{
    static const char *const names[][2] = {
        {"gets http://localhost:4011/a", "gets http://localhost:38842/a"},
        {"listens on port 8080", "listens on port 9090"},
        {"connects[40117]", "connects[51002]"},
        {"boots in 950ms", "boots in 1.2 s"},
        {"expires 2026-03-01T02:00:00.5Z", "expires 2027-12-31T23:59:59.25Z"},
        {"runs at 09:15:00", "runs at 23:00:41"},
        {"job-1798898909483", "job-1798898911002"},
    };

    for (size_t i = 0; i < COUNT(names); i++)
        assert_text(renames(formatted("P %s", names[i][0]), formatted("P %s", names[i][1])),
                    formatted("%s masked_name %s", names[i][0], names[i][1]));
    assert_text(renames("P t:4001; P t:4002", "P t:5001; P t:5002"),
                "t:4001 masked_name t:5001 t:4002 masked_name t:5002");
}
END_TEST

START_TEST(pairs_are_sorted_by_the_current_key)
{
    assert_text(renames("P a|group=X; P b|group=X", "P a|group=Z; P b|group=Y"),
                "X::b same_name Y::b X::a same_name Z::a");
}
END_TEST

START_TEST(nothing_is_guessed)
{
    assert_text(renames("P a|group=X; P a|group=Z", "P a|group=Y"), "");
    assert_text(renames("P a|group=X", "P a|group=Y; P a|group=Z"), "");
    assert_text(renames("P adds_item", "P adds_items"), "");
    assert_text(renames("P t[1]", "P t[2]"), "");
    assert_text(renames("P t[1024]", "P t[4096]"), "");
    assert_text(renames("P t[10000]", "P t[20000]"), "");
    assert_text(renames("P a|group=X; P a|group=Y", "P a|group=Y; P a|group=Y"), "");
    assert_text(renames("P t[0x0000ff00]", "P t[0x000000ff]"), "");
    assert_text(renames("P t[E@1f3a9c20]|group=X", "P t[E@77aa01bc]|group=Y"), "");
    assert_text(renames("P a|history_id=1", "P a|history_id=2"), "");
}
END_TEST

START_TEST(a_pair_stays_added_and_removed_but_the_gate_sees_one_test)
{
    const testodelta_options *follow = with_policy("{'follow_renames': true}");
    const testodelta_report *report = compare_tests("F a|group=X", "F a|group=Y", NULL);
    const testodelta_case_diff *diff = testodelta_report_get_case_diff(report);

    assert_judged(report, "pass");
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_ADDED), 1);
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_REMOVED), 1);
    assert_judged(compare_tests("F a|group=X", "F a|group=Y|message=new", follow),
                  "inconclusive new_cause");
    assert_judged(compare_tests("P a|group=X", "F a|group=Y", follow), "fail newly_failing");
}
END_TEST

SUITE("renames", each_pair_says_how_it_was_found, pairs_are_sorted_by_the_current_key,
      a_port_or_a_time_in_a_name_may_change, nothing_is_guessed,
      a_pair_stays_added_and_removed_but_the_gate_sees_one_test)
