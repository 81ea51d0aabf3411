/* Single tests over a history. */
#include "history/histories.h"

/*
 * A letter is a status, or X: failed for another cause, N: failed with no message, R: passed on
 * retry, T: passed on retry after the usual failure.
 */
static const char *case_for(char letter, const char *name)
{
    switch (letter) {
    case '-':
        return "";
    case 'R':
        return formatted("P %s|flaky=1", name);
    case 'T':
        return formatted("P %s|flaky=1|message=timeout", name);
    case 'X':
        return formatted("F %s|message=crash", name);
    case 'N':
        return formatted("F %s", name);
    default:
        return formatted("%c %s|message=timeout", letter, name);
    }
}

/* The records of the tests a and b, a letter for each run. The last two runs are compared. */
static const testodelta_report *after(const char *a, const char *b)
{
    testodelta_history *history = new_history(NULL);
    const testodelta_run *baseline = NULL;
    const testodelta_run *current = NULL;

    for (size_t i = 0; a[i]; i++) {
        if (baseline)
            add_run(history, baseline);
        baseline = current;
        current = test_run(formatted("id=%zu; P steady; %s; %s", i, case_for(a[i], "a"),
                                     b ? case_for(b[i], "b") : ""));
    }
    return compare(baseline, current, with_history(history));
}

static const testodelta_track *track_of_change(const testodelta_report *report, size_t index)
{
    return testodelta_report_find_track(
        report, testodelta_case_diff_get_change(testodelta_report_get_case_diff(report), index));
}

START_TEST(a_test_is_excused_if_it_has_flaked_with_this_cause)
{
    static const char *const excused[] = {"FPFPF", "FPBPB", "FSP-FPSF", "FPXPX", "PTPF", "PPTF"};
    static const char *const blamed[] = {
        "PF",
        "PFPF",
        "FFFPPF",
        "FPFPX",
        "NPNPN",
        "FSFSF",
        "F-F-PF",
        "RRRF",
        "TTTX",
        "PFFFPPFFFFPF",             /* broken twice */
        "PXPXPFFFPF",               /* flaky, but this cause was a breakage */
        "FPFPPPPPPPPPPPPPPPPPPF",   /* the first flake has left the window */
        "FFFFPFPPPPPPPPPPPPPPPPPF", /* the window starts with the end of a breakage */
    };

    for (size_t i = 0; i < COUNT(excused); i++) {
        assert_judged(after(excused[i], NULL), "pass");
        assert_text(topic(after(excused[i], NULL), TESTODELTA_TOPIC_EXCUSED), "a");
    }
    for (size_t i = 0; i < COUNT(blamed); i++)
        assert_judged(after(blamed[i], NULL), "fail newly_failing");
}
END_TEST

static const testodelta_report *after_flakes(const char *first, const char *second, const char *now)
{
    testodelta_history *history = new_history(NULL);

    add_run(history, test_run(formatted("id=1; F a|message=%s", first)));
    add_run(history, test_run("id=2; P a"));
    add_run(history, test_run(formatted("id=3; F a|message=%s", second)));
    return compare_tests("id=4; P a", formatted("id=5; F a|message=%s", now),
                         with_history(history));
}

START_TEST(only_numbers_that_were_seen_to_vary_may_differ)
{
    assert_judged(after_flakes("89 == 90", "89 == 90", "89 == 90"), "pass");
    assert_judged(after_flakes("89 == 90", "89 == 90", "0 == 90"), "fail newly_failing");
    assert_judged(after_flakes("89 == 90", "88 == 90", "0 == 90"), "pass");
    assert_judged(after_flakes("89 == 90", "88 == 90", "89 == 91"), "fail newly_failing");
    assert_judged(after_flakes("no Cart@1f3a9c20", "no Cart@1f3a9c20", "no Cart@77aa01b2"), "pass");
}
END_TEST

START_TEST(a_long_message_is_known_wherever_it_was_cut)
{
    const char *rows = repeated("\nrow 7 is missing", 80);
    const char *first = formatted("after 1%s", rows);
    const char *second = formatted("after 1%s%s", repeated("0", 40), rows);

    assert_judged(after_flakes(first, second, first), "pass");
    assert_judged(after_flakes(second, first, first), "pass");
    assert_judged(after_flakes(first, second, formatted("%s twice", first)), "fail newly_failing");
}
END_TEST

START_TEST(an_excuse_covers_one_test_and_changes_no_label)
{
    const testodelta_report *report = after("FPFPF", "PPPPF");

    assert_text(topic(report, TESTODELTA_TOPIC_NEWLY_FAILING), "b");
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(testodelta_report_get_case_diff(report),
                                                          TESTODELTA_CHANGE_REGRESSION),
                      2);
}
END_TEST

START_TEST(a_track_has_the_statuses_and_the_evidence)
{
    const testodelta_track *track = track_of_change(after("-FRXPFSF", NULL), 0);
    const char *strip = "";
    size_t since;

    for (size_t i = 0; i < 8; i++) {
        testodelta_case_status status;

        strip = joined(strip, testodelta_track_get_status(track, i, &status)
                                  ? testodelta_case_status_name(status)
                                  : "-");
    }
    assert_text(strip, "- failed passed failed passed failed skipped failed");
    assert_text(testodelta_case_get_name(testodelta_track_get_case(track)), "a");
    ck_assert_uint_eq(testodelta_track_get_flip_count(track), 4);
    ck_assert_uint_eq(testodelta_track_get_recovery_count(track), 2);
    ck_assert_uint_eq(testodelta_track_get_retry_pass_count(track), 1);
    ck_assert_uint_eq(testodelta_track_get_same_cause_count(track), 2);
    ck_assert(testodelta_track_get_failing_since(track, &since) && since == 5);
}
END_TEST

START_TEST(removed_and_still_failing_tests_have_tracks)
{
    const testodelta_report *report = after("PFF-", "PFFF");
    const testodelta_track *removed = track_of_change(report, 0);
    const testodelta_track *failing = testodelta_report_find_track(
        report, testodelta_report_get_change(report, TESTODELTA_TOPIC_STILL_FAILING, 0));
    size_t since;

    ck_assert(removed && !testodelta_track_get_failing_since(removed, &since));
    ck_assert(testodelta_track_get_failing_since(failing, &since) && since == 1);
}
END_TEST

static const char *ranking(const char *a, const char *b)
{
    const testodelta_report *report = after(a, b);
    const char *names = "";

    for (size_t i = 0; i < testodelta_report_get_flaky_count(report); i++)
        names = joined(names, testodelta_case_get_name(testodelta_track_get_case(
                                  testodelta_report_get_flaky(report, i))));
    return names;
}

START_TEST(the_flakiest_tests_are_ranked)
{
    assert_text(ranking("PPFPFP", "FPFPFP"), "b a");
    assert_text(ranking("FPFPFP", "FPFPFP"), "a b");
    assert_text(ranking("PPFFPP", "PRPPPP"), "b");
    assert_text(ranking("FPFPF-", NULL), "");
}
END_TEST

START_TEST(a_namesake_never_borrows_a_record)
{
    testodelta_history *history = new_history(NULL);

    for (int i = 0; i < 4; i++)
        add_run(history, test_run(formatted("id=%d; %c a|message=timeout; P a", i, "FP"[i % 2])));
    assert_judged(
        compare_tests("id=B; P a; P a", "id=C; F a|message=timeout; P a", with_history(history)),
        "pass");
    assert_judged(
        compare_tests("id=B; P a; P a", "id=C; P a; F a|message=timeout", with_history(history)),
        "fail newly_failing");
}
END_TEST

/* The test always fails in the first stage, and has so far passed in the second. */
static const testodelta_report *after_turns_in(const char *first, const char *second)
{
    testodelta_history *history = new_history(NULL);

    for (int i = 0; i < 4; i++)
        add_run(history, test_run(formatted("id=%d; %c a|message=timeout|stage=%s", i, "FP"[i % 2],
                                            i % 2 ? second : first)));
    return compare_tests(formatted("id=B; P a|stage=%s", second),
                         formatted("id=C; F a|message=timeout|stage=%s", second),
                         with_history(history));
}

START_TEST(a_record_follows_a_test_between_shards_but_not_platforms)
{
    assert_judged(after_turns_in("shard-1", "shard-12"), "pass");
    assert_judged(after_turns_in("linux", "windows"), "fail newly_failing");
}
END_TEST

SUITE("tracks", a_long_message_is_known_wherever_it_was_cut,
      a_record_follows_a_test_between_shards_but_not_platforms,
      a_test_is_excused_if_it_has_flaked_with_this_cause,
      only_numbers_that_were_seen_to_vary_may_differ,
      an_excuse_covers_one_test_and_changes_no_label, a_track_has_the_statuses_and_the_evidence,
      removed_and_still_failing_tests_have_tracks, the_flakiest_tests_are_ranked,
      a_namesake_never_borrows_a_record)
