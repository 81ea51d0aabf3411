#include <stdlib.h>

#include "results.h"

static void write_script(const char *name, const char *result, const char *output)
{
    write_file(formatted("%s.trs", name), formatted(":test-result: %s\n", result));
    write_file(formatted("%s.log", name),
               formatted("%s%s %s (exit status: 1)\n", output, result, name));
}

static const testodelta_run *folder(const char *name)
{
    return read_path(scratch_path(name), NULL);
}

START_TEST(reads_a_build_folder)
{
    const testodelta_run *run = fixture("automake/build");

    assert_outcomes(run, "six=passed nine=failed ten=skipped tests/cracks=skipped "
                         "tests/heats=passed tests/holds=failed 1=passed tests/shelf=broken");
    assert_field(run, "nine", key, "tests/cones::nine");
    assert_field(run, "nine", message, "# still upright");
    assert_location(run, "tests/holds", "kiln.c:12");
    assert_field(run, "tests/shelf", message, "too few tests run (expected 2, got 1)");
    assert_cut_short(run);
}
END_TEST

START_TEST(one_file_can_be_named_but_not_the_digest)
{
    assert_outcomes(fixture("automake/build/tests/holds.trs"), "holds=failed");
    assert_outcomes(fixture("automake/build/tests/holds.log"), "holds=failed");
    assert_contains(
        refuse_path(fixture_path("automake/build/test-suite.log"), NULL, TESTODELTA_ERR_MALFORMED),
        "give the folder");
}
END_TEST

START_TEST(the_trs_decides)
{
    write_script("run/a", "PASS", "PASS: a 1 - of its own\n");
    write_script("run/b", "PASS", "");
    write_file("run/b.trs", ":global-test-result: FAIL\n:test-result: XPASS\n");
    write_file("run/config.log", "FAIL other (exit status: 1)\n");
    assert_outcomes(folder("run"), "a=passed b=failed");
    write_file("run/b.trs", "");
    refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED);
}
END_TEST

START_TEST(a_log_without_its_trs_is_no_pass)
{
    write_script("run/a", "PASS", "");
    write_file("run/b.log", "1..2\nok 1\nPASS: b.tap 1\n");
    assert_hides(folder("run"), "b.log has no .trs");
}
END_TEST

START_TEST(a_crash_after_an_old_failure_is_a_new_cause)
{
    write_script("old/a", "FAIL", "error: too hot\n");
    write_script("new/a", "FAIL", "");
    write_file("new/a.log", "error: too hot\nFAIL a (exit status: 139)\n");
    assert_contains(judgement(compare(folder("old"), folder("new"), NULL)), "new_cause");
}
END_TEST

START_TEST(a_failure_without_its_log_is_warned_of)
{
    write_script("run/a", "FAIL", "");
    write_file("run/b.trs", ":test-result: PASS\n");
    ck_assert_str_eq(warnings(folder("run")), "");
    write_file("run/b.trs", ":test-result: FAIL\n");
    assert_contains(warnings(folder("run")), "b.log was not read");
}
END_TEST

START_TEST(a_long_log_keeps_its_end)
{
    char *output = keep_until_end(calloc(300000, 1), free);

    for (size_t i = 0; i < 299990; i++)
        output[i] = i % 100 == 99 ? '\n' : 'x';
    write_script("run/a", "FAIL", formatted("%s\nerror: too hot\n", output));
    write_script("run/b", "PASS", "");
    write_file("run/b.log", output);
    assert_outcomes(folder("run"), "a=failed b=passed");
    assert_field(folder("run"), "a", message, "error: too hot");
}
END_TEST

START_TEST(a_deleted_script_is_no_lost_shard)
{
    for (int i = 0; i < 30; i++) {
        write_script(formatted("old/t%d", i), "PASS", "");
        if (i > 0)
            write_script(formatted("new/t%d", i), "PASS", "");
    }
    ck_assert_str_eq(judgement(compare(folder("old"), folder("new"), NULL)), "pass");
}
END_TEST

SUITE("automake", reads_a_build_folder, one_file_can_be_named_but_not_the_digest, the_trs_decides,
      a_log_without_its_trs_is_no_pass, a_crash_after_an_old_failure_is_a_new_cause,
      a_failure_without_its_log_is_warned_of, a_long_log_keeps_its_end,
      a_deleted_script_is_no_lost_shard)
