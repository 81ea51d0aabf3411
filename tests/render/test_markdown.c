/* The budget. What real parsers make of the output is tested in literal_text.sh. */
#include "render/runs.h"

static const char *within(const testodelta_report *report, size_t budget)
{
    const char *text = render(report, TESTODELTA_OUTPUT_MARKDOWN,
                              options_with_number(TESTODELTA_OPTION_MAX_MARKDOWN_BYTES, budget));

    ck_assert_uint_le(strlen(text), budget);
    ck_assert_uint_eq(count_of(text, "<details>"), count_of(text, "</details>"));
    ck_assert_int_eq(text[strlen(text) - 1], '\n');
    ck_assert_ptr_eq(strstr(text, "## \u274C FAIL\n"), text);
    return text;
}

static size_t sum_after(const char *text, const char *lead)
{
    size_t sum = 0;

    while ((text = strstr(text, lead))) {
        text += strlen(lead);
        sum += strtoul(text, NULL, 10);
    }
    return sum;
}

START_TEST(every_failure_is_shown_or_counted_at_any_budget)
{
    const testodelta_report *report = many_failures(900, 60);

    for (size_t budget = 1024; budget < 80000; budget += budget / 8) {
        const char *text = within(report, budget);

        ck_assert_uint_eq(count_of(text, "  - `shop::test_") + sum_after(text, "  - \u2026 and ") +
                              sum_after(text, "causes, with ") + sum_after(text, "cause, with "),
                          900);
        assert_contains(text, "built by calls");
    }
}
END_TEST

START_TEST(the_least_important_sections_go_first)
{
    const char *text = within(sample_report(NULL), 1024);

    assert_contains(text, "Newly failing (4)");
    assert_contains(text, "2 junit files");
    assert_lacks(text, "Metrics");
    assert_contains(text, "Left out for lack of space: 3 sections with 12 rows.\n");
}
END_TEST

START_TEST(what_just_fits_is_not_cut)
{
    const testodelta_report *report = sample_report(NULL);
    const char *whole = render(report, TESTODELTA_OUTPUT_MARKDOWN, NULL);

    ck_assert_str_eq(within(report, strlen(whole)), whole);
    ck_assert_uint_lt(count_of(within(report, strlen(whole) - 1), "Detail"),
                      count_of(whole, "Detail"));
}
END_TEST

START_TEST(a_fence_is_short_whatever_it_holds)
{
    char *name = formatted("`%100s", "");
    const char *text;

    memset(name + 2, '`', strlen(name + 2));
    text = render(compare(run_of_one(name, PASSED, NULL), run_of_one(name, FAILED, NULL), NULL),
                  TESTODELTA_OUTPUT_MARKDOWN, NULL);
    assert_contains(text, formatted("- `` shop::%s ``", name));
}
END_TEST

START_TEST(text_that_swells_when_escaped_still_fits)
{
    char *name = formatted("%2000s", "");

    memset(name, '\1', strlen(name));
    within(compare(run_of_one(name, PASSED, NULL), run_of_one(name, FAILED, name), NULL), 1024);
}
END_TEST

START_TEST(the_default_budget_is_that_of_a_comment)
{
    const testodelta_report *report = many_failures(3000, 600);

    ck_assert_str_eq(render(report, TESTODELTA_OUTPUT_MARKDOWN, NULL), within(report, 65536));
    ck_assert_uint_gt(strlen(within(report, 1 << 20)), 65536);
}
END_TEST

START_TEST(the_first_causes_keep_a_detail)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);
    const char *text;

    for (size_t i = 0; i < 200; i++) {
        add(builder, formatted("test_%zu", i), FAILED,
            formatted("no table x%c", (int)('a' + i % 20)));
        locate(builder, "a.c", 1, repeated("a frame of the trace\n", 30));
    }
    text = within(compare(run_of_one("a", PASSED, NULL), finish(builder), NULL), 8192);
    ck_assert_uint_ge(count_of(text, "<summary>Detail"), 2);
    assert_contains(text, "no table xc");
}
END_TEST

SUITE("markdown", the_first_causes_keep_a_detail, every_failure_is_shown_or_counted_at_any_budget,
      the_least_important_sections_go_first, what_just_fits_is_not_cut,
      a_fence_is_short_whatever_it_holds, text_that_swells_when_escaped_still_fits,
      the_default_budget_is_that_of_a_comment)
