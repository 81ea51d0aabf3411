#include "model/runs.h"

#define REPLACED "\xEF\xBF\xBD"

static const testodelta_case *case_of(const char *name, const char *message)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);

    testodelta_builder_add_case(builder, NULL, name, TESTODELTA_CASE_FAILED, NULL);
    testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_MESSAGE, message, NULL);
    return testodelta_run_get_case(finished(builder, NULL), 0);
}

static const char *message_of(const char *message)
{
    return testodelta_case_get_message(case_of("a", message));
}

START_TEST(each_byte_that_is_not_text_is_replaced_wherever_it_stands)
{
    static const char *const cases[][2] = {
        {"\u00E9\u20AC\U0001F600", "\u00E9\u20AC\U0001F600"},
        {"\x80", REPLACED},
        {"\xE2\x82", REPLACED REPLACED},
        {"\xC0\xAF", REPLACED REPLACED},
        {"\xED\xA0\x80", REPLACED REPLACED REPLACED},
        {"\xF4\x90\x80\x80", REPLACED REPLACED REPLACED REPLACED},
        {"\xF8\x90\x80\x80", REPLACED REPLACED REPLACED REPLACED},
    };

    for (size_t i = 0; i < COUNT(cases); i++) {
        for (size_t before = 0; before < 80; before += 7) {
            const char *head = repeated("x", before);
            const char *tail = repeated("y", 77 - before);

            assert_text(testodelta_case_get_name(
                            case_of(formatted("%s%s%s", head, cases[i][0], tail), NULL)),
                        formatted("%s%s%s", head, cases[i][1], tail));
        }
    }
}
END_TEST

START_TEST(a_message_loses_colours_and_surrounding_space)
{
    assert_text(message_of(" \x1B[1;31mred\x1B[0m\r\nnext\n"), "red\nnext");
    assert_text(message_of("\u241B[31mred"), "red");
    assert_text(message_of("\x1B[12"), "\x1B[12");
    assert_text(message_of("\x1B[0m \x1B[0m"), NULL);
}
END_TEST

START_TEST(a_message_is_capped_between_characters_and_a_name_never)
{
    assert_text(message_of(repeated("x", 1000)), repeated("x", 1000));
    /* Saved runs hold such codes, so a new one would make old failures look changed. */
    assert_text(message_of(repeated("\u20AC", 400)),
                formatted("%s\u2026 (cause de2942ab)", repeated("\u20AC", 326)));
    ck_assert_uint_eq(strlen(testodelta_case_get_key(case_of(repeated("x", 300000), NULL))),
                      300000);
}
END_TEST

START_TEST(a_finding_is_one_short_printable_line)
{
    assert_text(first_finding(compare_tests("", "F a\nb\x1B|suite=s", NULL)),
                "1 test is newly failing: a b" REPLACED ".");
    ck_assert_uint_lt(
        strlen(first_finding(compare_tests("", formatted("9F %s", repeated("x", 9000)), NULL))),
        500);
}
END_TEST

static bool matches(const char *pattern, const char *name)
{
    const testodelta_options *options =
        with_policy(formatted("{'known_failures': [{'test': '%s', 'reason': 'r'}]}", pattern));

    return topic(compare_tests("", formatted("F %s", name), options),
                 TESTODELTA_TOPIC_KNOWN_FAILURE)[0];
}

START_TEST(in_a_pattern_only_the_star_is_special)
{
    ck_assert(matches("*", "a") && matches("a*", "a") && matches("*a", "ba"));
    ck_assert(matches("a**b*c", "abbcc") && matches("t[1]?", "t[1]?"));
    ck_assert(!matches("a", "ab") && !matches("a*", "ba") && !matches("*a", "ab"));
    ck_assert(!matches("ab*ba", "aba") && !matches("a?", "ab") && !matches("A", "a"));
}
END_TEST

SUITE("text", each_byte_that_is_not_text_is_replaced_wherever_it_stands,
      a_message_loses_colours_and_surrounding_space,
      a_message_is_capped_between_characters_and_a_name_never,
      a_finding_is_one_short_printable_line, in_a_pattern_only_the_star_is_special)
