/* No output may hold what a CI runner obeys, and escapes must keep the value. */
#include <regex.h>

#include "render/runs.h"

static const char hostile[] = "::stop-commands::a ##vso[task.complete] ###[error] ##TeamCity[x]";

static void assert_harmless(const char *output, const char *pattern)
{
    regex_t commands;
    regmatch_t match;
    int result;

    ck_assert_int_eq(regcomp(&commands, pattern, REG_EXTENDED | REG_NEWLINE), 0);
    result = regexec(&commands, output, 1, &match, 0);
    regfree(&commands);
    ck_assert_msg(result == REG_NOMATCH, "found \"%.40s\"", output + match.rm_so);
}

#define BRACKETS "##[a-zA-Z]*\\["
#define ANY_COMMAND BRACKETS "|^( |\u00A0|\u3000|\033\\[[0-9]*m)*::"

static const testodelta_run *hostile_run(testodelta_case_status status)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);
    const char *lines =
        formatted("%s\n  %s\n\u3000%s\n%s", hostile, hostile, hostile, repeated("wrap ::x ", 40));

    assert_ok(testodelta_builder_set_property(builder, TESTODELTA_PROPERTY_ID, hostile, NULL));
    assert_ok(testodelta_builder_add_case(builder, NULL, hostile, status, NULL));
    assert_ok(testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_MESSAGE, lines, NULL));
    locate(builder, hostile, 1, formatted("a\nb\n%s", lines));
    return finish(builder);
}

START_TEST(no_report_commands_a_runner)
{
    const testodelta_report *report = compare(hostile_run(PASSED), hostile_run(FAILED), NULL);
    const testodelta_options *options = options_with_flag(TESTODELTA_OPTION_COLOR);

    for (testodelta_output output = 0; testodelta_output_name(output); output++) {
        if (!testodelta_output_is_for_reports(output))
            continue;
        assert_contains(render(report, output, options), "task.complete");
        assert_harmless(render(report, output, options),
                        output == TESTODELTA_OUTPUT_GITHUB ? BRACKETS "|^::stop" : ANY_COMMAND);
    }
}
END_TEST

START_TEST(a_saved_run_keeps_its_values)
{
    const char *saved = show(hostile_run(FAILED), TESTODELTA_OUTPUT_SAVED);

    assert_harmless(saved, ANY_COMMAND);
    ck_assert_ptr_nonnull(case_named(read_text(saved, NULL), hostile));
}
END_TEST

START_TEST(a_long_output_is_harmless_throughout)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);
    const testodelta_report *report;

    for (size_t i = 0; i < 3000; i++)
        add(builder, formatted("%s%zu", repeated("##[", i % 20), i), FAILED, "##vso[a]");
    report = compare(run_of_one("a", PASSED, NULL), finish(builder), NULL);
    assert_harmless(render(report, TESTODELTA_OUTPUT_JSON, NULL), BRACKETS);
    assert_harmless(render(report, TESTODELTA_OUTPUT_HTML, NULL), BRACKETS);
}
END_TEST

START_TEST(other_text_is_left_alone)
{
    static const char message[] = "a::b #[test] ## [x] ##1[y] ##";

    assert_contains(show(run_of_one("a", FAILED, message), TESTODELTA_OUTPUT_TEXT), message);
}
END_TEST

START_TEST(junit_output_attaches_no_file)
{
    const char *xml = render(compare(run_of_one("a", PASSED, NULL),
                                     run_of_one("[[ATTACHMENT|/etc/passwd]]", FAILED, NULL), NULL),
                             TESTODELTA_OUTPUT_JUNIT, NULL);
    const char *output = strstr(xml, "<system-out>");

    assert_contains(formatted("%.*s", (int)(strstr(xml, "</system-out>") - output), output),
                    "[ [ATTACHMENT|");
}
END_TEST

SUITE("ci commands", no_report_commands_a_runner, a_saved_run_keeps_its_values,
      a_long_output_is_harmless_throughout, other_text_is_left_alone, junit_output_attaches_no_file)
