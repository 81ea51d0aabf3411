#include "model/runs.h"

static const testodelta_options *owned_by(const char *codeowners)
{
    return options_with_text(TESTODELTA_OPTION_CODEOWNERS, write_file("CODEOWNERS", codeowners));
}

static const char *owners_in(const testodelta_report *report)
{
    const testodelta_change *change =
        testodelta_case_diff_get_change(testodelta_report_get_case_diff(report), 0);
    size_t count = testodelta_report_get_owner_count(report, change);
    const char *all = "";

    for (size_t i = 0; i < count; i++)
        all = joined(all, testodelta_report_get_owner(report, change, i));
    ck_assert_ptr_null(testodelta_report_get_owner(report, change, count));
    return all;
}

static const char *owners_of(const char *codeowners, const char *path)
{
    return owners_in(
        compare_tests("P a", formatted("F a|source_file=%s", path), owned_by(codeowners)));
}

START_TEST(patterns_match_as_on_github)
{
    /* A pattern, a path that it matches, and one that it does not. */
    static const char *const rows[][3] = {
        {"*", "a/b/c.py", "/usr/lib/c.py"},
        {"*.py", "a/b/c.py", "a/b/c.PY"},
        {"/src/pay/", "src/pay/deep/c.py", "app/src/pay/c.py"},
        {"src/pay", "src/pay/c.py", "app/src/pay/c.py"},
        {"src/*", "src/c.py", "src/pay/c.py"},
        {"pay/", "app/src/pay/c.py", "app/pay"},
        {"pay", "app/pay", "app/payment/c.py"},
        {"**/pay", "pay/c.py", "repay/c.py"},
        {"src/**", "src/a/b/c.py", "src"},
        {"src/**/c.py", "src/c.py", "lib/src/c.py"},
        {"/src/**/t/*.py", "src/t/x/t/c.py", "src/t/x/c.py"},
        {"/a*c.py", "abcbc.py", "a/c.py"},
        {"caf?.py", "caf\u00e9.py", "caf.py"},
        {"my\\ tests/", "my tests/c.py", "my/c.py"},
        {"[id].py", "[id].py", "i.py"},
    };

    for (size_t i = 0; i < COUNT(rows); i++) {
        const char *line = formatted("%s @team\n", rows[i][0]);

        ck_assert_msg(owners_of(line, rows[i][1])[0], "%s misses %s", rows[i][0], rows[i][1]);
        ck_assert_msg(!owners_of(line, rows[i][2])[0], "%s matches %s", rows[i][0], rows[i][2]);
    }
}
END_TEST

START_TEST(the_last_valid_line_that_matches_wins)
{
    const char *file = "\xef\xbb\xbf* @all\r\n"
                       "# *.py @comment\r\n"
                       "\r\n"
                       "  /src/\t@shop/core dev@example.com # @not\r\n"
                       "/src/free\r\n"
                       "/src/ nobody\r\n"
                       "!c.py @negated";

    assert_text(owners_of(file, "c.py"), "@all");
    assert_text(owners_of(file, "src/c.py"), "@shop/core dev@example.com");
    assert_text(owners_of(file, "src/free/c.py"), "");
}
END_TEST

START_TEST(either_case_of_a_change_may_name_the_file)
{
    assert_text(owners_in(compare_tests("F a|source_file=c.py", "P a", owned_by("* @all"))),
                "@all");
    assert_text(owners_in(compare_tests("F a", "P a", owned_by("* @all"))), "");
    assert_text(owners_in(compare_tests("P a", "F a|source_file=c.py", NULL)), "");
}
END_TEST

START_TEST(a_file_that_cannot_be_read_is_an_error)
{
    assert_text(refusal_of(test_run("P a"), test_run("P a"),
                           options_with_text(TESTODELTA_OPTION_CODEOWNERS, scratch_path("none"))),
                "not_found");
}
END_TEST

SUITE("owners", patterns_match_as_on_github, the_last_valid_line_that_matches_wins,
      either_case_of_a_change_may_name_the_file, a_file_that_cannot_be_read_is_an_error)
