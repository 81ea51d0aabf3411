/* Tables of verdicts. A row is the baseline, the current run, and the judgement. */
#ifndef VERDICTS_H
#define VERDICTS_H

#include "model/runs.h"

#define assert_test_verdicts(rows, options)                                                        \
    check_verdicts(compare_tests, rows, COUNT(rows), options)
#define assert_load_verdicts(rows, options)                                                        \
    check_verdicts(compare_loads, rows, COUNT(rows), options)

typedef const testodelta_report *comparison(const char *baseline, const char *current,
                                            const testodelta_options *options);

static inline void check_verdicts(comparison *judge, const char *const (*rows)[3], size_t count,
                                  const testodelta_options *options)
{
    for (size_t i = 0; i < count; i++) {
        const testodelta_report *report = judge(rows[i][0], rows[i][1], options);

        ck_assert_msg(strcmp(judgement(report), rows[i][2]) == 0,
                      "from \"%s\" to \"%s\": expected \"%s\", got \"%s\"", rows[i][0], rows[i][1],
                      rows[i][2], judgement(report));
        for (size_t j = 0; j < testodelta_report_get_finding_count(report); j++) {
            const testodelta_finding *finding = testodelta_report_get_finding(report, j);

            ck_assert(testodelta_finding_get_message(finding)[0] &&
                      testodelta_finding_get_advice(finding)[0]);
        }
    }
}

#endif
