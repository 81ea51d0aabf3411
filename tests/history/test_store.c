/* Which baseline and history a store gives, and what it keeps. */
#include <dirent.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "history/histories.h"

enum {
    MOST_ANCESTORS = 40
};

typedef testodelta_status store_call(const char *store, const char *const *ancestors, size_t count,
                                     const testodelta_run *current,
                                     const testodelta_options *options, testodelta_report **report,
                                     testodelta_error **error);

struct outcome {
    const testodelta_report *report;
    const char *status;
    const char *message;
};

static void free_report(void *report)
{
    testodelta_report_free(report);
}

/* `ancestry` is a list of ids with spaces between them. */
static struct outcome try_store(store_call *call, const char *ancestry, const testodelta_run *run,
                                const testodelta_options *options)
{
    const char *ancestors[MOST_ANCESTORS];
    testodelta_error *error = NULL;
    testodelta_report *report;
    testodelta_status status;
    size_t count = 0;

    for (char *rest = formatted("%s", ancestry); rest && rest[0];)
        ancestors[count++] = strsep(&rest, " ");
    status = call(scratch_path("store"), ancestors, count, run, options, &report, &error);
    if (error)
        return (struct outcome){NULL, testodelta_status_name(status),
                                testodelta_error_get_message(kept_error(error))};
    return (struct outcome){keep_until_end(report, free_report), testodelta_status_name(status),
                            NULL};
}

static const testodelta_report *use_store(store_call *call, const char *ancestry,
                                          const testodelta_run *run,
                                          const testodelta_options *options)
{
    struct outcome outcome = try_store(call, ancestry, run, options);

    assert_text(outcome.message, NULL);
    return outcome.report;
}

/* The first of the ids is the run's own. */
static const testodelta_report *record(const char *ancestry, const char *tests)
{
    int id_size = (int)strcspn(ancestry, " ");

    return use_store(testodelta_store_record, ancestry,
                     test_run(formatted("id=%.*s; %s", id_size, ancestry, tests)), NULL);
}

static const testodelta_report *check(const char *ancestry, const char *tests)
{
    return use_store(testodelta_store_compare, ancestry, test_run(tests), NULL);
}

static const char *baseline_of(const testodelta_report *report)
{
    return testodelta_run_get_property(
        testodelta_delta_get_baseline(testodelta_report_get_delta(report)), TESTODELTA_PROPERTY_ID);
}

static int is_listed(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* The names of the store's files in their order, without the times that start them. */
static const char *files(void)
{
    struct dirent **entries;
    int count = scandir(scratch_path("store"), &entries, is_listed, alphasort);
    const char *names = "";

    for (int i = 0; i < count; i++) {
        names = joined(names, entries[i]->d_name + strspn(entries[i]->d_name, "0123456789_"));
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    return names;
}

/* Relative to the scratch folder. */
static const char *file_of(const char *id)
{
    DIR *folder = opendir(scratch_path("store"));
    const char *path = NULL;

    ck_assert(folder);
    for (struct dirent *entry; (entry = readdir(folder));)
        if (strstr(entry->d_name, formatted("_%s.json", id)))
            path = formatted("store/%s", entry->d_name);
    closedir(folder);
    ck_assert(path);
    return path;
}

/* The commits m1 to m`count`, each the child of the one before. Returns the last one's ancestry. */
static const char *record_main(int count)
{
    const char *ancestry = "";

    for (int i = 1; i <= count; i++) {
        ancestry = formatted("m%d %s", i, ancestry);
        record(ancestry, "P a");
    }
    return ancestry;
}

START_TEST(the_first_test_run_is_judged_against_no_tests)
{
    assert_judged(check("c1", "P a"), "pass");
    assert_contains(warnings(check("c1", "P a")), "no baseline");
    assert_judged(check("c1", "P a; F b"), "fail newly_failing");
    assert_judged(check("c1", "passed=3; failed=1"), "fail more_failures");
    assert_judged(use_store(testodelta_store_compare, "c1", test_run("P a; F b"),
                            options_with_text(TESTODELTA_OPTION_ONLY, "a")),
                  "pass");
    ck_assert(access(scratch_path("store"), F_OK) != 0);
    assert_judged(record("c1", "F b"), "fail newly_failing");
    assert_text(files(), "test___c1.json");
}
END_TEST

#define LOAD "totalRequests=9000; totalErrors=0; latency_p95="

START_TEST(the_first_load_run_is_inconclusive)
{
    const testodelta_run *run = load_run("id=c1; own_verdict=FAIL; " LOAD "100");

    assert_judged(use_store(testodelta_store_record, "c1", run, NULL), "inconclusive no_baseline");
}
END_TEST

START_TEST(a_load_run_meets_its_own_commit_and_is_never_swapped)
{
    const testodelta_report *report;

    use_store(testodelta_store_record, "c1", load_run("id=c1; created_at=2026-03-02; " LOAD "100"),
              NULL);
    report = use_store(testodelta_store_compare, "c1",
                       load_run("id=c1; created_at=2026-03-01; " LOAD "200"), NULL);
    assert_judged(report, "fail latency");
    assert_text(baseline_of(report), "c1");
}
END_TEST

START_TEST(a_branch_meets_the_commit_that_it_left)
{
    record("m1", "P a; F old|message=boom");
    record("m2 m1", "P a; P old; 9P added");
    assert_judged(check("b2 b1 m1", "P a; F old|message=boom"), "pass");
    assert_text(baseline_of(check("b2 b1 m1", "P a")), "m1");
    assert_text(warnings(check("b2 b1 m1", "P a; P old")), "");
    assert_text(baseline_of(check("merge b2 m2 b1 m1", "P a")), "m2");
}
END_TEST

START_TEST(a_commit_is_its_own_ancestor_unless_it_is_being_recorded)
{
    record("m1", "P a");
    assert_judged(record("m2 m1", "F a"), "fail newly_failing");
    assert_judged(check("m2 m1", "F a"), "pass");
    assert_judged(check("", "id=m1; F a"), "fail newly_failing");
    assert_judged(record("m2 m1", "F a"), "fail newly_failing");
    assert_judged(record("m2", "F a"), "fail newly_failing");
    assert_text(files(), "test___m1.json test___m2.json");
}
END_TEST

START_TEST(without_a_known_ancestor_the_latest_run_serves_whatever_the_file_times)
{
    const struct timeval long_ago[2] = {{.tv_sec = 1}, {.tv_sec = 1}};

    record("z", "P a");
    record("y", "P a");
    record("x", "P a");
    ck_assert_int_eq(utimes(scratch_path(file_of("x")), long_ago), 0);
    assert_text(timeline(check("", "id=now; P a")), "z y x now");
    assert_contains(warnings(check("stranger", "P a")), "its latest run, x");
}
END_TEST

START_TEST(the_history_is_the_baseline_s_own_ancestors)
{
    record_main(2);
    record("side m2 m1", "P a");
    record("m3 m2 m1", "P a");
    record("m4 m3 m2 m1", "P a");
    assert_text(timeline(check("b m3 m2 m1", "id=b; P a")), "m1 m2 m3 b");
    /* A shallow clone knows only the parent. */
    assert_text(timeline(check("b m4", "id=b; P a")), "m1 m2 m3 m4 b");
}
END_TEST

START_TEST(kinds_profiles_and_types_share_a_store_without_mixing)
{
    const testodelta_options *windows =
        options_with_text(TESTODELTA_OPTION_TEST_KIND, "win/py_3 %");

    record("m1", "test_kind=linux; P a");
    use_store(testodelta_store_record, "m1", test_run("id=m1; F a"), windows);
    use_store(testodelta_store_record, "m1", load_run("id=m1; profile=7; " LOAD "100"), NULL);
    assert_text(files(), "test_linux__m1.json test_win%2Fpy%5F3%20%25__m1.json load__7_m1.json");
    assert_judged(check("b m1", "test_kind=linux; F a"), "fail newly_failing");
    assert_judged(use_store(testodelta_store_compare, "b m1", test_run("F a"), windows), "pass");
    assert_text(baseline_of(check("b m1", "P a")), NULL);
    assert_judged(
        use_store(testodelta_store_compare, "b m1", load_run("profile=8; " LOAD "100"), NULL),
        "inconclusive no_baseline");
}
END_TEST

#define BOOM "F a|message=boom; "

START_TEST(a_run_that_stopped_early_does_not_shrink_the_baseline)
{
    const char *ancestry = "m1";

    record(ancestry, "exit_status=0; P a; 9P t");
    for (int i = 2; i < 30; i++) {
        ancestry = formatted("m%d %s", i, ancestry);
        record(ancestry, "exit_status=1; " BOOM "P t0; S t1");
    }
    assert_contains(judgement(check("b m29", "exit_status=1; " BOOM "P t0")), "inconclusive");
    assert_contains(warnings(check("b m29", "P a")), "8 tests that its own run had lost");
    assert_text(topic(check("b m29", "exit_status=1; " BOOM "8P t"), TESTODELTA_TOPIC_LOST), "t8");
    assert_judged(check("b m29", "exit_status=1; " BOOM "9P t"), "pass");
    record("m30 m29", "exit_status=0; P a; P t0");
    assert_judged(check("b m30", "exit_status=0; P a; P t0"), "pass");
    assert_text(warnings(check("b m30", "exit_status=0; P a; P t0")), "");
}
END_TEST

START_TEST(a_flaky_test_that_stays_broken_is_pointed_out)
{
    const char *outcomes = "PFPFPF";

    for (int i = 0; outcomes[i]; i++)
        record(formatted("m%d m%d", i, i - 1), outcomes[i] == 'F' ? BOOM : "P a");
    assert_text(warnings(record("m6 m5", BOOM)), "");
    assert_contains(warnings(record("m7 m6", BOOM)), "failing for 3 runs or more: a");
}
END_TEST

START_TEST(a_policy_removes_lost_tests_for_good)
{
    record("m1", "P a; P gone");
    record("m2 m1", "exit_status=1; " BOOM);
    use_store(testodelta_store_record, "m3 m2 m1", test_run("id=m3; exit_status=1; " BOOM),
              with_policy("{'removed_tests': ['gone']}"));
    assert_text(topic(check("b m2", "exit_status=1; " BOOM), TESTODELTA_TOPIC_LOST), "gone");
    assert_judged(check("b m3", "exit_status=1; " BOOM), "pass");
}
END_TEST

START_TEST(without_an_exit_status_only_a_suspect_loss_is_remembered)
{
    record("m1", "50P t; P deleted; P crashed");
    assert_judged(record("m2 m1", "50P t; P crashed"), "pass");
    record("m3 m2", "50P t; " BOOM);
    record("m4 m3", "50P t; P a");
    assert_text(topic(check("b m4", "50P t; P a"), TESTODELTA_TOPIC_LOST), "crashed");
}
END_TEST

START_TEST(a_subset_does_not_shrink_the_baseline_and_a_slice_is_refused)
{
    record("m1", "P a; P b");
    use_store(testodelta_store_record, "m2 m1", test_run("id=m2; exit_status=0; P a"),
              options_with_flag(TESTODELTA_OPTION_SUBSET));
    assert_text(topic(check("m2", "P a"), TESTODELTA_TOPIC_LOST), "b");
    assert_text(try_store(testodelta_store_record, "m3", test_run("id=m3; P a"),
                          options_with_text(TESTODELTA_OPTION_ONLY, "a"))
                    .status,
                "invalid_argument");
}
END_TEST

static testodelta_options *excluding(const char *pattern)
{
    return options_with_text(TESTODELTA_OPTION_EXCLUDE, pattern);
}

START_TEST(excluded_tests_are_still_expected)
{
    const testodelta_report *report;
    char *text;

    record("m1", "P a; P b; P c; F slow1|message=boom; P slow2|stage=mac; P slow2|stage=linux");
    use_store(testodelta_store_record, "m2 m1", test_run("id=m2; exit_status=0; P a; P b; P slow1"),
              excluding("slow*"));
    report = use_store(testodelta_store_record, "m3 m2", test_run("id=m3; exit_status=0; P a; P b"),
                       excluding("slow*"));
    assert_text(warnings(report), "");
    assert_ok(testodelta_report_render(report, TESTODELTA_OUTPUT_TEXT, NULL, &text, NULL));
    assert_contains(keep_until_end(text, free), "3 tests of the baseline");
    assert_text(topic(check("m3", "P a; P b"), TESTODELTA_TOPIC_LOST), "slow1 slow2 slow2");
    assert_text(topic(check("m3", "F slow1|message=boom"), TESTODELTA_TOPIC_STILL_FAILING),
                "slow1");
}
END_TEST

START_TEST(a_slice_that_was_saved_before_does_not_shrink_the_baseline)
{
    record("m1", "P a; P b");
    use_store(testodelta_store_record, "m2 m1",
              finished(described(TESTODELTA_RUN_TEST, "id=m2; exit_status=0; P a; P b"),
                       options_with_text(TESTODELTA_OPTION_ONLY, "a")),
              NULL);
    assert_text(topic(check("m2", "P a"), TESTODELTA_TOPIC_LOST), "b");
}
END_TEST

START_TEST(tests_without_an_outcome_and_those_of_an_empty_run_are_still_expected)
{
    record("m1", "P a; P b");
    record("m2 m1", "exit_status=1; " BOOM "U b");
    assert_judged(check("m2", "exit_status=1; " BOOM "U b"), "inconclusive status_unknown");
    record("m3 m1", "exit_status=0; S a");
    assert_text(topic(check("m3", "P a"), TESTODELTA_TOPIC_LOST), "b");
}
END_TEST

START_TEST(a_summary_that_stopped_early_is_no_baseline)
{
    const char *stopped = "exit_status=1; passed=34; failed=1";

    record("m1", "139P t; " BOOM);
    record("m2 m1", stopped);
    assert_judged(record("m3 m2 m1", stopped), "inconclusive fewer_tests");
    assert_text(baseline_of(check("b m3", stopped)), "m1");
    assert_contains(warnings(check("b m3 m2 m1", stopped)), "the run m3 was much smaller");
    record("m4 m3 m2 m1", "exit_status=0; passed=35; failed=0");
    assert_judged(check("b m4", "passed=35; failed=0"), "pass");
}
END_TEST

static const testodelta_report *record_load(const char *id, const char *facts,
                                            const testodelta_options *options)
{
    return use_store(testodelta_store_record, "",
                     load_run(formatted("id=%s; totalErrors=0; latency_p95=9; %s", id, facts)),
                     options);
}

START_TEST(a_short_load_run_is_no_baseline_and_never_prunes_the_last_whole_one)
{
    const testodelta_options *keep_two = options_with_number(TESTODELTA_OPTION_STORE_KEEP, 2);
    const testodelta_options *subset = options_with_flag(TESTODELTA_OPTION_SUBSET);

    record_load("m1", "totalRequests=9000", NULL);
    record_load("m2", "totalRequests=9000", subset);
    assert_judged(record_load("m3", "totalRequests=900; exit_status=0", subset), "pass");
    record_load("m2", "totalRequests=900", NULL);
    record_load("m4", "totalRequests=900", keep_two);
    assert_judged(record_load("m5", "totalRequests=900", keep_two), "inconclusive fewer_requests");
    assert_text(files(), "load___m2.json load___m4+partial.json load___m5+partial.json");
    record_load("m5", "totalRequests=900; exit_status=0", keep_two);
    assert_judged(record_load("m6", "totalRequests=900", keep_two), "pass");
}
END_TEST

#define JTL "timeStamp,elapsed,label,success\n1767225600000,100,/,true\n"

START_TEST(a_load_run_that_was_recorded_as_a_slice_meets_only_the_same_slice)
{
    testodelta_options *slice = excluding("/cart");
    const testodelta_run *without_cart = read_text(JTL, NULL);

    assert_ok(testodelta_options_set_text(slice, TESTODELTA_OPTION_ID, "m1", NULL));
    use_store(testodelta_store_record, "", read_text(JTL "1767225600000,9,/cart,true\n", NULL),
              slice);
    assert_judged(use_store(testodelta_store_compare, "m1", without_cart, NULL),
                  "inconclusive missing_evidence");
    assert_judged(use_store(testodelta_store_compare, "m1", without_cart, excluding("/cart")),
                  "pass");
}
END_TEST

START_TEST(each_series_is_pruned_and_other_files_are_left_alone)
{
    const testodelta_options *options = options_with_number(TESTODELTA_OPTION_STORE_KEEP, 2);

    record("other", "test_kind=ui; P a");
    saved_as("store/by-hand.json", test_run("id=old; P a"));
    write_file("store/notes.txt", "keep this");
    for (int i = 1; i <= 4; i++)
        use_store(testodelta_store_record, "", test_run(formatted("id=m%d; P a", i)), options);
    assert_text(files(),
                "test_ui__other.json test___m3.json test___m4.json by-hand.json notes.txt");
    assert_text(baseline_of(check("b old", "P a")), "old");
}
END_TEST

START_TEST(damage_matters_only_inside_the_window)
{
    const char *ancestry = record_main(25);
    const testodelta_options *lenient = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);
    struct outcome outcome;

    write_file(file_of("m5"), "garbage");
    assert_judged(check(ancestry, "P a"), "pass");
    write_file(file_of("m6"), "{}");
    outcome = try_store(testodelta_store_compare, ancestry, test_run("P a"), NULL);
    assert_text(outcome.status, "malformed");
    assert_contains(outcome.message, "m6.json");
    assert_judged(use_store(testodelta_store_compare, ancestry, test_run("P a"), lenient),
                  "inconclusive unreadable_file");
}
END_TEST

START_TEST(a_damaged_baseline_is_never_taken_for_an_empty_store)
{
    const testodelta_options *lenient = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);

    write_file("store/by-hand.json", "");
    assert_text(try_store(testodelta_store_compare, "b", test_run("P a"), NULL).status,
                "malformed");
    ck_assert_int_eq(unlink(scratch_path("store/by-hand.json")), 0);
    record("m1", "P a; P b");
    write_file(file_of("m1"), "");
    assert_text(try_store(testodelta_store_compare, "b m1", test_run("P a"), NULL).status,
                "malformed");
    assert_judged(use_store(testodelta_store_compare, "b m1", test_run("P a"), lenient),
                  "inconclusive unreadable_file");
}
END_TEST

START_TEST(what_cannot_be_recorded_is_refused)
{
    assert_contains(try_store(testodelta_store_record, "", test_run("P a"), NULL).message,
                    "needs an id");
    assert_text(try_store(testodelta_store_record, "",
                          test_run(formatted("id=%s", repeated("x", 300))), NULL)
                    .status,
                "limit");
    assert_text(
        try_store(testodelta_store_compare, "", test_run("P a"), with_history(new_history(NULL)))
            .status,
        "invalid_argument");
    assert_text(try_store(testodelta_store_compare, "", NULL, NULL).status, "invalid_argument");
    assert_text(files(), "");
    write_file("store/junit.xml", "<testsuite><testcase name='a'/></testsuite>");
    assert_contains(try_store(testodelta_store_compare, "", test_run("P a"), NULL).message,
                    "result files");
}
END_TEST

START_TEST(a_store_among_the_results_is_no_part_of_them)
{
    record("m1", "P a; P b");
    write_file("junit.xml", "<testsuite><testcase name='a'/></testsuite>");
    assert_near(metric(read_path(scratch_path(""), NULL), "total_tests"), 1);
    assert_near(metric(read_path(scratch_path(file_of("m1")), NULL), "total_tests"), 2);
}
END_TEST

START_TEST(a_shard_that_never_reported_is_still_expected)
{
    static const char *const names[] = {"2", "ui"};

    for (size_t i = 0; i < COUNT(names); i++) {
        const char *second =
            saved_as(formatted("shards/%s.json", names[i]), test_run("exit_status=0; P b"));

        saved_as("shards/1.json", test_run("exit_status=0; P a"));
        for (int run = 0; run < 2; run++) {
            use_store(testodelta_store_record, "", read_path(scratch_path("shards"), NULL),
                      options_with_text(TESTODELTA_OPTION_ID, formatted("m%zu%d", i, run)));
            unlink(second);
        }
        assert_text(topic(check(formatted("m%zu1", i), "P a"), TESTODELTA_TOPIC_LOST), "b");
    }
}
END_TEST

enum {
    WRITERS = 4,
    RUNS_OF_A_WRITER = 15
};

struct writer {
    const char *store;
    const testodelta_options *options;
    const testodelta_run *runs[RUNS_OF_A_WRITER];
    int passes;
};

static void *write_runs(void *data)
{
    struct writer *writer = data;

    for (size_t i = 0; i < RUNS_OF_A_WRITER; i++) {
        testodelta_history *history;
        testodelta_report *report;

        testodelta_store_record(writer->store, NULL, 0, writer->runs[i], writer->options, &report,
                                NULL);
        testodelta_history_new(NULL, &history, NULL);
        writer->passes +=
            testodelta_report_passed(report) &&
            testodelta_history_add_path(history, writer->store, NULL, NULL) == TESTODELTA_OK;
        testodelta_history_free(history);
        testodelta_report_free(report);
    }
    return NULL;
}

START_TEST(writers_that_prune_each_other_s_runs_all_succeed)
{
    const testodelta_options *options = options_with_number(TESTODELTA_OPTION_STORE_KEEP, 3);
    struct writer writers[WRITERS];
    pthread_t threads[WRITERS];

    for (int i = 0; i < WRITERS; i++) {
        writers[i] = (struct writer){.store = scratch_path("store"), .options = options};
        for (int j = 0; j < RUNS_OF_A_WRITER; j++)
            writers[i].runs[j] = test_run(formatted("id=%d-%d; 20P t", i / 2, j));
    }
    for (int i = 0; i < WRITERS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, write_runs, &writers[i]), 0);
    for (int i = 0; i < WRITERS; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < WRITERS; i++)
        ck_assert_int_eq(writers[i].passes, RUNS_OF_A_WRITER);
    ck_assert_uint_eq(testodelta_report_get_timeline_count(check("", "20P t")), 3 + 1);
}
END_TEST

static const char *stored_runs(const testodelta_options *options)
{
    testodelta_history *history = new_history(NULL);
    char *text;

    assert_ok(testodelta_history_add_path(history, scratch_path("store"), options, NULL));
    assert_ok(testodelta_history_render(history, TESTODELTA_OUTPUT_JSON, NULL, &text, NULL));
    return keep_until_end(text, free);
}

START_TEST(a_history_takes_one_series_of_a_store)
{
    record("linux-run", "test_kind=linux; P a");
    use_store(testodelta_store_record, "", load_run("id=load-run; profile=7; " LOAD "100"), NULL);
    assert_contains(stored_runs(NULL), "\"load-run\"");
    assert_contains(stored_runs(NULL), "such as its test runs of the kind \\\"linux\\\"");
    assert_contains(stored_runs(options_with_text(TESTODELTA_OPTION_TEST_KIND, "linux")),
                    "\"linux-run\"");
    record("plain-run", "P a");
    record("ui-run", "test_kind=ui; P a");
    assert_contains(stored_runs(NULL), "\"plain-run\"");
    ck_assert(!strstr(stored_runs(options_with_text(TESTODELTA_OPTION_PROFILE, "8")), "-run"));
    assert_contains(stored_runs(options_with_text(TESTODELTA_OPTION_PROFILE, "8")),
                    "no run matches");
    record_load("plain-load", "totalRequests=9", NULL);
    record("latest", "P a");
    assert_contains(stored_runs(NULL),
                    "such as its load runs, with the option profile set to \\\"-");
    assert_contains(stored_runs(options_with_text(TESTODELTA_OPTION_PROFILE, "-")),
                    "\"plain-load\"");
}
END_TEST

START_TEST(an_empty_path_is_not_taken_for_an_empty_store)
{
    testodelta_report *report;

    ck_assert_int_eq(testodelta_store_compare("", NULL, 0, test_run("P a"), NULL, &report, NULL),
                     TESTODELTA_ERR_INVALID_ARGUMENT);
}
END_TEST

SUITE("store", an_empty_path_is_not_taken_for_an_empty_store,
      the_first_test_run_is_judged_against_no_tests, the_first_load_run_is_inconclusive,
      a_load_run_meets_its_own_commit_and_is_never_swapped, a_branch_meets_the_commit_that_it_left,
      a_commit_is_its_own_ancestor_unless_it_is_being_recorded,
      without_a_known_ancestor_the_latest_run_serves_whatever_the_file_times,
      the_history_is_the_baseline_s_own_ancestors,
      kinds_profiles_and_types_share_a_store_without_mixing,
      a_run_that_stopped_early_does_not_shrink_the_baseline, a_policy_removes_lost_tests_for_good,
      without_an_exit_status_only_a_suspect_loss_is_remembered,
      a_subset_does_not_shrink_the_baseline_and_a_slice_is_refused,
      excluded_tests_are_still_expected, a_slice_that_was_saved_before_does_not_shrink_the_baseline,
      tests_without_an_outcome_and_those_of_an_empty_run_are_still_expected,
      a_summary_that_stopped_early_is_no_baseline, a_flaky_test_that_stays_broken_is_pointed_out,
      a_load_run_that_was_recorded_as_a_slice_meets_only_the_same_slice,
      a_short_load_run_is_no_baseline_and_never_prunes_the_last_whole_one,
      each_series_is_pruned_and_other_files_are_left_alone, damage_matters_only_inside_the_window,
      a_damaged_baseline_is_never_taken_for_an_empty_store, what_cannot_be_recorded_is_refused,
      a_store_among_the_results_is_no_part_of_them, a_shard_that_never_reported_is_still_expected,
      writers_that_prune_each_other_s_runs_all_succeed, a_history_takes_one_series_of_a_store)
