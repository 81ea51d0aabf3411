#include "render/runs.h"

static const char *text_of_failure(const char *name, const char *message)
{
    return render(compare(run_of_one(name, PASSED, NULL), run_of_one(name, FAILED, message), NULL),
                  TESTODELTA_OUTPUT_TEXT, NULL);
}

static const char *text_of_run(const testodelta_run *run)
{
    return show(run, TESTODELTA_OUTPUT_TEXT);
}

START_TEST(no_control_character_passes)
{
    static const char controls[] = "a\033[31mb\a\r\t\x7f\xc2\x9b\xe2\x80\xa8\xff z";
    const char *texts[] = {text_of_failure(controls, controls),
                           text_of_run(run_of_one(controls, FAILED, controls))};

    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_contains(texts[i], "a\uFFFD[31mb\uFFFD  \uFFFD\uFFFD\uFFFD\uFFFD z");
        ck_assert_ptr_null(strpbrk(texts[i], "\033\a\r\t\x7f\xff"));
    }
}
END_TEST

START_TEST(colour_is_asked_for_and_changes_nothing_else)
{
    const testodelta_report *report = sample_report(NULL);
    const char *colored =
        render(report, TESTODELTA_OUTPUT_TEXT, options_with_flag(TESTODELTA_OPTION_COLOR));
    char *stripped = formatted("%s", colored);
    char *end = stripped;

    assert_contains(colored, "\033[31mFAIL\033[0m");
    for (; *colored; colored++)
        if (*colored == '\033')
            colored = strchr(colored, 'm');
        else
            *end++ = *colored;
    *end = '\0';
    ck_assert_str_eq(stripped, render(report, TESTODELTA_OUTPUT_TEXT, NULL));
}
END_TEST

START_TEST(wide_and_combining_characters_stay_aligned)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);

    add(builder, "abcdef", FAILED, NULL);
    add(builder, "\u5408\u8A08", FAILED, NULL);
    add(builder, "cafe\u0301", FAILED, NULL);
    add(builder, "\U0001F680", FAILED, NULL);
    assert_contains(text_of_run(finish(builder)), "  shop::abcdef  failed\n"
                                                  "  shop::\u5408\u8A08    failed\n"
                                                  "  shop::cafe\u0301    failed\n"
                                                  "  shop::\U0001F680      failed\n");
}
END_TEST

START_TEST(a_long_name_stays_whole_on_a_line_of_its_own)
{
    const char *name = repeated("long_", 18);

    assert_contains(text_of_failure(name, NULL), formatted("\n    shop::%s\n", name));
}
END_TEST

START_TEST(lines_and_their_number_are_bounded)
{
    const char *texts[] = {
        text_of_failure(repeated("x", 100000), repeated("word \n", 5000)),
        text_of_failure(repeated("a b.", 5000), repeated("y", 100000)),
        render(many_failures(3000, 500), TESTODELTA_OUTPUT_TEXT, NULL),
        text_of_run(run_of_many(3000, FAILED, 500)),
    };

    for (size_t i = 0; i < COUNT(texts); i++) {
        ck_assert_uint_le(count_of(texts[i], "\n"), 80);
        assert_lacks(texts[i], " \n");
        assert_contains(texts[i], "\u2026");
        for (size_t at = 0, column = 0; texts[i][at]; at++) {
            column = texts[i][at] == '\n' ? 0 : column + ((texts[i][at] & 0xC0) != 0x80);
            if (column > 100)
                ck_abort_msg("text %zu has a line that is too long", i);
        }
    }
}
END_TEST

START_TEST(a_test_run_is_shown)
{
    const char *text = text_of_run(
        read_path(data_path("sample/current"), options_with_text(TESTODELTA_OPTION_ID, "r2")));

    assert_contains(text, "  total_tests              12\n");
    assert_contains(text, "  api        5       2     40%\n  unit       7       6   85.7%\n");
    assert_contains(text, "3 broken\n\nFailing (4)\n");
    assert_contains(text, "    expected 90.00 but was 100.00\n");
    assert_contains(text, "Read\n  2 junit files  id r2\n");
}
END_TEST

START_TEST(a_load_run_is_shown)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_LOAD);
    const char *text;

    for (size_t i = 0; i < 4; i++)
        assert_ok(testodelta_builder_add_sample(builder, i ? "/busy" : "/a", 0, 20, i != 0, NULL));
    text = text_of_run(finish(builder));
    assert_contains(text, "1  25% of requests\n");
    assert_contains(text, "  /busy            3      0%  20 ms  20 ms  20 ms");
    assert_contains(text, "built by calls");
}
END_TEST

SUITE("text", no_control_character_passes, colour_is_asked_for_and_changes_nothing_else,
      wide_and_combining_characters_stay_aligned, a_long_name_stays_whole_on_a_line_of_its_own,
      lines_and_their_number_are_bounded, a_test_run_is_shown, a_load_run_is_shown)
