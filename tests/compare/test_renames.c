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
    assert_text(renames("P t[0x0000ff00]", "P t[0x000000ff]"), "");
    assert_text(renames("P t[E@1f3a9c20]|group=X", "P t[E@77aa01bc]|group=Y"), "");
    assert_text(renames("P a|history_id=1", "P a|history_id=2"), "");
}
END_TEST

START_TEST(a_pair_stays_added_and_removed_and_only_a_policy_makes_it_one_test)
{
    const testodelta_options *follow = with_policy("{'follow_renames': true}");
    const testodelta_report *report = compare_tests("F a|group=X", "F a|group=Y", follow);
    const testodelta_case_diff *diff = testodelta_report_get_case_diff(report);

    assert_judged(report, "pass");
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_ADDED), 1);
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_REMOVED), 1);
    assert_judged(compare_tests("F a|group=X", "F a|group=Y", NULL), "fail newly_failing");
    assert_judged(compare_tests("P a|group=X", "F a|group=Y", follow), "fail newly_failing");
}
END_TEST

SUITE("renames", each_pair_says_how_it_was_found, pairs_are_sorted_by_the_current_key,
      nothing_is_guessed, a_pair_stays_added_and_removed_and_only_a_policy_makes_it_one_test)
