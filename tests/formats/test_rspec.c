#include <string.h>

#include "results.h"

START_TEST(reads_examples_and_a_failed_after_hook)
{
    const testodelta_run *run = fixture("rspec/results.json");

    assert_outcomes(run,
                    "heats up=passed holds the peak=failed cools down=skipped (test run)=broken");
    assert_field(run, "heats up", key, "spec.firing_spec::firing heats up");
    assert_location(run, "holds the peak", "spec/firing_spec.rb:4");
    ck_assert_ptr_null(
        strstr(testodelta_case_get_detail(case_named(run, "holds the peak")), "/lib/rspec/"));
    assert_detail_has(run, "(test run)", "door is stuck");
    assert_hides_nothing(run);
}
END_TEST

START_TEST(a_file_that_does_not_load_cuts_the_run_short)
{
    const testodelta_run *run =
        read_text(json("{'messages': ['No examples found.', 'An error occurred while loading "
                       "./a.rb.'], 'examples': [], 'summary': {'errors_outside_of_examples_count': "
                       "1}, 'summary_line': ''}"),
                  NULL);

    assert_field(run, "(test run)", message, "An error occurred while loading ./a.rb.");
    assert_cut_short(run);
}
END_TEST

START_TEST(a_shared_example_belongs_to_the_file_that_includes_it)
{
    assert_field(
        read_text(
            json("{'version': '3', 'examples': [{'id': './spec/a_spec.rb[1:1]', 'description': "
                 "'b', 'full_description': 'a b', 'file_path': './spec/shared.rb'}]}"),
            NULL),
        "b", key, "spec.a_spec::a b");
}
END_TEST

SUITE("rspec", reads_examples_and_a_failed_after_hook, a_file_that_does_not_load_cuts_the_run_short,
      a_shared_example_belongs_to_the_file_that_includes_it)
