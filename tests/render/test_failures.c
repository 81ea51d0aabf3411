/* What takes a reader from a red report to the failing line. */
#include "render/runs.h"

static const testodelta_report *failure_at(const char *file, const char *message,
                                           const char *detail, const testodelta_options *options)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);

    add(builder, "pays", FAILED, message);
    locate(builder, file, 12, detail);
    return compare(run_of_one("pays", PASSED, NULL), finish(builder), options);
}

START_TEST(every_format_has_the_location_and_the_detail)
{
    static const char *const expected[][3] = {
        [TESTODELTA_OUTPUT_TEXT] = {"shop::pays", "at src/pay.c:12\n", "\u2502     total < 1\n"},
        [TESTODELTA_OUTPUT_JSON] =
            {"\"shop::pays\"",
             "\"source_file\": \"src/pay.c\", \"source_line\": 12, \"owners\": []",
             "\"detail\": \"in pay():\\n"},
        [TESTODELTA_OUTPUT_MARKDOWN] =
            {"`shop::pays`", "`src/pay.c:12`",
             "<summary>Detail</summary>\n\n        in pay():\n            total < 1\n"},
        [TESTODELTA_OUTPUT_HTML] =
            {">shop::pays<", ">src/pay.c:12<",
             "<summary>Detail</summary><pre>in pay():&#10;    total &lt; 1</pre>"},
        [TESTODELTA_OUTPUT_JUNIT] = {"classname=\"shop\" name=\"pays\"",
                                     "file=\"src/pay.c\" line=\"12\"", "boom\nin pay():&#10;"},
        [TESTODELTA_OUTPUT_GITHUB] = {
            "title=Newly failing%3A shop%3A%3Apays::", "::error file=src/pay.c,line=12,",
            "::boom%0A%0Ain pay():%0A"}};
    const testodelta_report *report =
        failure_at("src/pay.c", "boom", "\nin pay():\n    total < 1\n\n", NULL);

    for (testodelta_output output = 0; output < COUNT(expected); output++)
        for (size_t i = 0; i < 3 && expected[output][i]; i++)
            assert_contains(render(report, output, NULL), expected[output][i]);
}
END_TEST

START_TEST(a_location_in_the_repository_is_a_link)
{
    const testodelta_options *options = options_with_text(
        TESTODELTA_OPTION_SOURCE_URL, "https://example.com/a b/{file}?x&y#L{line}");
    const testodelta_report *report = failure_at("src/(a) #1.c", "boom", NULL, NULL);

    assert_contains(render(report, TESTODELTA_OUTPUT_MARKDOWN, options),
                    "[`src/(a) #1.c:12`](https://example.com/a%20b/src/%28a%29%20%231.c?x&y#L12)");
    assert_contains(render(report, TESTODELTA_OUTPUT_HTML, options),
                    "%231.c?x&amp;y#L12\">src/(a) #1.c:12</a>");
    assert_lacks(
        render(failure_at("/opt/pay.c", "boom", NULL, NULL), TESTODELTA_OUTPUT_HTML, options),
        "href");
    assert_lacks(
        render(failure_at("a/../../../b", "boom", NULL, NULL), TESTODELTA_OUTPUT_HTML, options),
        "href");
}
END_TEST

START_TEST(a_long_detail_keeps_both_ends)
{
    const char *text = words_of(
        failure_at("a.c", "boom", formatted("first\n%slast", repeated("frame\n", 50)), NULL));

    assert_contains(text, "\u2502 first \u2502 frame");
    assert_contains(text, "\u2502 \u2026 36 more lines \u2026");
    assert_contains(text, "\u2502 frame \u2502 last");
    ck_assert_uint_eq(count_of(text, "frame"), 14);
}
END_TEST

START_TEST(a_detail_that_repeats_the_message_is_not_shown)
{
    assert_lacks(
        render(failure_at("a.c", "boom", "a.c:12\nboom", NULL), TESTODELTA_OUTPUT_MARKDOWN, NULL),
        "Detail");
}
END_TEST

START_TEST(a_key_that_hides_the_name_is_shown_beside_it)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);
    const testodelta_report *report;

    add(builder, "pays", FAILED, "boom");
    assert_ok(testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_HISTORY_ID, "9f8e", NULL));
    report = compare(run_of_one("other", PASSED, NULL), finish(builder), NULL);
    assert_contains(words_of(report), "pays shop new \u2192 failed key 9f8e");
    assert_contains(render(report, TESTODELTA_OUTPUT_MARKDOWN, NULL), "key `9f8e`");
    assert_contains(render(report, TESTODELTA_OUTPUT_HTML, NULL), "key <code>9f8e</code>");
    assert_contains(render(report, TESTODELTA_OUTPUT_GITHUB, NULL), "%0Akey 9f8e");
}
END_TEST

START_TEST(owners_are_quoted_and_not_mentioned)
{
    const testodelta_options *options = options_with_text(
        TESTODELTA_OPTION_CODEOWNERS, write_file("CODEOWNERS", "src/ @shop/pay @shop/qa\n"));
    const testodelta_report *report = failure_at("src/pay.c", "boom", NULL, options);

    assert_contains(render(report, TESTODELTA_OUTPUT_MARKDOWN, NULL),
                    "- **1 test** `@shop/pay @shop/qa`\n  - `shop::pays`\n");
    assert_contains(render(report, TESTODELTA_OUTPUT_JSON, NULL),
                    "\"owners\": [\"@shop/pay\", \"@shop/qa\"]");
    assert_contains(words_of(failure_at("b.c", "boom", NULL, options)),
                    "1 test no owner shop::pays");
}
END_TEST

START_TEST(a_line_to_paste_is_whole_or_left_out)
{
    const char *name = repeated("long name ", 120);
    const testodelta_report *report =
        compare(junit_run(formatted("<testcase name='%s.'/><testcase name='b'/>", name)),
                junit_run("<testcase name='b'><failure/></testcase>"), NULL);
    const char *line = formatted("removed_tests\": [\"%s.\"]", name);

    assert_contains(render(report, TESTODELTA_OUTPUT_TEXT, NULL), line);
    assert_contains(render(report, TESTODELTA_OUTPUT_MARKDOWN, NULL),
                    formatted("\n\n      \"%s\n", line));
    assert_contains(render(report, TESTODELTA_OUTPUT_GITHUB, NULL), line);
    assert_contains(render(report, TESTODELTA_OUTPUT_HTML, NULL),
                    formatted("%s.&quot;]</pre>", name));
    assert_contains(render(report, TESTODELTA_OUTPUT_JUNIT, NULL),
                    formatted("%s.&quot;]</error>", name));
    assert_contains(render(report, TESTODELTA_OUTPUT_MARKDOWN,
                           options_with_number(TESTODELTA_OPTION_MAX_MARKDOWN_BYTES, 4096)),
                    "# Too long");
}
END_TEST

START_TEST(the_rerun_command_follows_the_failures)
{
    const testodelta_report *report =
        compare(junit_run(""),
                read_text("{\"Action\":\"run\",\"Package\":\"shop\",\"Test\":\"TestPay\"}\n"
                          "{\"Action\":\"fail\",\"Package\":\"shop\",\"Test\":\"TestPay\"}\n"
                          "{\"Action\":\"fail\",\"Package\":\"shop\"}\n",
                          NULL),
                NULL);
    const char *command = testodelta_report_get_rerun(report, 0);

    assert_contains(render(report, TESTODELTA_OUTPUT_TEXT, NULL),
                    formatted("To run them again:\n    %s\n", command));
    assert_contains(render(report, TESTODELTA_OUTPUT_MARKDOWN, NULL),
                    formatted("again:\n\n    %s\n", command));
    assert_contains(render(report, TESTODELTA_OUTPUT_HTML, NULL), formatted(">%s</pre>", command));
}
END_TEST

START_TEST(a_subtest_speaks_for_its_parent)
{
    assert_contains(words_of(compare(junit_run(""),
                                     read_path(data_path("tests/gotest/panic.json"), NULL), NULL)),
                    "2 tests kiln_test.go:6: too cold: 900");
}
END_TEST

START_TEST(annotations_cover_each_cause_within_the_limit)
{
    const char *text = render(many_failures(300, 6), TESTODELTA_OUTPUT_GITHUB, NULL);

    ck_assert_uint_eq(count_of(text, "::error "), 10);
    ck_assert_uint_eq(count_of(text, "\n"), 10);
    assert_contains(text, "no table xaf");
    assert_contains(text, "title=testodelta FAIL::300 tests: 300 newly failing%0A");
    assert_contains(text, "only 9 of 300 tests");
}
END_TEST

START_TEST(an_annotation_is_escaped_and_bounded)
{
    const char *line = repeated("x", 900);
    const char *text =
        render(failure_at("a,b:c%.c", "50%\r\nmore", repeated(formatted("%s\n", line), 8), NULL),
               TESTODELTA_OUTPUT_GITHUB, NULL);

    assert_contains(text, "file=a%2Cb%3Ac%25.c,line=12,");
    assert_contains(text, "::50%25%0Amore%0A");
    ck_assert_uint_lt(strcspn(text, "\n"), 4096 + 200);
    assert_contains(
        render(failure_at("/opt/a.c", "boom", NULL, NULL), TESTODELTA_OUTPUT_GITHUB, NULL),
        "::error title=Newly failing%3A shop%3A%3Apays::boom%0Aat /opt/a.c:12\n");
}
END_TEST

START_TEST(a_pass_is_a_notice)
{
    ck_assert_str_eq(render(compare(run_of_many(2, PASSED, 1), run_of_many(2, PASSED, 1), NULL),
                            TESTODELTA_OUTPUT_GITHUB, NULL),
                     "::notice title=testodelta PASS::2 tests: none failing%0A"
                     "No exit status was given.\n");
    ck_assert_str_eq(render(compare(run_of_many(2, PASSED, 1), run_of_many(2, PASSED, 1),
                                    options_with_number(TESTODELTA_OPTION_EXIT_STATUS, 0)),
                            TESTODELTA_OUTPUT_GITHUB, NULL),
                     "::notice title=testodelta PASS::2 tests: none failing\n");
}
END_TEST

START_TEST(another_cause_is_located_too)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);
    const testodelta_report *report;

    add(builder, "pays", FAILED, "no card");
    locate(builder, "pay.c", 7, NULL);
    report = compare(run_of_one("pays", FAILED, "timed out"), finish(builder), NULL);
    assert_contains(words_of(report), "shop::pays failed at pay.c:7 now no card was timed out");
    assert_contains(render(report, TESTODELTA_OUTPUT_GITHUB, NULL),
                    "::error file=pay.c,line=7,title=Failing for another cause");
    assert_contains(render(report, TESTODELTA_OUTPUT_JSON, NULL),
                    json("{'key': 'shop::pays', 'source_file': 'pay.c', 'source_line': 7"));
}
END_TEST

START_TEST(a_pass_on_retry_quotes_what_failed)
{
    assert_contains(
        words_of(compare(
            junit_run("<testcase name='a'/>"),
            junit_run("<testcase name='a'><flakyFailure message='timed out'/></testcase>"), NULL)),
        "Passed on retry (1) a 2 attempts was timed out");
}
END_TEST

START_TEST(a_warning_is_an_annotation)
{
    assert_contains(render(compare(junit_run("<testcase name='a'/>"),
                                   junit_run("<testcase name='a'/><testcase name='\xff'/>"), NULL),
                           TESTODELTA_OUTPUT_GITHUB, NULL),
                    "\n::warning title=testodelta::");
}
END_TEST

SUITE("failures", another_cause_is_located_too, a_pass_on_retry_quotes_what_failed,
      a_warning_is_an_annotation, a_subtest_speaks_for_its_parent,
      every_format_has_the_location_and_the_detail, a_location_in_the_repository_is_a_link,
      a_long_detail_keeps_both_ends, a_detail_that_repeats_the_message_is_not_shown,
      a_key_that_hides_the_name_is_shown_beside_it, owners_are_quoted_and_not_mentioned,
      a_line_to_paste_is_whole_or_left_out, the_rerun_command_follows_the_failures,
      annotations_cover_each_cause_within_the_limit, an_annotation_is_escaped_and_bounded,
      a_pass_is_a_notice)
