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

SUITE("errors", an_error_has_the_path_and_the_line,
      the_message_is_printable_and_the_path_is_as_given,
      a_null_argument_names_the_function_and_success_leaves_the_error_alone)
