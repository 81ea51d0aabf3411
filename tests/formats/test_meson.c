#include <string.h>

#include "results.h"

static const testodelta_run *test_with(const char *result, int code, const char *output)
{
    return read_text(json(formatted("{'name': 'a', 'result': '%s', 'returncode': %d, "
                                    "'command': [], 'stdout': '%s'}",
                                    result, code, output)),
                     NULL);
}

START_TEST(reads_both_shapes_of_names)
{
    static const char *const files[] = {"meson/1.0.json", "meson/1.12.json"};

    for (size_t i = 0; i < COUNT(files); i++) {
        const testodelta_run *run = fixture(files[i]);

        assert_outcomes(run, "heats up=passed holds the peak=failed cools down=skipped "
                             "cracks=skipped cones=failed soaks=broken");
        assert_field(run, "heats up", group, "kiln");
        assert_field(run, "heats up", tags, "firing\nslow");
        assert_field(run, "holds the peak", message, "error: 1180 is not 1200");
        assert_field(run, "soaks", message, "TIMEOUT");
    }
}
END_TEST

START_TEST(an_interrupted_test_is_cut_short)
{
    const testodelta_run *run = test_with("INTERRUPT", -15, "");

    assert_field(run, "a", key, "a");
    assert_cut_short(run);
}
END_TEST

START_TEST(a_tap_program_that_stops_early_is_cut_short)
{
    assert_cut_short(test_with("ERROR", 0, "1..2"));
    assert_cut_short(test_with("ERROR", -11, "1..2"));
    assert_cut_short(test_with("ERROR", 255, "Bail out!"));
    assert_hides_nothing(test_with("ERROR", 1, "not ok 1"));
}
END_TEST

START_TEST(a_crash_after_an_old_failure_is_a_new_cause)
{
    assert_contains(judgement(compare(test_with("FAIL", 1, "error: hot"),
                                      test_with("FAIL", -11, "error: hot"), NULL)),
                    "new_cause");
}
END_TEST

START_TEST(half_a_line_is_malformed)
{
    char *text = read_file(fixture_path("meson/1.12.json"), NULL);

    text[strlen(text) - 9] = '\0';
    refuse_text(text, NULL, TESTODELTA_ERR_MALFORMED);
}
END_TEST

SUITE("meson", reads_both_shapes_of_names, an_interrupted_test_is_cut_short,
      a_tap_program_that_stops_early_is_cut_short, a_crash_after_an_old_failure_is_a_new_cause,
      half_a_line_is_malformed)
