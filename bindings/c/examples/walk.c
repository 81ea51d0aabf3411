/*
 * Walks the delta and the case diff of two runs, and prints what got worse and what changed.
 *
 *     walk BASELINE CURRENT
 *
 * Build it with: cmake -B build && cmake --build build
 */
#include <stdio.h>
#include <testodelta.h>

static void print_regressions(const testodelta_delta *delta)
{
    for (size_t i = 0; i < testodelta_delta_get_metric_count(delta); i++) {
        const testodelta_metric_delta *metric = testodelta_delta_get_metric(delta, i);
        double before, after;

        if (testodelta_metric_delta_get_classification(metric) !=
            TESTODELTA_CLASSIFICATION_REGRESSION)
            continue;
        if (testodelta_metric_delta_get_baseline(metric, &before) &&
            testodelta_metric_delta_get_current(metric, &after))
            printf("%s: %g -> %g\n", testodelta_metric_delta_get_name(metric), before, after);
    }
}

/* Load runs and summaries have no case diff. It is NULL then, which has no changes. */
static void print_changes(const testodelta_case_diff *diff)
{
    for (size_t i = 0; i < testodelta_case_diff_get_change_count(diff); i++) {
        const testodelta_change *change = testodelta_case_diff_get_change(diff, i);

        printf("%s: %s\n", testodelta_change_kind_name(testodelta_change_get_kind(change)),
               testodelta_change_get_key(change));
    }
}

int main(int argc, char **argv)
{
    testodelta_error *error = NULL;
    testodelta_report *report;

    if (argc != 3) {
        (void)fputs("usage: walk BASELINE CURRENT\n", stderr);
        return 2;
    }
    if (testodelta_compare_paths(argv[1], argv[2], NULL, &report, &error) != TESTODELTA_OK) {
        (void)fprintf(stderr, "walk: %s\n", testodelta_error_get_message(error));
        testodelta_error_free(error);
        return 2;
    }
    print_regressions(testodelta_report_get_delta(report));
    print_changes(testodelta_report_get_case_diff(report));
    testodelta_report_free(report); /* and with it all that was borrowed */
    return 0;
}
