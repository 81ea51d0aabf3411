#include "model/runs.h"

static const char *key_of(const char *description)
{
    return testodelta_case_get_key(testodelta_run_get_case(test_run(description), 0));
}

START_TEST(a_case_keeps_every_field)
{
    const testodelta_case *test = case_named(
        test_run(
            "P adds|group=Cart|stage=unit|file=cart.xml|suite=outer|message=slow|"
            "full_name=shop.Cart.adds|duration_ms=1.5|start_ms=1800000000000|attempts=3|flaky=1"),
        "adds");
    double value;

    assert_text(testodelta_case_get_group(test), "Cart");
    assert_text(testodelta_case_get_stage(test), "unit");
    assert_text(testodelta_case_get_file(test), "cart.xml");
    assert_text(testodelta_case_get_suite(test), "outer");
    assert_text(testodelta_case_get_message(test), "slow");
    assert_text(testodelta_case_get_full_name(test), "shop.Cart.adds");
    ck_assert_int_eq(testodelta_case_get_status(test), TESTODELTA_CASE_PASSED);
    ck_assert(testodelta_case_get_duration_ms(test, &value) && value == 1.5);
    ck_assert(testodelta_case_get_start_ms(test, &value) && value == 1.8e12);
    ck_assert_uint_eq(testodelta_case_get_attempts(test), 3);
    ck_assert(testodelta_case_is_flaky(test));
}
END_TEST

START_TEST(fields_do_not_carry_over_to_the_next_case)
{
    const testodelta_case *test = case_named(
        test_run("P a|group=g|stage=s|message=m|uuid=u|duration_ms=1|attempts=2|flaky=1; P b"),
        "b");

    assert_text(testodelta_case_get_key(test), "b");
    assert_text(testodelta_case_get_group(test), NULL);
    assert_text(testodelta_case_get_stage(test), NULL);
    assert_text(testodelta_case_get_message(test), NULL);
    ck_assert(!testodelta_case_get_duration_ms(test, NULL));
    ck_assert(!testodelta_case_get_start_ms(test, NULL));
    ck_assert(!testodelta_case_is_flaky(test));
    ck_assert_uint_eq(testodelta_case_get_attempts(test), 1);
}
END_TEST

START_TEST(the_key_is_the_first_id_that_is_not_blank)
{
    assert_text(key_of("P a|history_id=h|full_name=f|uuid=u"), "h");
    assert_text(key_of("P a|history_id= |full_name=f|uuid=u"), "f");
    assert_text(key_of("P a|full_name=\t|uuid=u"), "u");
    assert_text(key_of("P a|group=g"), "g::a");
    assert_text(key_of("P a|group=a"), "a");
    assert_text(key_of("P a|name=b"), "b");
}
END_TEST

START_TEST(only_a_test_that_passed_is_flaky)
{
    ck_assert(!testodelta_case_is_flaky(case_named(test_run("F a|flaky=1"), "a")));
}
END_TEST

START_TEST(repeats_stay_apart_unless_declared_to_be_retries)
{
    const char *twice = "F a|stage=x; P a|stage=x; F a|stage=y; P b; B b";
    const testodelta_run *folded = finished(described(TESTODELTA_RUN_TEST, twice),
                                            options_with_flag(TESTODELTA_OPTION_RETRIES));

    assert_text(outcomes(test_run(twice)), "a=failed a=passed a=failed b=passed b=broken");
    assert_text(outcomes(folded), "a=passed a=failed b=broken");
    ck_assert(testodelta_case_is_flaky(case_named(folded, "a")));
    ck_assert(!testodelta_case_is_flaky(case_named(folded, "b")));
    ck_assert_uint_eq(testodelta_case_get_attempts(case_named(folded, "a")), 2);
    assert_near(metric(folded, "total_tests"), 3);
}
END_TEST

static const char *retried(const char *description)
{
    return outcomes(finished(described(TESTODELTA_RUN_TEST, description),
                             options_with_flag(TESTODELTA_OPTION_RETRIES)));
}

START_TEST(retries_go_by_time_then_by_file_and_in_doubt_the_worst_wins)
{
    assert_text(retried("F a|start_ms=1800000000002; P a|start_ms=1800000000001"), "a=failed");
    assert_text(retried("F a|file=try10.xml; P a|file=try9.xml"), "a=failed");
    assert_text(retried("F a|file=junit-retry.xml; P a|file=junit.xml"), "a=failed");
    assert_text(retried("F a; P a|start_ms=1800000000001"), "a=failed");
}
END_TEST

static const char *attempts(const char *first, const char *second)
{
    write_file("a-result.json", json(formatted("{'name': 't', 'uuid': '1', %s}", first)));
    write_file("b-result.json", json(formatted("{'name': 't', 'uuid': '2', %s}", second)));
    return outcomes(read_path(scratch_path(""), NULL));
}

START_TEST(attempts_in_files_of_their_own_fold_alike_in_either_order)
{
#define AT(ms) "'historyId': 'h', 'start': 180000000000" #ms ", 'stop': 1800000000009, "
    static const char *const cases[][3] = {
        {AT(1) "'status': 'failed'", AT(2) "'status': 'passed'", "t=passed"},
        {AT(1) "'status': 'failed'", AT(1) "'status': 'passed'", "t=failed"},
        {AT(1) "'status': 'failed'", AT(1) "'status': 'failed'", "t=failed"},
        {"'historyId': 'h', 'status': 'failed'", AT(2) "'status': 'passed'", "t=failed"},
        {AT(1) "'status': 'failed', 'labels': [{'name': 'host', 'value': 'mac'}]",
         AT(2) "'status': 'passed'", "t=passed t=failed"},
        {"'fullName': 'f', 'status': 'failed'", "'fullName': 'f', 'status': 'passed'",
         "t=passed t=failed"},
    };

    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_text(attempts(cases[i][0], cases[i][1]), cases[i][2]);
        assert_text(attempts(cases[i][1], cases[i][0]), cases[i][2]);
    }
}
END_TEST

/* The builder has just refused a call, and must go on refusing. */
static void assert_spoilt(testodelta_builder *builder, const char *complaint)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    assert_invalid(testodelta_builder_set_metric(builder, "size", 1, NULL));
    assert_invalid(testodelta_builder_finish(builder, NULL, &run, &error));
    ck_assert_ptr_null(run);
    assert_contains(testodelta_error_get_message(kept_error(error)), complaint);
}

START_TEST(a_refused_value_spoils_the_builder)
{
    static const char *const cases[][2] = {
        {"P ", "needs a name"},
        {"P a|name=", "needs a name"},
        {"P a|key=k", "cannot be set to text"},
        {"P a|status=1", "status of a case"},
        {"P a|duration_ms=-1", "duration_ms"},
        {"P a|duration_ms=nan", "duration_ms"},
        {"P a|duration_ms=1e300", "duration_ms"},
        {"P a|start_ms=inf", "start_ms"},
        {"P a|attempts=0", "attempts"},
        {"P a|attempts=1.5", "attempts"},
        {"P a|attempts=65536", "attempts"},
        {"P a|flaky=2", "flaky"},
        {"failed=-1", "is negative"},
        {"failed=nan", "not a usable number"},
        {"size=inf", "not a usable number"},
        {"=1", "has no name"},
        {":passed=1", "needs a name"},
    };

    for (size_t i = 0; i < COUNT(cases); i++)
        assert_spoilt(described(TESTODELTA_RUN_TEST, cases[i][0]), cases[i][1]);
    assert_spoilt(described(TESTODELTA_RUN_LOAD, "P a"), "only a test run");
    assert_spoilt(described(TESTODELTA_RUN_LOAD, "errorRate=1"), "cannot be stated");
}
END_TEST

START_TEST(a_call_out_of_place_spoils_the_builder)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);

    assert_invalid(testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_STAGE, "s", NULL));
    assert_spoilt(builder, "add a case before");
    builder = new_builder(TESTODELTA_RUN_TEST);
    assert_invalid(testodelta_builder_add_sample(builder, NULL, 0, 1, true, NULL));
    assert_spoilt(builder, "only a load run");
    builder = new_builder(TESTODELTA_RUN_TEST);
    assert_invalid(testodelta_builder_add_case(builder, NULL, "a", 99, NULL));
    assert_spoilt(builder, "no such case status");
    builder = new_builder(TESTODELTA_RUN_TEST);
    assert_invalid(testodelta_builder_set_property(builder, 99, "a", NULL));
    assert_spoilt(builder, "no such property");
    builder = new_builder(TESTODELTA_RUN_TEST);
    assert_invalid(testodelta_builder_add_run(builder, NULL, NULL));
    assert_spoilt(builder, "is NULL");
    builder = new_builder(TESTODELTA_RUN_LOAD);
    assert_invalid(testodelta_builder_add_sample(builder, NULL, 0, -1, true, NULL));
    assert_spoilt(builder, "latency");
    builder = new_builder(TESTODELTA_RUN_LOAD);
    assert_invalid(testodelta_builder_add_sample(builder, NULL, NAN, 1, true, NULL));
    assert_spoilt(builder, "start");
    builder = new_builder(TESTODELTA_RUN_TEST);
    finished(builder, NULL);
    assert_spoilt(builder, "finished already");
}
END_TEST

START_TEST(a_blank_property_is_absent)
{
    const testodelta_run *run = test_run("id=r1; test_kind=unit; test_kind= ");

    assert_text(testodelta_run_get_property(run, TESTODELTA_PROPERTY_ID), "r1");
    assert_text(testodelta_run_get_property(run, TESTODELTA_PROPERTY_TEST_KIND), NULL);
}
END_TEST

SUITE("builder", a_case_keeps_every_field, fields_do_not_carry_over_to_the_next_case,
      the_key_is_the_first_id_that_is_not_blank, only_a_test_that_passed_is_flaky,
      repeats_stay_apart_unless_declared_to_be_retries,
      retries_go_by_time_then_by_file_and_in_doubt_the_worst_wins,
      attempts_in_files_of_their_own_fold_alike_in_either_order, a_refused_value_spoils_the_builder,
      a_call_out_of_place_spoils_the_builder, a_blank_property_is_absent)
