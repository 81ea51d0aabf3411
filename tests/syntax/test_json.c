#include "support/inputs.h"

/* A value that is passed over while stepping, and one within a value that is taken whole. */
static const char *const frames[] = {"{'passed':1,'x':",
                                     "{'uuid':'u','historyId':'h','status':'passed','x':"};

static const char *framed(size_t frame, const char *value)
{
    return json(formatted("%s%s}", frames[frame], value));
}

static const char *malformed(const char *text)
{
    return refuse_text(json(text), NULL, TESTODELTA_ERR_MALFORMED);
}

START_TEST(all_of_json_is_accepted)
{
    static const char *const values[] = {
        "0",
        "-0.0",
        "1E+2",
        "1e999",
        "12345678901234567890123",
        "true",
        "false",
        "null",
        "''",
        "{}",
        "[]",
        "[[],{}]",
        " [ 1 ,\t{ 'a' : [ ] }\r\n] ",
        "{'':{'':0},'':1}",
        "'\\'\\\\\\/\\b\\f\\n\\r\\t\\u00e9\x7F}]'",
    };

    for (size_t frame = 0; frame < COUNT(frames); frame++)
        for (size_t i = 0; i < COUNT(values); i++)
            assert_near(metric(read_text(framed(frame, values[i]), NULL), "passed"), 1);
}
END_TEST

START_TEST(and_nothing_else)
{
    static const char *const values[] = {
        "",      "01",        "1.",      ".5",     "+1",        "1e",    "-",     "0x1",
        "NaN",   "-Infinity", "tru",     "True",   "nulll",     "1,",    "[1,]",  "[,1]",
        "[1 2]", "[1}",       "{'a':1]", "{'a'}",  "{'a':}",    "{a:1}", "{1:1}", "{'a':1,}",
        "'\\x'", "'\\u12'",   "'a\nb'",  "'\033'", "/* c */ 1", "1} {",  "1}]",
    };

    for (size_t frame = 0; frame < COUNT(frames); frame++)
        for (size_t i = 0; i < COUNT(values); i++)
            assert_contains(malformed(framed(frame, values[i])), "invalid JSON");
}
END_TEST

/* The scanner looks at many bytes at once. */
START_TEST(it_makes_no_difference_where_a_token_falls)
{
    static const char *const fillers[] = {"x", " ", "\\\\", "\\'"};

    for (size_t size = 0; size < 140; size++) {
        for (size_t i = 0; i < COUNT(fillers) * COUNT(frames); i++) {
            const char *start = formatted("[\n%s1%s,{'%s", repeated(" ", size), repeated("0", size),
                                          repeated(fillers[i / COUNT(frames)], size));
            size_t frame = i % COUNT(frames);

            assert_near(
                metric(read_text(framed(frame, formatted("%s\\'':''}]", start)), NULL), "passed"),
                1);
            assert_contains(malformed(framed(frame, formatted("%s\t':''}]", start))),
                            "control character");
            assert_contains(malformed(formatted("%s%s", frames[frame], start)), "truncated");
        }
    }
}
END_TEST

START_TEST(every_prefix_is_truncated)
{
    for (size_t frame = 0; frame < COUNT(frames); frame++) {
        const char *text = framed(frame, "[-1.5e+3,true,null,{'a\\u00e9':'\\n'}]");

        for (int size = 1; text[size]; size++)
            assert_contains(malformed(formatted("%.*s", size, text)), "the JSON is truncated");
    }
}
END_TEST

START_TEST(escapes_become_utf_8)
{
    static const char *const names[][2] = {
        {"\\u00e9\\u20AC\\ud83d\\uDE00", "é€😀"},
        {"\\'\\\\\\/\\t.", "\"\\/\t."},
        {"\\ud836\\udc00\\uD876\\uDFA0\\udbf7\\udfff.", "\U0001D800\U0002DBA0\U0010DFFF."},
        {"\\ud800\\ud836\\udc00\\\\ud836\\udc00", "\uFFFD\U0001D800\\ud836\uFFFD"},
        {"a\\u0000b", "a\uFFFDb"},
        {"a\\ud83db", "a\uFFFDb"},
        {"a\\ude00b", "a\uFFFDb"},
        {"a\\ud83d\\n\\ud83d\\u0041", "a\uFFFD\n\uFFFDA"},
        {"a\\ud83d", "a\uFFFD"},
    };

    for (size_t i = 0; i < COUNT(names); i++)
        ck_assert_str_eq(outcomes(read_text(allure_of(names[i][0], "passed"), NULL)),
                         formatted("%s=passed", names[i][1]));
}
END_TEST

START_TEST(a_member_is_found_under_an_escaped_name)
{
    assert_near(metric(read_text(json("{'passed':1,'f\\u0061iled':2}"), NULL), "failed"), 2);
    ck_assert_str_eq(
        outcomes(read_text(
            json("{'uuid':'u','historyId':'h','status':'passed','n\\u0061me':'found'}"), NULL)),
        "found=passed");
}
END_TEST

START_TEST(a_wrong_type_is_never_read_as_zero)
{
    assert_contains(malformed("{'passed':1,'failed':'2'}"), "\"failed\" must be a number");
    assert_contains(malformed("{'passed':1,'failed':[2]}"), "\"failed\" must be a number");
    assert_contains(malformed("{'passed':1,'failed':1e999}"), "\"failed\" is too large");
    ck_assert_double_nan(metric(read_text(json("{'passed':1,'failed':null}"), NULL), "failed"));
}
END_TEST

START_TEST(an_error_has_the_path_the_line_and_the_column)
{
    const char *path = write_file("run.json", json("{\r\n 'passed': 1,\r\n 'failed': oops\r\n}"));
    testodelta_error *error;
    testodelta_run *run;
    uint64_t line;

    ck_assert_int_eq(testodelta_run_read(path, NULL, &run, &error), TESTODELTA_ERR_MALFORMED);
    ck_assert_str_eq(testodelta_error_get_message(error),
                     formatted("%s:3:12: invalid JSON: expected a value", path));
    ck_assert_str_eq(testodelta_error_get_path(error), path);
    ck_assert(testodelta_error_get_line(error, &line) && line == 3);
    testodelta_error_free(error);
}
END_TEST

START_TEST(a_value_that_is_passed_over_can_exceed_the_limit_on_tokens)
{
    const char *start = "{'results':{'tool':{'name':'t'},'summary':{},'tests':[],'extra':[";
    const char *filler = repeated("{'a':[1,'two',{}]},", WINDOW_SIZE);
    const testodelta_options *small = options_with_number(TESTODELTA_OPTION_MAX_TOKEN_BYTES, 1024);

    assert_near(metric(read_text(json(formatted("%s%s0]}}", start, filler)), small), "total_tests"),
                0);
    assert_contains(malformed(formatted("%s%s0}}}", start, filler)), "invalid JSON");
}
END_TEST

SUITE("json", all_of_json_is_accepted, and_nothing_else, it_makes_no_difference_where_a_token_falls,
      every_prefix_is_truncated, escapes_become_utf_8, a_member_is_found_under_an_escaped_name,
      a_wrong_type_is_never_read_as_zero, an_error_has_the_path_the_line_and_the_column,
      a_value_that_is_passed_over_can_exceed_the_limit_on_tokens)
