/* Which runs a history holds, and in which order. */
#include "history/histories.h"

static void save(const char *name, const char *description)
{
    saved_as(formatted("history/%s.json", name), test_run(description));
}

static testodelta_options *with_folder(void)
{
    testodelta_history *history = new_history(NULL);

    assert_ok(testodelta_history_add_path(history, scratch_path("history/"), NULL, NULL));
    return with_history(history);
}

static const char *folder_timeline(void)
{
    return timeline(compare_tests("id=B; S b", "id=C; S c", with_folder()));
}

START_TEST(a_folder_is_ordered_by_creation_then_start_then_name)
{
    assert_text(folder_timeline(), "B C");
    save("run10", "P x");
    save("run9", "P y");
    assert_text(folder_timeline(), "run9.json run10.json B C");
    save("a", "created_at=2027-03-01; P a|start_ms=1700000000000");
    save("b", "P a|start_ms=1800000000000");
    save("c", "id=first; created_at=2026-03-01; P a");
    assert_text(folder_timeline(),
                "run9.json run10.json first 2027-01-15T08:00:00Z 2027-03-01 B C");
}
END_TEST

START_TEST(added_runs_keep_their_order_and_are_labelled_by_distance)
{
    testodelta_history *history = new_history(NULL);

    add_run(history, test_run("id=late; created_at=2026-03-02; P a"));
    add_run(history, test_run("id=early; created_at=2026-03-01; P a"));
    add_run(history, test_run("P b"));
    assert_text(timeline(compare_tests("P c", "P d", with_history(history))),
                "late early 2 runs ago the baseline the current run");
}
END_TEST

START_TEST(the_window_holds_the_latest_runs_with_the_baseline_among_them)
{
    testodelta_history *narrow =
        new_history(options_with_number(TESTODELTA_OPTION_HISTORY_WINDOW, 3));

    for (int day = 1; day <= 30; day++)
        save(formatted("%d", day * 7 % 31), formatted("id=d%d; created_at=2026-03-%02d", day, day));
    assert_ok(testodelta_history_add_path(narrow, scratch_path("history"), NULL, NULL));
    ck_assert_uint_eq(testodelta_history_get_run_count(narrow), 3);
    assert_text(timeline(compare_tests("id=B", "id=C", with_history(narrow))), "d29 d30 B C");
    assert_text(timeline(compare_tests("id=d29", "id=d30", with_history(narrow))),
                "d27 d28 d29 d30");
    ck_assert_uint_eq(testodelta_report_get_timeline_count(compare_tests("", "", with_folder())),
                      21);
}
END_TEST

#define LAST_RUN "P a|message=timeout|duration_ms=7"

/* A test that is flaky for one cause. */
static void save_flaky_runs(void)
{
    for (int i = 0; i < 8; i++)
        save(formatted("run%d", i),
             formatted("%c a|message=timeout|duration_ms=%d", "FP"[i % 2], i));
}

static void assert_not_excused(const char *current)
{
    const testodelta_report *report = compare_tests(LAST_RUN, current, with_folder());

    assert_judged(report, "fail newly_failing");
    ck_assert_uint_eq(testodelta_report_get_timeline_count(report), 9);
}

START_TEST(copies_of_the_two_runs_are_left_out_wherever_they_are)
{
    save_flaky_runs();
    save("baseline", LAST_RUN);
    save("current", "F a|message=crash");
    assert_not_excused("F a|message=crash");
}
END_TEST

START_TEST(a_shard_of_the_current_run_is_known_by_its_id)
{
    save_flaky_runs();
    save("shard", "id=now; F a|message=crash");
    assert_not_excused("id=now; F a|message=crash; P b");
}
END_TEST

START_TEST(a_copy_of_one_failure_makes_no_test_flaky)
{
    for (int i = 0; i < 4; i++)
        save(formatted("run%d", i), formatted("%c a|message=boom|duration_ms=%d", "PPFP"[i], i));
    save("old-baseline", "F a|message=boom|duration_ms=2");
    assert_judged(compare_tests("P a", "F a|message=boom", with_folder()), "fail newly_failing");
}
END_TEST

START_TEST(runs_that_are_alike_count_once_unless_they_have_ids)
{
    for (int i = 0; i < 6; i++)
        save(formatted("run%d", i), i % 2 ? "P a" : "F a|message=timeout");
    assert_judged(compare_tests("P a", "F a|message=timeout", with_folder()), "fail newly_failing");
    for (int i = 0; i < 6; i++)
        save(formatted("run%d", i), formatted("id=%d; %c a|message=timeout", i, "FP"[i % 2]));
    assert_judged(compare_tests("P a", "F a|message=timeout", with_folder()), "pass");
}
END_TEST

START_TEST(of_runs_with_one_id_the_latest_counts)
{
    save("1", "id=twice; F a|message=boom");
    save("2", "id=between; P a");
    save("3", "id=twice; F a|message=boom; P b");
    assert_text(folder_timeline(), "between twice B C");
}
END_TEST

static void save_numbered_runs(int count)
{
    for (int i = 1; i <= count; i++)
        save(formatted("%d", i), formatted("id=%d; P a|start_ms=%d000000000", i, 1700 + i));
}

static void damage(const char *name, const char *contents)
{
    write_file(formatted("history/%s.json", name), contents);
}

static const char *const damages[] = {"{\"@testodelta\":{\"version\":1,\"type\":\"test\"},\"id", "",
                                      "\x01\x02"};

START_TEST(damage_outside_the_window_does_not_matter)
{
    save_numbered_runs(30);
    for (size_t i = 0; i < COUNT(damages); i++)
        damage(formatted("%zu", i + 2), damages[i]);
    assert_judged(compare_tests("P a", "P a", with_folder()), "pass");
}
END_TEST

START_TEST(damage_inside_the_window_is_never_silent)
{
    save_numbered_runs(30);
    for (size_t i = 0; i < COUNT(damages); i++) {
        testodelta_options *lenient = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);
        testodelta_history *history = new_history(NULL);

        damage("25", damages[i]);
        assert_status(testodelta_history_add_path(history, scratch_path("history"), NULL, NULL),
                      "malformed");
        assert_ok(testodelta_history_add_path(history, scratch_path("history"), lenient, NULL));
        assert_judged(compare_tests("P a", "P a", with_history(history)),
                      "inconclusive unreadable_file");
    }
}
END_TEST

START_TEST(damage_that_its_name_does_not_place_counts_as_inside)
{
    save_numbered_runs(30);
    save("0", "id=latest; created_at=2030-01-01; P a");
    damage("2", damages[0]);
    assert_status(
        testodelta_history_add_path(new_history(NULL), scratch_path("history"), NULL, NULL),
        "malformed");
}
END_TEST

START_TEST(a_folder_of_result_files_is_one_run_whose_damage_counts_too)
{
    testodelta_history *history = new_history(NULL);

    write_file("history/TEST-a.xml", "");
    write_file("history/TEST-b.xml", "<testsuite><testcase name='b'/></testsuite>");
    write_file("history/TEST-c.xml", "<testsuite><testcase name='c'/></testsuite>");
    assert_status(testodelta_history_add_path(history, scratch_path("history"), NULL, NULL),
                  "malformed");
    assert_ok(testodelta_history_add_path(history, scratch_path("history"),
                                          options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE),
                                          NULL));
    ck_assert_uint_eq(testodelta_history_get_run_count(history), 1);
    assert_judged(compare_tests("P a", "P a", with_history(history)),
                  "inconclusive unreadable_file");
}
END_TEST

START_TEST(an_id_may_come_again_at_another_time_in_a_test_run_only)
{
    testodelta_history *tests = new_history(NULL);
    testodelta_history *loads = new_history(NULL);

    for (int day = 1; day <= 4; day++) {
        add_run(tests, test_run(formatted("id=1; created_at=2026-03-0%d", day / 2 + 1)));
        add_run(loads, load_run(formatted("id=1; created_at=2026-03-0%d", day / 2 + 1)));
    }
    ck_assert_uint_eq(testodelta_history_get_run_count(tests), 3);
    ck_assert_uint_eq(testodelta_history_get_run_count(loads), 1);
}
END_TEST

START_TEST(a_file_that_is_given_twice_counts_once)
{
    const char *path = saved_as("run.json", test_run("P a"));
    testodelta_history *history = new_history(NULL);

    assert_ok(testodelta_history_add_path(history, path, NULL, NULL));
    assert_ok(testodelta_history_add_path(history, path, NULL, NULL));
    ck_assert_uint_eq(testodelta_history_get_run_count(history), 1);
}
END_TEST

START_TEST(a_run_of_another_type_kind_or_profile_is_refused)
{
    testodelta_history *tests = new_history(NULL);
    testodelta_history *loads = new_history(NULL);

    add_run(tests, test_run("test_kind=unit"));
    add_run(loads, load_run("profile=1"));
    assert_status(testodelta_history_add_run(tests, load_run(""), NULL), "run_type_mismatch");
    assert_status(testodelta_history_add_run(tests, test_run("test_kind=ui"), NULL),
                  "test_kind_mismatch");
    assert_status(testodelta_history_add_run(loads, load_run("profile=2"), NULL),
                  "profile_mismatch");
    assert_text(refusal_of(test_run(""), test_run("test_kind=ui"), with_history(tests)),
                "test_kind_mismatch");
    assert_text(refusal_of(load_run("profile=2"), load_run(""), with_history(loads)),
                "profile_mismatch");
}
END_TEST

START_TEST(a_folder_with_a_fault_adds_nothing)
{
    testodelta_history *history = new_history(NULL);
    testodelta_error *error = NULL;

    add_run(history, test_run("test_kind=unit"));
    save_flaky_runs();
    save("run9", "test_kind=ui");
    assert_status(testodelta_history_add_path(history, scratch_path("history"), NULL, &error),
                  "test_kind_mismatch");
    assert_contains(testodelta_error_get_message(kept_error(error)), "run9.json");
    ck_assert_uint_eq(testodelta_history_get_run_count(history), 1);
}
END_TEST

SUITE("history", a_folder_is_ordered_by_creation_then_start_then_name,
      added_runs_keep_their_order_and_are_labelled_by_distance,
      the_window_holds_the_latest_runs_with_the_baseline_among_them,
      copies_of_the_two_runs_are_left_out_wherever_they_are,
      a_shard_of_the_current_run_is_known_by_its_id, a_copy_of_one_failure_makes_no_test_flaky,
      runs_that_are_alike_count_once_unless_they_have_ids, of_runs_with_one_id_the_latest_counts,
      a_folder_of_result_files_is_one_run_whose_damage_counts_too,
      damage_outside_the_window_does_not_matter, damage_inside_the_window_is_never_silent,
      damage_that_its_name_does_not_place_counts_as_inside,
      an_id_may_come_again_at_another_time_in_a_test_run_only,
      a_file_that_is_given_twice_counts_once, a_run_of_another_type_kind_or_profile_is_refused,
      a_folder_with_a_fault_adds_nothing)
