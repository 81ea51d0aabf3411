#include "model/runs.h"

static const char *exit_status_of(const testodelta_run *run)
{
    return testodelta_run_get_property(run, TESTODELTA_PROPERTY_EXIT_STATUS);
}

static testodelta_options *exited(uint64_t status)
{
    return options_with_number(TESTODELTA_OPTION_EXIT_STATUS, status);
}

static const testodelta_run *relabelled(const testodelta_run *run, testodelta_side side,
                                        const testodelta_options *options)
{
    testodelta_run *copy;

    assert_ok(testodelta_run_relabel(run, side, options, &copy, NULL));
    return kept_run(copy);
}

/*
 * Shards must give the same verdict whether they are merged from files or by calls, and once saved.
 */
static void assert_shards(const char *first, const char *second, const testodelta_options *options,
                          const char *status, const char *verdict)
{
    const testodelta_run *baseline = test_run("P a; F b");
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);
    const testodelta_run *runs[4];

    saved_as("shards/1.json", test_run(first));
    saved_as("shards/2.json", test_run(second));
    testodelta_builder_add_run(builder, test_run(first), NULL);
    testodelta_builder_add_run(builder, test_run(second), NULL);
    runs[0] = finished(builder, options);
    runs[1] = read_path(scratch_path("shards"), options);
    runs[2] = saved_copy(runs[1]);
    runs[3] = relabelled(read_path(scratch_path("shards"), NULL), TESTODELTA_SIDE_CURRENT, options);
    for (size_t i = 0; i < COUNT(runs); i++) {
        assert_text(exit_status_of(runs[i]), status);
        assert_judged(compare(baseline, runs[i], NULL), verdict);
    }
}

START_TEST(each_shard_keeps_its_own_exit_status)
{
    assert_shards("P a; exit_status=0", "F b; exit_status=1", NULL, "1", "pass");
    assert_shards("P a; exit_status=139", "F b; exit_status=1", NULL, "139",
                  "inconclusive exit_status");
    assert_shards("P a; exit_status=2", "F b", NULL, "2", "inconclusive exit_status");
    assert_shards("P a; exit_status=0", "F b", NULL, NULL, "pass");
    assert_shards("P a; P b; exit_status=0", "", NULL, NULL, "pass");
}
END_TEST

START_TEST(a_status_for_the_whole_hides_none_of_a_shard)
{
    assert_shards("P a; exit_status=139", "F b; exit_status=1", exited(0), "139",
                  "inconclusive exit_status");
    assert_shards("P a; exit_status=1", "F b", exited(1), "1", "inconclusive exit_status");
    assert_shards("P a; exit_status=0", "P b; exit_status=0", exited(3), "3",
                  "inconclusive exit_status");
    assert_shards("P a", "F b; exit_status=1", exited(2), "2", "pass");
    assert_shards("P a; exit_status=0", "P b", exited(0), "0", "pass");
}
END_TEST

START_TEST(a_summary_and_a_load_run_keep_a_status)
{
    assert_text(exit_status_of(saved_copy(test_run("passed=1; failed=1; exit_status=1"))), "1");
    assert_text(exit_status_of(saved_copy(load_run("totalRequests=9; exit_status=99"))), "99");
    assert_judged(compare_tests("passed=1; failed=1", "passed=1; failed=1", exited(1)), "pass");
    assert_judged(compare_tests("passed=1; failed=0", "passed=1; failed=0", exited(1)),
                  "inconclusive exit_status");
}
END_TEST

START_TEST(a_status_is_a_whole_number)
{
    static const char *const values[] = {"-1", "1.5", "one", "4294967296"};

    for (size_t i = 0; i < COUNT(values); i++)
        assert_invalid(testodelta_builder_set_property(
            new_builder(TESTODELTA_RUN_TEST), TESTODELTA_PROPERTY_EXIT_STATUS, values[i], NULL));
}
END_TEST

START_TEST(relabelling_shares_the_cases_and_leaves_the_original_alone)
{
    testodelta_options *options = exited(0);
    const testodelta_run *baseline;
    const testodelta_run *current;
    testodelta_run *run;

    testodelta_options_set_text(options, TESTODELTA_OPTION_ID, "new", NULL);
    testodelta_options_set_text(options, TESTODELTA_OPTION_BASELINE_ID, "old", NULL);
    testodelta_options_set_metric(options, "coverage", 80, NULL);
    assert_ok(
        testodelta_builder_finish(described(TESTODELTA_RUN_TEST, "P a; id=r"), NULL, &run, NULL));
    current = relabelled(run, TESTODELTA_SIDE_CURRENT, options);
    baseline = relabelled(run, TESTODELTA_SIDE_BASELINE, options);
    ck_assert_ptr_eq(relabelled(run, TESTODELTA_SIDE_CURRENT, NULL), run);
    ck_assert_ptr_eq(testodelta_run_find_case(current, "a"), testodelta_run_get_case(run, 0));
    assert_text(testodelta_run_get_property(run, TESTODELTA_PROPERTY_ID), "r");
    ck_assert(!exit_status_of(run) && isnan(metric(run, "coverage")));
    testodelta_run_free(run);
    assert_text(testodelta_run_get_property(current, TESTODELTA_PROPERTY_ID), "new");
    assert_text(testodelta_run_get_property(baseline, TESTODELTA_PROPERTY_ID), "old");
    assert_text(exit_status_of(current), "0");
    ck_assert(metric(current, "coverage") == 80 && metric(current, "passed") == 1);
    ck_assert(!exit_status_of(baseline) && isnan(metric(baseline, "coverage")));
}
END_TEST

START_TEST(relabelling_derives_what_follows_from_a_stated_metric)
{
    testodelta_options *options = new_options();
    const testodelta_run *run = load_run("totalRequests=10");

    testodelta_options_set_metric(options, "totalErrors", 1, NULL);
    assert_near(metric(relabelled(run, TESTODELTA_SIDE_CURRENT, options), "successRate"), 90);
}
END_TEST

START_TEST(relabelling_refuses_what_it_cannot_apply)
{
    testodelta_options *options = new_options();
    testodelta_run *copy;

    testodelta_options_set_metric(options, "failed", -1, NULL);
    assert_invalid(
        testodelta_run_relabel(test_run("P a"), TESTODELTA_SIDE_CURRENT, options, &copy, NULL));
    assert_invalid(
        testodelta_run_relabel(test_run("P a"), TESTODELTA_SIDE_LATEST, NULL, &copy, NULL));
    assert_invalid(testodelta_run_relabel(NULL, TESTODELTA_SIDE_CURRENT, NULL, &copy, NULL));
    ck_assert_ptr_null(copy);
}
END_TEST

SUITE("labels", each_shard_keeps_its_own_exit_status, a_status_for_the_whole_hides_none_of_a_shard,
      a_summary_and_a_load_run_keep_a_status, a_status_is_a_whole_number,
      relabelling_shares_the_cases_and_leaves_the_original_alone,
      relabelling_derives_what_follows_from_a_stated_metric,
      relabelling_refuses_what_it_cannot_apply)
