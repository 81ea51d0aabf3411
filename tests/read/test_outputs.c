/* No output may replace an input or another output. */
#include <unistd.h>

#include "support/inputs.h"

/* "" if they are accepted. Paths that start with a letter are in the scratch folder. */
static const char *objection(const char *output, const char *other_output, const char *input)
{
    const char *paths[] = {output, other_output, input};
    testodelta_error *error = NULL;
    const char *message;

    for (size_t i = 0; i < COUNT(paths); i++)
        if (paths[i] && paths[i][0] >= 'a')
            paths[i] = scratch_path(paths[i]);
    if (testodelta_check_outputs(paths, 2, paths + 2, 1, &error) == TESTODELTA_OK)
        return "";
    message = formatted("%s", testodelta_error_get_message(error));
    testodelta_error_free(error);
    return message;
}

START_TEST(an_input_is_known_under_any_name)
{
    const char *path = write_file("in/policy.json", "{}");

    ck_assert(symlink(path, scratch_path("soft")) == 0 && link(path, scratch_path("hard")) == 0);
    assert_contains(objection("in/../in/policy.json", NULL, "in/policy.json"), "replace the input");
    assert_contains(objection("soft", NULL, "in/policy.json"), "replace the input");
    assert_contains(objection(NULL, "in/policy.json", "hard"), "replace the input");
    ck_assert_str_eq(objection("in/new.json", NULL, "in/policy.json"), "");
    ck_assert_str_eq(objection("soft", NULL, "absent"), "");
}
END_TEST

START_TEST(a_result_in_an_input_folder_is_an_input)
{
    write_file("run/api/junit.xml", junit_of("a"));
    assert_contains(objection("run/api/junit.xml", NULL, "run"), "a result file in");
    write_file("elsewhere.xml", junit_of("b"));
    ck_assert_str_eq(objection("elsewhere.xml", NULL, "run"), "");
    ck_assert_int_eq(symlink("../elsewhere.xml", scratch_path("run/link.xml")), 0);
    assert_contains(objection("elsewhere.xml", NULL, "run"), "a result file in");
}
END_TEST

START_TEST(reports_can_be_written_among_the_results_again_and_again)
{
    static const char *const names[] = {"run/report.html", "run/report.json", "run/report.xml"};
    static const testodelta_output outputs[] = {TESTODELTA_OUTPUT_HTML, TESTODELTA_OUTPUT_JSON,
                                                TESTODELTA_OUTPUT_JUNIT};
    const testodelta_run *run = read_path(write_file("run/junit.xml", junit_of("a")), NULL);

    for (size_t i = 0; i < COUNT(names); i++) {
        ck_assert_str_eq(objection(names[i], NULL, "run"), "");
        write_file(names[i], render(compare(run, run, NULL), outputs[i], NULL));
        ck_assert_str_eq(objection(names[i], NULL, "run"), "");
    }
}
END_TEST

START_TEST(outputs_must_differ_even_before_they_exist)
{
    write_file("out/old.txt", "");
    assert_contains(objection("out/new.txt", "out/./new.txt", NULL), "replace the output");
    assert_contains(objection("out/old.txt", "out/../out/old.txt", NULL), "replace the output");
    ck_assert_str_eq(objection("out/new.txt", "new.txt", NULL), "");
    ck_assert_str_eq(objection("/dev/null", "/dev/null", "/dev/null"), "");
    ck_assert_str_eq(objection("/dev/stdout", "/dev/stderr", NULL), "");
    ck_assert_str_eq(objection("-", "-", "-"), "");
    ck_assert_int_eq(testodelta_check_outputs(NULL, 1, NULL, 0, NULL),
                     TESTODELTA_ERR_INVALID_ARGUMENT);
}
END_TEST

SUITE("outputs", an_input_is_known_under_any_name, a_result_in_an_input_folder_is_an_input,
      reports_can_be_written_among_the_results_again_and_again,
      outputs_must_differ_even_before_they_exist)
