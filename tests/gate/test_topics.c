#include "model/runs.h"

static const char *topics_of(const char *baseline, const char *current)
{
    const testodelta_report *report = compare_tests(baseline, current, NULL);
    const char *names = "";

    for (testodelta_topic which = 0; testodelta_topic_name(which); which++)
        if (testodelta_report_get_change_count(report, which))
            names = joined(names, testodelta_topic_name(which));
    return names;
}

START_TEST(each_test_comes_under_its_topics)
{
    static const char *const rows[][3] = {
        {"P a", "F a", "newly_failing"},
        {"F a|message=took 1 s", "B a|message=took 20 s", "still_failing"},
        {"F a", "F a", "still_failing"},
        {"F a|message=timeout", "F a|message=crash", "failing_differently"},
        {"F a", "P a", "fixed"},
        {"F a", "P a|flaky=1", "fixed passed_on_retry"},
        {"F a", "S a", "silenced newly_skipped"},
        {"F a", "", "silenced lost"},
        {"P a", "", "lost"},
        {"S a", "", ""},
        {"P a|group=X", "P b|group=X", ""},
        {"F a|group=X", "S a|group=Y", "silenced newly_skipped"},
        {"F a|group=X", "P a|group=Y", "fixed"},
        {"P a", "S a", "newly_skipped"},
        {"P a|duration_ms=100", "P a|duration_ms=599", ""},
        {"P a|duration_ms=100", "P a|duration_ms=600", "slower"},
        {"P a|duration_ms=10000", "P a|duration_ms=11999", ""},
        {"P a|duration_ms=10000", "P a|duration_ms=12000", "slower"},
        {"P a|duration_ms=10000", "P a|duration_ms=8000", "faster"},
        {"P a|duration_ms=100", "F a|duration_ms=9000", "newly_failing"},
        {"P a", "P a|duration_ms=9000", ""},
    };

    for (size_t i = 0; i < COUNT(rows); i++)
        assert_text(topics_of(rows[i][0], rows[i][1]), rows[i][2]);
}
END_TEST

START_TEST(slower_tests_are_listed_by_how_much_and_the_others_by_key)
{
    const testodelta_report *report = compare_tests(
        "3P t|duration_ms=0",
        "F z; F y; P t2|duration_ms=600; P t1|duration_ms=900; P t0|duration_ms=600", NULL);

    assert_text(topic(report, TESTODELTA_TOPIC_SLOWER), "t1 t0 t2");
    assert_text(topic(report, TESTODELTA_TOPIC_NEWLY_FAILING), "y z");
}
END_TEST

/* `number` moves the place at which the message is cut. */
static const testodelta_run *long_failure(int number, const char *separator, const char *further)
{
    const char *message = formatted("got %d", number);

    for (int i = 0; i < 400; i++)
        message = formatted("%s%sno %c", message, separator, 'g' + i % 19);
    return read_text(formatted("<testsuite name='pytest'><testcase name='a'><failure "
                               "message='%s'/>%s</testcase></testsuite>",
                               message, further),
                     NULL);
}

START_TEST(a_long_failure_hides_no_further_error)
{
    static const char *const separators[] = {
        " ", " and so on, and so on, and so on, and so on, and so on, and so on&#10;"};
    static const char *const errors[] = {
        "</testcase><testcase name='a'><error message='failed on teardown with x'/>",
        "<failure message='leak'/>"};

    for (size_t i = 0; i < COUNT(separators) * COUNT(errors); i++) {
        const char *separator = separators[i / COUNT(errors)];
        const char *error = errors[i % COUNT(errors)];
        const testodelta_run *both = long_failure(1, separator, error);

        assert_judged(compare(long_failure(1, separator, ""), both, NULL),
                      "inconclusive new_cause");
        assert_judged(compare(both, long_failure(1234567, separator, error), NULL), "pass");
    }
}
END_TEST

/* Sixty lines with a number each, and `odd` in the tenth. */
static const testodelta_run *many_lines(uint64_t seed, const char *odd, const char *further)
{
    const char *message = "rows differ";

    for (int i = 1; i < 60; i++)
        message = formatted("%s&#10;row %d is missing%s", message, 1 << random_below(&seed, 20),
                            i == 10 ? odd : "");
    return read_text(formatted("<testsuite><testcase name='a'><failure message='%s'/>%s</testcase>"
                               "</testsuite>",
                               message, further),
                     NULL);
}

START_TEST(the_place_of_a_cut_is_no_new_cause)
{
    for (uint64_t seed = 2; seed < 40; seed++) {
        const char *further = seed % 2 ? "<failure message='leak'/>" : "";
        const testodelta_run *baseline = many_lines(1, "", further);

        assert_judged(compare(baseline, many_lines(seed, "", further), NULL), "pass");
        assert_judged(compare(baseline, many_lines(seed, " twice", further), NULL),
                      "inconclusive new_cause");
        assert_judged(compare(baseline, many_lines(seed, "", "<failure message='hang'/>"), NULL),
                      "inconclusive new_cause");
    }
}
END_TEST

static const testodelta_run *failing_with(const char *errors, const testodelta_options *options)
{
    return read_text(formatted("<testsuite><testcase name='a'>%s</testcase></testsuite>", errors),
                     options);
}

static const char *failure(const char *message)
{
    return formatted("<failure message='%s'/>", message);
}

static void assert_causes(const char *before, const char *after, const char *expected)
{
    const testodelta_run *baseline = failing_with(before, NULL);
    const testodelta_run *current = failing_with(after, NULL);

    assert_judged(compare(baseline, current, NULL), expected);
    assert_judged(compare(saved_copy(baseline), current, NULL), expected);
}

START_TEST(a_message_that_grows_past_the_cut_has_a_new_cause)
{
    for (size_t lines = 25; lines < 1000; lines += lines < 50 ? 1 : 100) {
        const char *old = repeated("the field is not the same&#10;", lines);

        assert_causes(failure(old), failure(formatted("%s%s", old, repeated("it leaks&#10;", 30))),
                      "inconclusive new_cause");
    }
}
END_TEST

START_TEST(a_number_that_takes_a_message_past_the_cut_is_no_new_cause)
{
    for (size_t words = 480; words < 500; words++) {
        const char *first = failure(repeated("x ", words));

        assert_causes(formatted("%s%s", first, failure("took 9 ms")),
                      formatted("%s%s", first, failure("took 1234567890 ms")), "pass");
    }
}
END_TEST

/* Forty errors of 150 bytes or so, of which the one at `odd` is of another kind. */
static const char *many_errors(uint64_t seed, int odd)
{
    const char *errors = "";

    for (int i = 0; i < 40; i++)
        errors = formatted("%s<failure message='%s %c: %d, %s'/>", errors,
                           i == odd ? "crashed at" : "wrong", 'g' + i % 19,
                           1 << random_below(&seed, 20), repeated("and so on ", 13));
    return errors;
}

START_TEST(each_of_many_errors_is_part_of_the_cause)
{
    for (int odd = 0; odd < 40; odd++) {
        assert_causes(many_errors(1, -1), many_errors(2, odd), "inconclusive new_cause");
        assert_causes(many_errors(1, odd), many_errors((uint64_t)odd + 2, odd), "pass");
    }
    assert_causes(failure("old"), formatted("<error message='new'/>%s", failure("old")),
                  "inconclusive new_cause");
}
END_TEST

START_TEST(where_a_reader_cuts_a_trace_is_no_new_cause)
{
    const char *frames = repeated("\n  at Object.call (cart.js:1:1)", 3000);
    const char *before = formatted("<failure>got 1%s</failure>", frames);

    for (size_t digits = 2; digits < 40; digits++)
        assert_causes(before,
                      formatted("<failure>got %s%s</failure>", repeated("1", digits), frames),
                      "pass");
}
END_TEST

START_TEST(a_secret_is_no_part_of_the_cause_of_a_long_message)
{
    testodelta_options *options = with_item(new_options(), TESTODELTA_OPTION_SECRET, "marmalade");
    const char *rest = repeated("and so on ", 120);

    with_item(options, TESTODELTA_OPTION_SECRET, "porridge");
    assert_judged(compare(failing_with(failure(formatted("%s marmalade", rest)), options),
                          failing_with(failure(formatted("%s porridge", rest)), options), NULL),
                  "pass");
}
END_TEST

START_TEST(a_secret_that_is_named_after_saving_is_no_new_cause)
{
    testodelta_options *options = with_item(new_options(), TESTODELTA_OPTION_SECRET, "marmalade");
    const char *message = formatted("no marmalade%s", repeated(" and so on", 120));
    const char *saved = saved_as("baseline.json", failing_with(failure(message), NULL));

    assert_judged(compare(read_path(saved, options), failing_with(failure(message), options), NULL),
                  "pass");
    assert_judged(compare(read_path(saved, options),
                          failing_with(failure(formatted("still %s", message)), options), NULL),
                  "inconclusive new_cause");
}
END_TEST

static const char *go_output(const char *line)
{
    return formatted("{'Action':'output','Package':'p','Test':'TestA','Output':'%s\\n'}\n", line);
}

/* A Go test that reports `first`, and then so many lines with a number. */
static const testodelta_run *go_failure(const char *first, size_t lines, int number)
{
    static const char ending[] =
        "{'Action':'fail','Package':'p','Test':'TestA'}\n{'Action':'fail','Package':'p'}\n";
    const char *rest = repeated(go_output(formatted("a_test.go:9: got %d", number)), lines);

    return read_text(json(formatted("%s%s%s", go_output(first), rest, ending)), NULL);
}

START_TEST(the_start_of_long_go_output_is_part_of_the_cause)
{
    for (size_t lines = 30; lines < 400; lines += 17) {
        const testodelta_run *baseline = go_failure("wrong colour", lines, 1);

        assert_judged(compare(baseline, go_failure("wrong colour", lines, 1234567), NULL), "pass");
        assert_judged(compare(baseline, go_failure("no password", lines, 1), NULL),
                      "inconclusive new_cause");
    }
}
END_TEST

START_TEST(a_secret_that_is_named_late_hides_no_end_of_go_output)
{
    testodelta_options *options = with_item(new_options(), TESTODELTA_OPTION_SECRET, "test.go");
    const char *saved = saved_as("baseline.json", go_failure("wrong colour", 60, 1));
    const char *longer = saved_as("current.json", go_failure("wrong colour", 61, 1));

    assert_judged(compare(read_path(saved, options), read_path(longer, options), NULL),
                  "inconclusive new_cause");
}
END_TEST

/* Saved format 1 has the first 997 bytes, and an ellipsis. */
START_TEST(a_message_that_was_cut_without_a_code_counts_as_far_as_it_goes)
{
    static const char *const rows[] = {"row 1 is missing;&#10;", "row 1 is missing; "};

    for (size_t i = 0; i < COUNT(rows); i++) {
        const char *whole = repeated(rows[i], 100);
        const char *cut = formatted("%srow 1 i\u2026", repeated(rows[i], 55));

        assert_causes(failure(cut), failure(whole), "pass");
        assert_causes(failure(cut), failure(formatted("row 1234567%s", whole + 5)), "pass");
        assert_causes(failure(cut), failure(formatted("a %s", whole)), "inconclusive new_cause");
        assert_causes(failure(cut), failure(repeated(rows[i], 10)), "inconclusive new_cause");
    }
}
END_TEST

SUITE("topics", a_secret_that_is_named_late_hides_no_end_of_go_output,
      a_secret_that_is_named_after_saving_is_no_new_cause,
      the_start_of_long_go_output_is_part_of_the_cause,
      a_message_that_grows_past_the_cut_has_a_new_cause,
      a_number_that_takes_a_message_past_the_cut_is_no_new_cause,
      each_of_many_errors_is_part_of_the_cause, where_a_reader_cuts_a_trace_is_no_new_cause,
      a_secret_is_no_part_of_the_cause_of_a_long_message,
      a_message_that_was_cut_without_a_code_counts_as_far_as_it_goes,
      the_place_of_a_cut_is_no_new_cause, each_test_comes_under_its_topics,
      slower_tests_are_listed_by_how_much_and_the_others_by_key,
      a_long_failure_hides_no_further_error)
