/* CSV as tools write it and as spreadsheets save it, through the formats that use it. */
#include "formats/load.h"

#define CLEAN                                                                                      \
    "timeStamp,elapsed,label,success\n1798878000000,1425,a,true\n1798878001000,7,b,false\n"

static void assert_clean(const char *text)
{
    ck_assert_str_eq(contents(read_text(text, NULL)), contents(read_text(CLEAN, NULL)));
}

static const char *with_elapsed(const char *separator, const char *cell)
{
    return formatted("timeStamp%selapsed\n1798878000000%s%s\n", separator, separator, cell);
}

static double elapsed(const char *separator, const char *cell)
{
    return metric(read_text(with_elapsed(separator, cell), NULL), "latency_p50");
}

static const char *with_rate(const char *separator, const char *cell)
{
    return formatted(
        "%s%s\n", replaced("Name,Request Count,Requests/s\nAggregated,1,", ",", separator), cell);
}

static double rate(const char *separator, const char *cell)
{
    return metric(read_text(with_rate(separator, cell), NULL), "avgRps");
}

static const char *label(const char *cell)
{
    return endpoints(read_text(formatted("elapsed,label,success\n1,%s,true\n", cell), NULL));
}

START_TEST(the_header_shows_the_separator)
{
    static const char *const separators[] = {";", "\t", "|", "~", "^", ":", ", "};

    for (size_t i = 0; i < COUNT(separators); i++)
        assert_clean(replaced(CLEAN, ",", separators[i]));
}
END_TEST

START_TEST(titles_and_empty_rows_are_passed_over)
{
    assert_clean("Nightly run, elapsed times\n\n,,,\n" CLEAN ",,,\n \n");
    assert_clean(formatted("sep=;\n%s", replaced(CLEAN, ",", ";")));
    assert_clean(replaced(CLEAN, "\n", "\r"));
    assert_clean(replaced(CLEAN, "\n", "\r\r\n"));
}
END_TEST

START_TEST(columns_go_by_name_in_any_order_and_letter_case)
{
    assert_clean("\"SUCCESS\",Note,Label,Time Stamp, Elapsed\nTRUE,,a,1798878000000,\"1425\"\n"
                 "False,x,b,1798878001000, 7");
}
END_TEST

START_TEST(quoted_cells_hold_separators_quotes_and_line_breaks)
{
    ck_assert_str_eq(label("\"a,\"\"b\"\"\nc\""), "a,\"b\"\nc:1/0");
    ck_assert_str_eq(label("5\" disk"), "5\" disk:1/0");
    ck_assert_str_eq(label("\"Buy\" button"), "\"Buy\" button:1/0");
    ck_assert_str_eq(label("\"a\" "), "a:1/0");
}
END_TEST

START_TEST(rows_of_any_length_cross_the_window)
{
    const char *text = "elapsed,label,success\n";

    for (int size = 1; size < 400000; size = size * 3 + 1)
        text = formatted("%s1,\"%*s\",false\n1,%*s,true\n", text, size, "\n", size, "x");
    assert_contains(figures(read_text(text, NULL)), "totalRequests=24 totalErrors=12 ");
}
END_TEST

START_TEST(a_file_that_is_cut_short_is_refused)
{
    assert_malformed(CLEAN "1798878002000,7", ":4:1: the last row is truncated");
    assert_malformed(CLEAN "1798878002000,7,\"a", "a quote is never closed");
}
END_TEST

START_TEST(an_open_quote_does_not_swallow_rows)
{
    assert_malformed("elapsed,success,label\n1,true,\"cut\n9,false,a\n9,false,\"b\"\n",
                     ":2:8: a quote is not closed");
}
END_TEST

START_TEST(whole_numbers_may_be_grouped)
{
    assert_near(elapsed(",", "\"1,425\""), 1425);
    assert_near(elapsed(";", "1.425"), 1425);
    assert_near(elapsed(";", "1\u00A0425"), 1425);
    assert_near(elapsed(";", "1'425'000"), 1425000);
    assert_near(elapsed(",", "1425.0"), 1425);
    assert_near(elapsed(";", "14,25"), 14.25);
    assert_near(elapsed(",", "0.425"), 0.425);
}
END_TEST

START_TEST(fractions_may_have_a_decimal_comma)
{
    assert_near(rate(";", "61,35"), 61.35);
    assert_near(rate(";", "1,425"), 1.425);
    assert_near(rate(";", "1.234,5"), 1234.5);
    assert_near(rate(",", "\"1,234.5\""), 1234.5);
    assert_near(rate(",", "\"61,35\""), 61.35);
    assert_near(rate(",", "1 425"), 1425);
}
END_TEST

START_TEST(a_number_with_two_readings_is_refused)
{
    assert_malformed(with_rate(",", "\"1,425\""), "decimal mark or a thousands separator");
    assert_malformed(with_elapsed(",", "145.498"), "decimal mark or a thousands separator");
    assert_malformed(with_elapsed(";", "145,498"), "decimal mark or a thousands separator");
}
END_TEST

START_TEST(what_is_no_number_is_named)
{
    assert_malformed(with_elapsed(",", "#DIV/0!"), ":2:1: elapsed \"#DIV/0!\" is not a number");
    assert_malformed(with_elapsed(",", "-3"), "\"-3\" is not a number of 0 or more");
    assert_malformed(with_elapsed(",", ""), "elapsed \"\"");
}
END_TEST

SUITE("csv", the_header_shows_the_separator, titles_and_empty_rows_are_passed_over,
      columns_go_by_name_in_any_order_and_letter_case,
      quoted_cells_hold_separators_quotes_and_line_breaks, rows_of_any_length_cross_the_window,
      a_file_that_is_cut_short_is_refused, an_open_quote_does_not_swallow_rows,
      whole_numbers_may_be_grouped, fractions_may_have_a_decimal_comma,
      a_number_with_two_readings_is_refused, what_is_no_number_is_named)
