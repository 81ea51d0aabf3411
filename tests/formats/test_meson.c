#include <string.h>

#include "results.h"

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
    const testodelta_run *run = read_text(
        json("{'name': 'a', 'result': 'INTERRUPT', 'returncode': -15, 'command': []}"), NULL);

    assert_field(run, "a", key, "a");
    assert_cut_short(run);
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
      half_a_line_is_malformed)
