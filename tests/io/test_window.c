/* Wherever the edge of the window falls in a file, the result is the same. */
#include "support/inputs.h"

/* Filler goes between the two parts, and so slides the second across the edge. */
static const struct {
    const char *before;
    const char *filler;
    const char *after;
    const char *outcomes;
} files[] = {
    {"<testsuite>", " ",
     "<testcase name='é€😀&amp;&#x1F600;&#27;' time='1.25'><failure><![CDATA[a]]\033[0mb\r\nc]]>"
     "</failure></testcase><!-- c --></testsuite>\r\n<?xml version='1.0'?>"
     "<testsuite><testcase name='\xFF\xF0\x9F'/></testsuite>",
     "é€😀&😀␛=failed \uFFFD\uFFFD\uFFFD=passed"},
    {"", " ", "<?xml version='1.0' encoding='UTF-8'?><testsuite><testcase name='a'/></testsuite>",
     "a=passed"},
    {"", " ",
     "{\"uuid\":\"u\",\"historyId\":\"h\",\"name\":\"é😀\\ud83d\\ude00\\\"\",\"status\":\"failed\","
     "\"steps\":[{\"x\":[true,false,null,-1.5e+3]}],\"start\":1700000000000,\"stop\":"
     "1700000000125}",
     "é😀😀\"=failed"},
    {"{\"results\":{\"tool\":{\"name\":\"t\"},\"summary\":{},\"tests\":[", " ",
     "{\"name\":\"a\\tb\",\"status\":\"passed\",\"duration\":12345} , {\"name\":\"c\",\"status\":"
     "\"failed\"}],\"e\\u0078tra\":{\"a\":[[1234567,{}],\"]\"]}},\"n\":1234567}",
     "a\tb=passed c=failed"},
    {"{\"total_tests\":10,\"passed\":", " ", "1234567,\"failed\":1.25e2,\"run_id\":\"é\"}", ""},
    {"TAP version 13\r\n# ", "x", "\r\nok 1 - é😀\r\nnot ok 2 - b\r\nok 3 - c\r1..3\r\n",
     "é😀=passed b=failed c=passed"},
    {"timeStamp,note,elapsed,label,responseCode,success\r\n1700000000000,", "x",
     ",10,a,200,true\r\n1700000000100,,12345,\"é,\"\"b\"\"\r\nc\",500,false\r\n", ""},
};

static const char *with_filler(int file, size_t count)
{
    return formatted("%s%s%s", files[file].before, repeated(files[file].filler, count),
                     files[file].after);
}

static void slide_across_edge(int file, size_t edge)
{
    const testodelta_run *run = read_text(with_filler(file, 1), NULL);
    const char *expected = saved_form(run);

    ck_assert_str_eq(outcomes(run), files[file].outcomes);
    for (size_t offset = 0; offset <= strlen(files[file].after) + 1; offset++) {
        size_t count = edge - strlen(files[file].before) - offset;

        ck_assert_str_eq(saved_form(read_text(with_filler(file, count), NULL)), expected);
    }
}

START_TEST(every_token_can_straddle_the_first_edge)
{
    for (int file = 0; file < (int)COUNT(files); file++)
        slide_across_edge(file, WINDOW_SIZE);
}
END_TEST

START_TEST(and_the_second)
{
    for (int file = 0; file < (int)COUNT(files); file++)
        slide_across_edge(file, 2 * WINDOW_SIZE);
}
END_TEST

START_TEST(a_name_of_many_windows_is_kept_whole)
{
    const char *name = repeated("né😀", WINDOW_SIZE);
    const char *const texts[] = {junit_of(name), allure_of(name, "passed"),
                                 formatted("1..1\nok 1 - %s\n", name)};

    for (size_t i = 0; i < COUNT(texts); i++)
        ck_assert(case_named(read_text(texts[i], NULL), name));
}
END_TEST

START_TEST(a_file_that_is_cut_at_the_edge_is_truncated)
{
    const char *const texts[] = {
        formatted("<testsuite>%s</testsuite>", repeated("<testcase name='a'/>", WINDOW_SIZE / 10)),
        json(formatted("{'total_tests':1,'x':[%s1]}", repeated("12345,", WINDOW_SIZE / 3))),
    };

    for (size_t i = 0; i < COUNT(texts); i++)
        for (size_t size = WINDOW_SIZE - 12; size < WINDOW_SIZE + 12; size++)
            assert_contains(
                refuse_text(formatted("%.*s", (int)size, texts[i]), NULL, TESTODELTA_ERR_MALFORMED),
                "truncated");
}
END_TEST

START_TEST(positions_count_what_the_window_has_left_behind)
{
    const char *lines = repeated("\n", 3 * WINDOW_SIZE);
    const char *spaces = repeated(" ", 3 * WINDOW_SIZE);
    const char *line = formatted("memory:%zu:3: ", 3 * WINDOW_SIZE + 1);

    assert_contains(
        refuse_text(json(formatted("{'passed':1,%s  x}", lines)), NULL, TESTODELTA_ERR_MALFORMED),
        line);
    assert_contains(
        refuse_text(formatted("<testsuite>%s</a>", lines), NULL, TESTODELTA_ERR_MALFORMED), line);
    assert_contains(
        refuse_text(json(formatted("{'passed':1,\n%sx}", spaces)), NULL, TESTODELTA_ERR_MALFORMED),
        formatted("memory:2:%zu: ", 3 * WINDOW_SIZE + 1));
    assert_contains(warnings_of(read_text(formatted("<testsuite>%s\xFF</testsuite>", lines), NULL)),
                    formatted("memory:%zu: ", 3 * WINDOW_SIZE + 1));
}
END_TEST

SUITE("window", every_token_can_straddle_the_first_edge, and_the_second,
      a_name_of_many_windows_is_kept_whole, a_file_that_is_cut_at_the_edge_is_truncated,
      positions_count_what_the_window_has_left_behind)
