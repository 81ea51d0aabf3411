#include "model/runs.h"

static testodelta_builder *merging(const testodelta_run *first, const testodelta_run *second)
{
    testodelta_builder *builder = new_builder(testodelta_run_get_type(first));

    assert_ok(testodelta_builder_add_run(builder, first, NULL));
    testodelta_builder_add_run(builder, second, NULL);
    return builder;
}

static void assert_merged_property(const char *a, const char *b, testodelta_property property,
                                   const char *want)
{
    assert_text(
        testodelta_run_get_property(finished(merging(load_run(a), load_run(b)), NULL), property),
        want);
    assert_text(
        testodelta_run_get_property(finished(merging(load_run(b), load_run(a)), NULL), property),
        want);
}

static const char *refusal_to_merge(const testodelta_run *first, const testodelta_run *second)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    assert_status(testodelta_builder_finish(merging(first, second), NULL, &run, &error),
                  "cannot_merge");
    return testodelta_error_get_message(kept_error(error));
}

START_TEST(shards_add_up_and_keep_their_namesakes)
{
    const testodelta_run *run =
        finished(merging(test_run("F a|stage=api|start_ms=1800000000000; size=3"),
                         test_run("P a|stage=api|start_ms=1800000000400; P b|stage=ui; size=3")),
                 NULL);

    assert_text(outcomes(run), "a=failed a=passed b=passed");
    assert_near(metric(run, "wall_duration_ms"), 400);
    assert_near(metric(run, "size"), 3);
    assert_near(value_in(testodelta_stage_get_metrics(testodelta_run_get_stage(run, 0)), "failed"),
                1);
}
END_TEST

START_TEST(a_merged_run_outlives_its_parts)
{
    testodelta_builder *builder = described(TESTODELTA_RUN_TEST, "P first");
    testodelta_run *part;

    assert_ok(
        testodelta_builder_finish(described(TESTODELTA_RUN_TEST, "F second"), NULL, &part, NULL));
    assert_ok(testodelta_builder_add_run(builder, part, NULL));
    testodelta_run_free(part);
    assert_text(outcomes(finished(builder, NULL)), "first=passed second=failed");
}
END_TEST

START_TEST(properties_merge_alike_in_either_order)
{
    assert_merged_property("id=1", "id=1", TESTODELTA_PROPERTY_ID, "1");
    assert_merged_property("id=1", "", TESTODELTA_PROPERTY_ID, "1");
    assert_merged_property("id=1", "id=2", TESTODELTA_PROPERTY_ID, NULL);
    assert_merged_property("own_verdict=PASS", "own_verdict=FAIL", TESTODELTA_PROPERTY_OWN_VERDICT,
                           "FAIL");
    assert_merged_property("created_at=2026-03-01T02:00Z", "created_at=2026-03-01T03:00+02:00",
                           TESTODELTA_PROPERTY_CREATED_AT, "2026-03-01T03:00+02:00");
}
END_TEST

static const testodelta_run *run_with_framework(const char *framework)
{
    testodelta_builder *builder = described(TESTODELTA_RUN_TEST, "P a|stage=api");

    assert_ok(testodelta_builder_set_stage_framework(builder, "api", framework, NULL));
    return finished(builder, NULL);
}

START_TEST(a_stage_has_the_same_framework_in_either_order)
{
    const testodelta_run *shards[] = {run_with_framework("jest"), run_with_framework("pytest")};

    for (size_t i = 0; i < COUNT(shards); i++) {
        const testodelta_run *run = finished(merging(shards[i], shards[1 - i]), NULL);

        assert_text(testodelta_stage_get_framework(testodelta_run_get_stage(run, 0)), "jest");
    }
}
END_TEST

START_TEST(what_does_not_add_up_is_refused)
{
    assert_contains(refusal_to_merge(test_run("P a"), load_run("")), "a load run cannot");
    assert_contains(refusal_to_merge(test_run("P a"), test_run("passed=1")), "stated totals");
    assert_contains(refusal_to_merge(test_run("api:passed=1"), test_run("P a")), "stated totals");
    assert_contains(refusal_to_merge(load_run("latency_p50=1"), load_run("latency_p50=3")),
                    "stated totals");
    assert_contains(refusal_to_merge(test_run("test_kind=a"), test_run("test_kind=b")),
                    "test_kind");
    assert_contains(refusal_to_merge(load_run("profile=a"), load_run("profile=b")), "profile");
    assert_contains(refusal_to_merge(test_run("size=1"), test_run("size=2")), "different values");
    assert_contains(refusal_to_merge(test_run("api:size=1"), test_run("api:size=2")),
                    "different values");
}
END_TEST

static const char *warnings_of(const testodelta_run *run)
{
    const char *all = "";

    for (size_t i = 0; i < testodelta_run_get_warning_count(run); i++)
        all = joined(all, testodelta_run_get_warning(run, i));
    return all;
}

START_TEST(warnings_are_capped_and_read_back_the_same)
{
    const testodelta_run *run;

    for (int i = 0; i < 25; i++) {
        write_file(formatted("run/TEST-cut%d.xml", i), "<testsuite><testcase");
        write_file(formatted("run/TEST-odd%d.xml", i),
                   "<testsuite><testcase name='\xFF'/></testsuite>");
    }
    run = read_path(scratch_path("run"), options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE));
    ck_assert_uint_eq(testodelta_run_get_warning_count(run), 40);
    assert_contains(warnings_of(run), "11 more warnings were left out");
    assert_text(warnings_of(saved_copy(run)), warnings_of(run));
    ck_assert_uint_eq(testodelta_run_get_source_count(run), 1);
    assert_text(testodelta_run_get_source_format(run, 0), "junit");
    ck_assert_uint_eq(testodelta_run_get_source_file_count(run, 0), 25);
}
END_TEST

SUITE("merge", shards_add_up_and_keep_their_namesakes, a_merged_run_outlives_its_parts,
      properties_merge_alike_in_either_order, a_stage_has_the_same_framework_in_either_order,
      what_does_not_add_up_is_refused, warnings_are_capped_and_read_back_the_same)
