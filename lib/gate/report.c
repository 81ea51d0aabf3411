/* Public access to a report. */
#include "gate/gate.h"

void testodelta_report_free(testodelta_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < TDI_TOPIC_COUNT; i++)
        free(report->topics[i].list.items);
    for (size_t i = 0; i < report->known_failures.count; i++)
        free(report->known_failures.items[i].matches.list.items);
    free(report->findings.items);
    free(report->warnings.items);
    free(report->causes.list.items);
    free(report->owner_groups.list.items);
    tdi_names_free(&report->source_files);
    free(report->file_owners.items);
    free(report->reruns.items);
    free(report->renames.list.items);
    free(report->known_failures.items);
    free(report->timeline.items);
    free(report->trends.list.items);
    free(report->trends.unusual.items);
    tdi_tracks_free(&report->tracks);
    testodelta_case_diff_free(report->case_diff);
    testodelta_delta_free(report->delta);
    tdi_arena_free(&report->arena);
    free(report);
}

testodelta_verdict testodelta_report_get_verdict(const testodelta_report *report)
{
    if (report && report->findings.count == 0)
        return TESTODELTA_VERDICT_PASS;
    return testodelta_finding_get_verdict(testodelta_report_get_finding(report, 0));
}

bool testodelta_report_passed(const testodelta_report *report)
{
    return testodelta_report_get_verdict(report) == TESTODELTA_VERDICT_PASS;
}

const testodelta_delta *testodelta_report_get_delta(const testodelta_report *report)
{
    return report ? report->delta : NULL;
}

const testodelta_case_diff *testodelta_report_get_case_diff(const testodelta_report *report)
{
    return report ? report->case_diff : NULL;
}

size_t testodelta_report_get_warning_count(const testodelta_report *report)
{
    return report ? report->warnings.count : 0;
}

const char *testodelta_report_get_warning(const testodelta_report *report, size_t index)
{
    return index < testodelta_report_get_warning_count(report) ? report->warnings.items[index]
                                                               : NULL;
}

size_t testodelta_report_get_finding_count(const testodelta_report *report)
{
    return report ? report->findings.count : 0;
}

const testodelta_finding *testodelta_report_get_finding(const testodelta_report *report,
                                                        size_t index)
{
    return report ? TDI_ARRAY_AT(report->findings, index) : NULL;
}

size_t testodelta_report_get_change_count(const testodelta_report *report, testodelta_topic topic)
{
    return report && (size_t)topic < TDI_TOPIC_COUNT ? report->topics[topic].list.count : 0;
}

const testodelta_change *testodelta_report_get_change(const testodelta_report *report,
                                                      testodelta_topic topic, size_t index)
{
    return index < testodelta_report_get_change_count(report, topic)
               ? &report->topics[topic].list.items[index]
               : NULL;
}

size_t testodelta_report_get_cause_count(const testodelta_report *report)
{
    return report ? report->causes.list.count : 0;
}

const testodelta_cause *testodelta_report_get_cause(const testodelta_report *report, size_t index)
{
    return report ? TDI_ARRAY_AT(report->causes.list, index) : NULL;
}

size_t testodelta_report_get_rerun_count(const testodelta_report *report)
{
    return report ? report->reruns.count : 0;
}

const char *testodelta_report_get_rerun(const testodelta_report *report, size_t index)
{
    return index < testodelta_report_get_rerun_count(report) ? report->reruns.items[index] : NULL;
}

size_t testodelta_report_get_rename_count(const testodelta_report *report)
{
    return report ? report->renames.list.count : 0;
}

const testodelta_rename *testodelta_report_get_rename(const testodelta_report *report, size_t index)
{
    return report ? TDI_ARRAY_AT(report->renames.list, index) : NULL;
}

size_t testodelta_report_get_known_failure_count(const testodelta_report *report)
{
    return report ? report->known_failures.count : 0;
}

const testodelta_known_failure *testodelta_report_get_known_failure(const testodelta_report *report,
                                                                    size_t index)
{
    return report ? TDI_ARRAY_AT(report->known_failures, index) : NULL;
}

size_t testodelta_report_get_timeline_count(const testodelta_report *report)
{
    return report ? report->timeline.count : 0;
}

const char *testodelta_report_get_timeline_label(const testodelta_report *report, size_t index)
{
    return index < testodelta_report_get_timeline_count(report) ? report->timeline.items[index]
                                                                : NULL;
}

const testodelta_track *testodelta_report_find_track(const testodelta_report *report,
                                                     const testodelta_change *change)
{
    return report ? tdi_tracks_find(&report->tracks, change) : NULL;
}

size_t testodelta_report_get_flaky_count(const testodelta_report *report)
{
    return report ? report->tracks.flakiest.count : 0;
}

const testodelta_track *testodelta_report_get_flaky(const testodelta_report *report, size_t rank)
{
    return rank < testodelta_report_get_flaky_count(report) ? report->tracks.flakiest.items[rank]
                                                            : NULL;
}

size_t testodelta_report_get_trend_count(const testodelta_report *report)
{
    return report ? report->trends.list.count : 0;
}

const testodelta_trend *testodelta_report_get_trend(const testodelta_report *report, size_t index)
{
    return report ? TDI_ARRAY_AT(report->trends.list, index) : NULL;
}
