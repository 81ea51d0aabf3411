#include <string.h>

#include "results.h"

static const testodelta_run *point(const char *lines)
{
    return read_text(formatted("1..1\n%s\n", lines), NULL);
}

START_TEST(number_dash_and_description_are_optional)
{
    assert_outcomes(point("ok"), "(unnamed)=passed");
    assert_outcomes(point("not ok 1"), "(unnamed)=failed");
    assert_outcomes(point("ok - a"), "a=passed");
    assert_outcomes(point("ok 1 a"), "a=passed");
    assert_outcomes(point("ok 3rd time"), "3rd time=passed");
    assert_outcomes(point("okay\nnot ok 1 - a"), "a=failed");
}
END_TEST

START_TEST(directives_need_an_unescaped_hash)
{
    assert_outcomes(point("not ok 1 - a # sKiP why"), "a=skipped");
    assert_outcomes(point("not ok 1 - a # TODO"), "a=skipped");
    assert_outcomes(point("ok 1 - a # TODO"), "a=passed");
    assert_outcomes(point("not ok 1 - a \\# SKIP \\\\"), "a # SKIP \\=failed");
    assert_outcomes(point("not ok 1 - page#skip"), "page#skip=failed");
    assert_outcomes(point("not ok 1 - a # todos"), "a # todos=failed");
}
END_TEST

START_TEST(reads_node_whose_yaml_holds_points)
{
    const testodelta_run *run = fixture("tap/node.tap");

    assert_outcomes(
        run, "bad.mjs=failed adds=passed total=failed coupon=skipped rounds=skipped works=passed "
             "leaky=failed empty=passed child=passed parent=failed hangs=failed");
    assert_field(run, "total", key, "cart::total");
    assert_field(run, "total", message, "got 41\nnot ok 7 - noise");
    assert_near(duration_of(point("ok 1 - a\n  ---\n  duration_ms: 1.5\n  ..."), "a"), 1.5);
}
END_TEST

START_TEST(reads_vitest_whose_parents_come_first)
{
    const testodelta_run *run = fixture("tap/vitest.tap");

    assert_outcomes(run, "adds=passed total=failed coupon=skipped rounds=passed leaky=failed "
                         "works=passed w.test.mjs=failed");
    assert_field(run, "total", key, "v.test.mjs > cart::total");
    assert_field(run, "total", message, "got 41");
    assert_near(duration_of(run, "adds"), 0.45);
}
END_TEST

START_TEST(reads_perl_mocha_and_tape)
{
    const testodelta_run *perl = fixture("tap/perl.tap");

    assert_near(metric(perl, "total_tests"), 9);
    assert_field(perl, "refused", key, "coupons > expired::refused");
    assert_field(perl, "issue #4", key, "issue #4");
    assert_contains(testodelta_case_get_message(case_named(fixture("tap/mocha.tap"), "cart total")),
                    "got 41");
    assert_outcomes(fixture("tap/tape.tap"), "should be strictly equal=passed should be strictly "
                                             "equal=failed should be strictly equal=passed");
}
END_TEST

START_TEST(reads_cmocka_with_a_plan_for_each_group)
{
    assert_outcomes(read_text("1..1\nnot ok 1 # SKIP a\n# not ok - g\n1..1\nok 1 - b\n", NULL),
                    "a=skipped b=passed");
    assert_field(fixture("tap/cmocka.tap"), "total", message,
                 "0x29 != 0x2a\ncm.c:6: error: Failure!");
}
END_TEST

START_TEST(keys_leave_out_what_changes_between_runs)
{
    const testodelta_run *bats = fixture("tap/bats-timed.tap");

    assert_outcomes(bats, "adds=passed total=failed coupon=skipped");
    assert_near(duration_of(bats, "adds"), 11);
    assert_outcomes(point("not ok 1 a in 1001ms # timeout after 1s"), "a=failed");
    assert_outcomes(read_text("1..2\nok 1 answers in 100ms\nok 2 a\n", NULL),
                    "answers in 100ms=passed a=passed");
    assert_field(fixture("tap/check.tap"), "cart.c:core:hangs", message, "Test timeout expired");
    assert_field(point("    ok 1 - a\nok 1 - /ci/7/cart.test.js"), "a", key, "cart.test.js::a");
    assert_field(point("    ok 1 - a\nok 1 - /api/carts"), "a", key, "/api/carts::a");
}
END_TEST

START_TEST(a_run_that_was_cut_short_gains_one_broken_test)
{
    const testodelta_run *bailed =
        read_text("1..2\nok 1 - a\nBail out! no database\nok 2 - b\n", NULL);

    assert_outcomes(bailed, "a=passed (test run)=broken");
    assert_field(bailed, "(test run)", message, "Bail out! no database");
    assert_outcomes(read_text("ok 1 - a\n", NULL), "a=passed (test run)=broken");
    assert_outcomes(read_text("Bail out!\n", NULL), "(test run)=broken");
    assert_outcomes(point("ok 1 - a\nok 2 - b"), "a=passed b=passed (test run)=broken");
    assert_outcomes(point("    1..2\n    ok 1 - a\nok 1 - p"), "a=passed (test run)=broken");
    assert_outcomes(point("ok 1 - p # time=1ms {"), "p=passed (test run)=broken");
    assert_outcomes(fixture("tap/perl-die.tap"), "a=passed b=passed s=failed (test run)=broken");
    assert_outcomes(read_text("1..0 # SKIP no database\n", NULL), "");
}
END_TEST

static bool has_lost_a_point_or_plan(const char *rest)
{
    return strstr(rest, "\nok") || strstr(rest, "\nnot ok") || strstr(rest, "\n1..");
}

START_TEST(a_cut_stream_never_passes)
{
    static const char *const files[] = {"tap/node.tap", "tap/vitest.tap", "tap/perl.tap",
                                        "tap/bats-timed.tap", "tap/check.tap"};

    for (size_t i = 0; i < COUNT(files); i++) {
        const char *whole = read_file(fixture_path(files[i]), NULL);

        for (size_t cut = 0; has_lost_a_point_or_plan(whole + cut); cut++) {
            testodelta_run *run;

            if (testodelta_run_read_memory(whole, cut, NULL, &run, NULL) != TESTODELTA_OK)
                continue;
            ck_assert_msg(metric(run, "broken") == 1, "%s after %zu bytes", files[i], cut);
            testodelta_run_free(run);
        }
    }
}
END_TEST

START_TEST(a_log_that_quotes_tap_is_not_a_result)
{
    write_file("run/build.log", "make check\n1..1\nnot ok 1 - quoted\n");
    write_file("run/go.txt", "ok  \texample.com/shop\t0.1s\n");
    write_file("run/npm.txt", "\n> shop@1.0.0 test\n> tape *.js\n\nTAP version 13\nok 1 a\n1..1\n");
    write_file("run/perl.tap", "t/b.t ..\nok 1 - b\n1..1\n");
    assert_outcomes(read_path(scratch_path("run"), NULL), "a=passed b=passed");
    assert_contains(
        malformed("tap", "<testsuite><system-out>\n1..1\nok 1\n</system-out></testsuite>"),
        "not TAP");
    assert_contains(malformed("tap", "# only a comment\n"), "no TAP");
}
END_TEST

START_TEST(a_time_in_a_comment_is_no_part_of_the_name)
{
    assert_outcomes(point("not ok 1 a # in 18 ms"), "a=failed");
    assert_near(duration_of(point("not ok 1 a # in 1003 ms # timeout after 1 s"), "a"), 1003);
    assert_outcomes(point("ok 1 a # in items"), "a # in items=passed");
}
END_TEST

START_TEST(the_numbers_must_be_those_of_the_plan)
{
    assert_cut_short(read_text("1..3\nok 1 a\nok 2 b\nok 4 c\n", NULL));
    assert_cut_short(read_text("1..3\nok 1 a\nok 2 b\nok 2 b\n", NULL));
    assert_hides_nothing(read_text("1..3\nok 3 c\nok 1 a\nok 2 b\n", NULL));
    assert_hides_nothing(read_text("1..3\nok 1 a\nok b\nok 3 c\n", NULL));
}
END_TEST

START_TEST(a_bail_out_is_never_an_old_failure)
{
    assert_cut_short(point("ok 1 a\nBail out! no gas"));
    assert_cut_short(point("not ok 1 - kiln.test.js"));
}
END_TEST

START_TEST(diagnostics_give_the_detail_and_the_location)
{
    const testodelta_run *node =
        point("not ok 1 a\n  ---\n  location: 'kiln.js:4:3'\n  error: |-\n    cold\n  ...");

    assert_field(node, "a", detail, "location: 'kiln.js:4:3'\nerror: |-\n  cold");
    assert_location(node, "a", "kiln.js:4");
    assert_field(point("not ok 1 a\n  cold\n# tests 1\n# pass 0"), "a", message, "cold");
    assert_location(point("not ok 1 a\n#   Failed test\n#   at kiln.t line 7."), "a", "kiln.t:7");
    assert_location(point("not ok 1 a\n# (in test file kiln.bats, line 4)"), "a", "kiln.bats:4");
    assert_location(point("not ok 1 - kiln.c:core:a: cold"), "kiln.c:core:a", "kiln.c:0");
}
END_TEST

SUITE("tap", number_dash_and_description_are_optional, directives_need_an_unescaped_hash,
      reads_node_whose_yaml_holds_points, reads_vitest_whose_parents_come_first,
      reads_perl_mocha_and_tape, reads_cmocka_with_a_plan_for_each_group,
      keys_leave_out_what_changes_between_runs, a_run_that_was_cut_short_gains_one_broken_test,
      a_cut_stream_never_passes, a_log_that_quotes_tap_is_not_a_result,
      a_time_in_a_comment_is_no_part_of_the_name, the_numbers_must_be_those_of_the_plan,
      a_bail_out_is_never_an_old_failure, diagnostics_give_the_detail_and_the_location)
