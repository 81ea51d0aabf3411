#include <iconv.h>
#include <stdlib.h>

#include "support/inputs.h"

#define BOM "\uFEFF"

static struct bytes encoded(const char *text, const char *encoding)
{
    iconv_t converter = iconv_open(encoding, "UTF-8");
    size_t in_left = strlen(text);
    size_t out_left = 4 * in_left;
    struct bytes bytes = {keep_until_end(malloc(out_left), free), out_left};
    char *in = formatted("%s", text);
    char *out = bytes.data;

    ck_assert_msg((intptr_t)converter != -1, "iconv lacks %s", encoding);
    ck_assert_uint_eq(iconv(converter, &in, &in_left, &out, &out_left), 0);
    iconv_close(converter);
    bytes.size -= out_left;
    return bytes;
}

static const testodelta_run *read_encoded(const char *text, const char *encoding)
{
    return run_of(attempt_bytes(encoded(text, encoding), NULL));
}

static const char *declared(const char *encoding, const char *tests)
{
    return formatted("<?xml version=\"1.0\" encoding=\"%s\"?>%s", encoding, junit_of(tests));
}

START_TEST(a_byte_order_mark_names_the_encoding_of_any_syntax)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                                            "UTF-32BE"};
    const char *const texts[] = {junit_of("é😀"), declared("ISO-8859-1", "é😀"),
                                 allure_of("é😀", "passed"), "1..1\r\nok 1 - é😀\r\n"};

    for (size_t i = 0; i < COUNT(encodings); i++) {
        for (size_t j = 0; j < COUNT(texts); j++) {
            const testodelta_run *run = read_encoded(formatted(BOM "%s", texts[j]), encodings[i]);

            ck_assert_str_eq(outcomes(run), "é😀=passed");
            ck_assert_str_eq(warnings_of(run), "");
        }
    }
}
END_TEST

START_TEST(a_declaration_names_a_legacy_encoding)
{
    static const char *const names[][2] = {
        {"ISO-8859-1", "café"}, {"windows-1252", "€œ"}, {"Shift_JIS", "表示"}, {"koi8-r", "тест"},
        {"EUC-JP", "試験"},     {"UTF-16LE", "é😀"},     {"UTF-16BE", "é😀"},
    };

    for (size_t i = 0; i < COUNT(names); i++)
        ck_assert_str_eq(outcomes(read_encoded(declared(names[i][0], names[i][1]), names[i][0])),
                         formatted("%s=passed", names[i][1]));
}
END_TEST

START_TEST(a_wide_encoding_that_is_declared_in_single_bytes_is_not_believed)
{
    static const char *const names[] = {"utf-16", "UTF-16LE", "UTF-32", "Unicode", "UCS-2"};

    for (size_t i = 0; i < COUNT(names); i++)
        ck_assert_str_eq(outcomes(read_text(declared(names[i], "é"), NULL)), "é=passed");
}
END_TEST

START_TEST(an_unknown_encoding_is_named)
{
    assert_contains(refuse_text(declared("EBCDIC-MARS", "a"), NULL, TESTODELTA_ERR_UNSUPPORTED),
                    "\"EBCDIC-MARS\"");
}
END_TEST

START_TEST(utf_16_without_a_mark_gets_a_message_that_says_so)
{
    struct attempt attempt = attempt_bytes(encoded(allure_of("a", "passed"), "UTF-16LE"), NULL);

    assert_contains(attempt.message, "UTF-16 without a byte-order mark");
}
END_TEST

START_TEST(a_converted_character_can_straddle_the_window)
{
    for (size_t shift = 0; shift < 8; shift++) {
        const char *name = formatted("%s%s", repeated("x", shift), repeated("😀é", WINDOW_SIZE / 2));

        ck_assert(case_named(read_encoded(formatted(BOM "%s", junit_of(name)), "UTF-16LE"), name));
        name = formatted("%s%s", repeated("x", shift), repeated("表x", WINDOW_SIZE / 2));
        ck_assert(case_named(read_encoded(declared("Shift_JIS", name), "Shift_JIS"), name));
    }
}
END_TEST

START_TEST(bytes_that_are_not_text_are_replaced_with_a_warning)
{
    /* Latin-1, a stray continuation, an overlong form, a surrogate, and one past U+10FFFF. */
    static const char *const wrong[] = {"\xE9", "\x80", "\xC0\xAF", "\xED\xA0\x80",
                                        "\xF4\x90\x80\x80"};

    for (size_t i = 0; i < COUNT(wrong); i++) {
        const char *name = formatted("a%sz", wrong[i]);
        const char *mended = formatted("a%sz=passed", repeated("\uFFFD", strlen(wrong[i])));
        const char *const texts[] = {junit_of(name), formatted("\n%s", allure_of(name, "passed")),
                                     formatted("1..1\nok 1 - %s", name)};

        for (size_t j = 0; j < COUNT(texts); j++) {
            const testodelta_run *run = read_text(texts[j], NULL);

            ck_assert_str_eq(outcomes(run), mended);
            assert_contains(warnings_of(run), "memory:2: bytes that are not text");
        }
    }
}
END_TEST

START_TEST(a_nul_hides_nothing_behind_it)
{
    const testodelta_run *run = run_of(attempt_bytes(
        BYTES("TAP version 13\n1..2\nok 1 - a long enough name\0\nnot ok 2 - b\n"), NULL));

    ck_assert_str_eq(outcomes(run), "a long enough name\uFFFD=passed b=failed");
}
END_TEST

START_TEST(what_an_encoding_cannot_hold_is_replaced_too)
{
    struct bytes wide = encoded(formatted(BOM "%s", junit_of("a😀z")), "UTF-16BE");
    char *low_surrogate = memchr(wide.data, 0xDE, wide.size);
    const testodelta_run *run = read_text(declared("US-ASCII", "a\xE9z"), NULL);

    ck_assert_str_eq(outcomes(run), "a\uFFFDz=passed");
    assert_contains(warnings_of(run), "U+FFFD");
    low_surrogate[0] = 0;
    low_surrogate[1] = 'y';
    ck_assert_str_eq(outcomes(run_of(attempt_bytes(wide, NULL))), "a\uFFFDyz=passed");
}
END_TEST

START_TEST(every_prefix_of_a_wide_file_is_an_error)
{
    struct bytes wide = encoded(formatted(BOM "%s", allure_of("😀", "passed")), "UTF-16LE");

    while (wide.size--)
        ck_assert_ptr_null(attempt_bytes(wide, NULL).run);
}
END_TEST

SUITE("encodings", a_byte_order_mark_names_the_encoding_of_any_syntax,
      a_declaration_names_a_legacy_encoding,
      a_wide_encoding_that_is_declared_in_single_bytes_is_not_believed,
      an_unknown_encoding_is_named, utf_16_without_a_mark_gets_a_message_that_says_so,
      a_converted_character_can_straddle_the_window,
      bytes_that_are_not_text_are_replaced_with_a_warning, a_nul_hides_nothing_behind_it,
      what_an_encoding_cannot_hold_is_replaced_too, every_prefix_of_a_wide_file_is_an_error)
