#include "model/runs.h"

#define FULL                                                                                       \
    "P "                                                                                           \
    "a|group=g|stage=s|file=f|suite=u|message=m|full_name=n|duration_ms=2|start_ms=1800000000000|" \
    "attempts=3|flaky=1"

static const testodelta_case_diff *three_changes(void)
{
    return testodelta_report_get_case_diff(
        compare_tests("P a|message=old; P b", "F a|message=new; S c", NULL));
}

START_TEST(a_run_gives_each_field_as_a_column)
{
    static const char *const texts[] = {"n", "a", "g", "s", "f", "u", "m", "n"};
    static const double numbers[] = {TESTODELTA_CASE_PASSED, 2, 1.8e12, 3, 1};
    const testodelta_run *run = test_run("F first;" FULL "; S last");
    const char *text[2];
    double number[2];

    for (unsigned i = 0; i < COUNT(texts); i++) {
        assert_ok(testodelta_run_get_text_column(run, i, 1, 2, text, NULL));
        assert_text(text[0], texts[i]);
        assert_text(text[1], i <= TESTODELTA_FIELD_NAME ? "last" : NULL);
    }
    for (unsigned i = 0; i < COUNT(numbers); i++) {
        assert_ok(
            testodelta_run_get_number_column(run, TESTODELTA_FIELD_STATUS + i, 1, 1, number, NULL));
        ck_assert_double_eq(number[0], numbers[i]);
    }
    assert_ok(testodelta_run_get_number_column(run, TESTODELTA_FIELD_START_MS, 0, 2, number, NULL));
    ck_assert(isnan(number[0]));
}
END_TEST

START_TEST(a_diff_gives_columns_of_either_side)
{
    static const char *const keys[][3] = {{"a", "b", "c"}, {"a", "b", NULL}, {"a", NULL, "c"}};
    const testodelta_case_diff *diff = three_changes();
    const char *text[3];
    double number[3];

    for (testodelta_side side = 0; side < COUNT(keys); side++) {
        assert_ok(testodelta_case_diff_get_text_column(diff, side, TESTODELTA_FIELD_KEY, 0, 3, text,
                                                       NULL));
        for (size_t i = 0; i < 3; i++)
            assert_text(text[i], keys[side][i]);
        assert_ok(testodelta_case_diff_get_text_column(diff, side, TESTODELTA_FIELD_MESSAGE, 0, 1,
                                                       text, NULL));
        assert_text(text[0], side == TESTODELTA_SIDE_BASELINE ? "old" : "new");
        assert_ok(testodelta_case_diff_get_number_column(diff, side, TESTODELTA_FIELD_KIND, 1, 2,
                                                         number, NULL));
        ck_assert(number[0] == TESTODELTA_CHANGE_REMOVED && number[1] == TESTODELTA_CHANGE_ADDED);
    }
    assert_ok(testodelta_case_diff_get_number_column(diff, TESTODELTA_SIDE_CURRENT,
                                                     TESTODELTA_FIELD_STATUS, 0, 2, number, NULL));
    ck_assert(number[0] == TESTODELTA_CASE_FAILED && isnan(number[1]));
}
END_TEST

START_TEST(a_request_out_of_range_writes_nothing)
{
    static const size_t ranges[][2] = {{0, 4}, {3, 1}, {4, 0}, {1, SIZE_MAX}, {SIZE_MAX, 2}};
    const testodelta_run *run = test_run("3P t");
    const char *text = "untouched";
    double number = 7;

    for (size_t i = 0; i < COUNT(ranges); i++) {
        assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_KEY, ranges[i][0],
                                                      ranges[i][1], &text, NULL));
        assert_invalid(testodelta_case_diff_get_number_column(
            three_changes(), 0, TESTODELTA_FIELD_KIND, ranges[i][0], ranges[i][1], &number, NULL));
    }
    assert_text(text, "untouched");
    ck_assert_double_eq(number, 7);
    assert_ok(testodelta_run_get_text_column(run, TESTODELTA_FIELD_KEY, 3, 0, NULL, NULL));
    assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_KEY, 0, 1, NULL, NULL));
}
END_TEST

START_TEST(a_column_must_exist_and_have_the_type_asked_for)
{
    const testodelta_run *run = test_run("P a");
    const char *text;
    double number;

    assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_UUID, 0, 1, &text, NULL));
    assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_STATUS, 0, 1, &text, NULL));
    assert_invalid(
        testodelta_run_get_number_column(run, TESTODELTA_FIELD_KEY, 0, 1, &number, NULL));
    assert_invalid(
        testodelta_run_get_number_column(run, TESTODELTA_FIELD_KIND, 0, 1, &number, NULL));
    assert_invalid(testodelta_case_diff_get_text_column(three_changes(), 3, TESTODELTA_FIELD_KEY, 0,
                                                        1, &text, NULL));
}
END_TEST

START_TEST(what_a_field_says_of_itself_is_what_the_calls_accept)
{
    const testodelta_run *run = test_run("P a");

    for (testodelta_field field = 0; testodelta_field_name(field); field++) {
        testodelta_value_type type = testodelta_field_get_type(field);
        testodelta_builder *builder = described(TESTODELTA_RUN_TEST, "P a");
        testodelta_status got;
        testodelta_status set;
        const char *text;
        double number;

        if (type == TESTODELTA_VALUE_TEXT || type == TESTODELTA_VALUE_LIST) {
            got = testodelta_run_get_text_column(run, field, 0, 1, &text, NULL);
            set = testodelta_builder_set_case_text(builder, field, "x", NULL);
        } else {
            got = testodelta_run_get_number_column(run, field, 0, 1, &number, NULL);
            set = testodelta_builder_set_case_number(builder, field, 1, NULL);
        }
        ck_assert_int_ne(type, TESTODELTA_VALUE_NONE);
        ck_assert(testodelta_field_is_readable(field) == (got == TESTODELTA_OK));
        ck_assert(testodelta_field_is_writable(field) == (set == TESTODELTA_OK));
    }
    ck_assert_int_eq(testodelta_field_get_type(-1U), TESTODELTA_VALUE_NONE);
}
END_TEST

/* Adds two cases from the columns of names and statuses, and from one more. */
static testodelta_status add_two(testodelta_builder *builder, testodelta_field field,
                                 const void *column, size_t size)
{
    static const double statuses[] = {TESTODELTA_CASE_PASSED, TESTODELTA_CASE_FAILED};
    const testodelta_field fields[] = {TESTODELTA_FIELD_NAME, TESTODELTA_FIELD_STATUS, field};
    const void *columns[] = {"a\0b", statuses, column};
    const size_t sizes[] = {4, sizeof statuses, size};

    return testodelta_builder_add_cases(builder, 2, 3, fields, columns, sizes, NULL);
}

START_TEST(cases_can_be_added_by_columns)
{
    static const double durations[] = {5, NAN};
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);
    const testodelta_run *run;

    assert_ok(add_two(builder, TESTODELTA_FIELD_GROUP, "g\0", 3));
    assert_ok(add_two(builder, TESTODELTA_FIELD_DURATION_MS, durations, sizeof durations));
    run = finished(builder, NULL);
    assert_text(outcomes(run), "a=passed b=failed a=passed b=failed");
    assert_text(testodelta_case_get_key(testodelta_run_get_case(run, 0)), "g::a");
    assert_text(testodelta_case_get_key(testodelta_run_get_case(run, 1)), "b");
    assert_near(metric(run, "avg_case_ms"), 5);
}
END_TEST

START_TEST(columns_that_do_not_fit_are_refused)
{
    static const double numbers[] = {1, 7.5};
    static const struct {
        testodelta_field field;
        const void *column;
        size_t size;
    } bad[] = {
        {TESTODELTA_FIELD_GROUP, "g", 2},        {TESTODELTA_FIELD_GROUP, "g\0h\0i", 5},
        {TESTODELTA_FIELD_GROUP, "g\0h\0", 5},   {TESTODELTA_FIELD_GROUP, NULL, 2},
        {TESTODELTA_FIELD_NAME, "c\0d", 4},      {TESTODELTA_FIELD_KEY, "c\0d", 4},
        {TESTODELTA_FIELD_ATTEMPTS, numbers, 8}, {TESTODELTA_FIELD_ATTEMPTS, numbers, 16},
    };
    const testodelta_field fields[] = {TESTODELTA_FIELD_NAME, TESTODELTA_FIELD_STATUS};
    const void *columns[] = {"a\0b", numbers};
    const size_t sizes[] = {4, sizeof numbers};

    for (size_t i = 0; i < COUNT(bad); i++)
        assert_invalid(
            add_two(new_builder(TESTODELTA_RUN_TEST), bad[i].field, bad[i].column, bad[i].size));
    for (size_t count = 1; count <= 2; count++)
        assert_invalid(testodelta_builder_add_cases(new_builder(TESTODELTA_RUN_TEST), 2, count,
                                                    fields, columns, sizes, NULL));
    assert_invalid(testodelta_builder_add_cases(new_builder(TESTODELTA_RUN_TEST), 2, 2, NULL, NULL,
                                                NULL, NULL));
}
END_TEST

START_TEST(a_key_finds_the_first_of_its_worst_cases)
{
    const testodelta_run *run = test_run("P a; P b; S b; F b; B b; F b");

    ck_assert_ptr_eq(testodelta_run_find_case(run, "a"), testodelta_run_get_case(run, 0));
    ck_assert_ptr_eq(testodelta_run_find_case(run, "b"), testodelta_run_get_case(run, 3));
    ck_assert(!testodelta_run_find_case(run, "c") && !testodelta_run_find_case(run, NULL));
    ck_assert(!testodelta_run_find_case(NULL, "a") && !testodelta_run_find_case(test_run(""), "a"));
}
END_TEST

SUITE("columns", what_a_field_says_of_itself_is_what_the_calls_accept,
      cases_can_be_added_by_columns, columns_that_do_not_fit_are_refused,
      a_key_finds_the_first_of_its_worst_cases, a_run_gives_each_field_as_a_column,
      a_diff_gives_columns_of_either_side, a_request_out_of_range_writes_nothing,
      a_column_must_exist_and_have_the_type_asked_for)
