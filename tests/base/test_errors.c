#include "model/runs.h"

static const testodelta_error *error_of(const char *path, const char *status)
{
    testodelta_error *error = NULL;
    testodelta_run *run;

    assert_status(testodelta_run_read(path, NULL, &run, &error), status);
    return kept_error(error);
}

START_TEST(an_error_has_the_path_and_the_line)
{
    const char *path = write_file("run.json", json("{'passed': 1,\n\n 'failed': []}"));
    const testodelta_error *error = error_of(path, "malformed");
    uint64_t line = 0;

    assert_text(testodelta_error_get_path(error), path);
    ck_assert(testodelta_error_get_line(error, NULL));
    ck_assert(testodelta_error_get_line(error, &line) && line == 3);
    assert_contains(testodelta_error_get_message(error), formatted("%s:3:", path));
}
END_TEST

START_TEST(the_message_is_printable_and_the_path_is_as_given)
{
    const char *path = scratch_path("a\nb\x1B\xFF");
    const testodelta_error *error = error_of(path, "not_found");

    assert_text(testodelta_error_get_path(error), path);
    ck_assert(!testodelta_error_get_line(error, NULL));
    assert_contains(testodelta_error_get_message(error), "a b\uFFFD\uFFFD: cannot ");
    assert_contains(testodelta_error_get_message(error), "No such file");
}
END_TEST

START_TEST(a_null_argument_names_the_function_and_success_leaves_the_error_alone)
{
    testodelta_error *error = NULL;

    assert_invalid(testodelta_options_new(NULL, &error));
    assert_ok(testodelta_options_set_flag(new_options(), TESTODELTA_OPTION_SUBSET, true, &error));
    assert_text(testodelta_error_get_message(kept_error(error)),
                "testodelta_options_new was given NULL");
    assert_text(testodelta_error_get_path(error), NULL);
}
END_TEST

/* The leak checker judges these two as well. */
START_TEST(many_failed_calls_share_one_error_that_is_freed_once)
{
    testodelta_builder *builder;
    testodelta_error *error = NULL;
    const testodelta_error *first;

    assert_ok(testodelta_builder_new(TESTODELTA_RUN_TEST, &builder, NULL));
    assert_invalid(
        testodelta_builder_add_case(builder, NULL, NULL, TESTODELTA_CASE_PASSED, &error));
    first = error;
    for (int i = 0; i < 3; i++)
        assert_invalid(
            testodelta_builder_add_case(builder, NULL, "a", TESTODELTA_CASE_PASSED, &error));
    testodelta_builder_free(builder);
    ck_assert_ptr_eq(error, first);
    assert_contains(testodelta_error_get_message(error), "a case needs a name");
    testodelta_error_free(error);
}
END_TEST

START_TEST(each_of_those_errors_can_also_be_freed_by_itself)
{
    testodelta_builder *builder;
    testodelta_error *errors[2];

    assert_ok(testodelta_builder_new(TESTODELTA_RUN_TEST, &builder, NULL));
    for (int i = 0; i < 3; i++) {
        assert_invalid(testodelta_builder_set_metric(builder, "", 1, &errors[0]));
        testodelta_error_free(errors[0]);
    }
    for (int i = 0; i < 2; i++)
        assert_invalid(testodelta_builder_set_metric(builder, "a", 1, &errors[i]));
    testodelta_builder_free(builder);
    for (int i = 0; i < 2; i++) {
        assert_contains(testodelta_error_get_message(errors[i]), "metric \"\"");
        testodelta_error_free(errors[i]);
    }
}
END_TEST

SUITE("errors", many_failed_calls_share_one_error_that_is_freed_once,
      each_of_those_errors_can_also_be_freed_by_itself, an_error_has_the_path_and_the_line,
      the_message_is_printable_and_the_path_is_as_given,
      a_null_argument_names_the_function_and_success_leaves_the_error_alone)
