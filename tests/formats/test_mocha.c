#include "results.h"

static const char *report(const char *lists)
{
    return json(formatted("{'stats': {'passes': 1}, %s}", lists));
}

START_TEST(reads_tests_and_failed_hooks)
{
    const testodelta_run *run = fixture("mocha/results.json");

    assert_outcomes(run, "heats up=passed holds the peak=failed cools down=skipped bends=passed "
                         "\"before all\" hook for \"stacks\"=broken");
    assert_field(run, "bends", key, "firing::bends");
    assert_flaky(run, "bends");
    assert_location(run, "holds the peak", "/src/kiln/test/firing.js:4");
    assert_cut_short(run);
}
END_TEST

START_TEST(namesakes_keep_their_order)
{
    assert_outcomes(
        read_text(report("'pending': [{'title': 'a', 'fullTitle': 'a'}], 'tests': ["
                         "{'title': 'a', 'fullTitle': 'a', 'duration': 1, 'err': {}},"
                         "{'title': 'a', 'fullTitle': 'a', 'err': {}},"
                         "{'title': 'a', 'fullTitle': 'a', 'err': {'code': 'ERR_MOCHA_TIMEOUT'}}]"),
                  NULL),
        "a=passed a=skipped a=broken");
}
END_TEST

START_TEST(what_is_only_in_the_other_lists_is_not_lost)
{
    const char *tests = "'tests': [{'title': 'a', 'fullTitle': 'a'}]";

    assert_cut_short(read_text(
        report(formatted(
            "%s, 'failures': [{'fullTitle': '', 'title': 'Uncaught error outside test suite'}]",
            tests)),
        NULL));
    assert_hides(read_text(report(formatted("%s, 'failures': [{'fullTitle': 'b'}]", tests)), NULL),
                 "none of its tests");
    assert_contains(
        malformed("mocha", report(formatted("%s, 'pending': [{'fullTitle': 'b'}]", tests))),
        "pending");
}
END_TEST

START_TEST(a_full_title_without_its_title_is_cut_between_characters)
{
    assert_field(read_text(report("'tests': [{'title': 'a', 'fullTitle': 'x\u20AC'}]"), NULL), "a",
                 key, "x::a");
}
END_TEST

SUITE("mocha", a_full_title_without_its_title_is_cut_between_characters,
      reads_tests_and_failed_hooks, namesakes_keep_their_order,
      what_is_only_in_the_other_lists_is_not_lost)
