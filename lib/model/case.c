#include "model/case.h"

#include "base/timestamp.h"

#define MS_PER_YEAR (366.0 * TDI_SECONDS_PER_DAY * 1000)

int tdi_status_severity(unsigned status)
{
    static const int severity[TDI_STATUS_COUNT] = {
        [TESTODELTA_CASE_PASSED] = 0, [TESTODELTA_CASE_SKIPPED] = 1, [TESTODELTA_CASE_UNKNOWN] = 2,
        [TESTODELTA_CASE_BROKEN] = 3, [TESTODELTA_CASE_FAILED] = 4,
    };

    return severity[status];
}

int64_t tdi_duration_of_ms(double ms)
{
    return ms >= 0 && ms <= MS_PER_YEAR ? (int64_t)(ms * TDI_NS_PER_MS + 0.5) : TDI_NO_DURATION;
}

double tdi_case_duration_ms(const testodelta_case *test)
{
    return test && test->duration_ns != TDI_NO_DURATION ? (double)test->duration_ns / TDI_NS_PER_MS
                                                        : TDI_MISSING;
}

const char *testodelta_case_get_key(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_KEY);
}

const char *testodelta_case_get_name(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_NAME);
}

const char *testodelta_case_get_group(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_GROUP);
}

const char *testodelta_case_get_stage(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_STAGE);
}

const char *testodelta_case_get_file(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_FILE);
}

const char *testodelta_case_get_suite(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_SUITE);
}

const char *testodelta_case_get_message(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_MESSAGE);
}

const char *testodelta_case_get_detail(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_DETAIL);
}

const char *testodelta_case_get_source_file(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_SOURCE_FILE);
}

bool testodelta_case_get_source_line(const testodelta_case *test, uint64_t *line)
{
    if (!test || tdi_case_rare(test)->source_line == 0)
        return false;
    if (line)
        *line = test->rare->source_line;
    return true;
}

const char *testodelta_case_get_tags(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_TAGS);
}

const char *testodelta_case_get_full_name(const testodelta_case *test)
{
    return tdi_case_text(test, TESTODELTA_FIELD_FULL_NAME);
}

testodelta_case_status testodelta_case_get_status(const testodelta_case *test)
{
    return test ? test->status : TESTODELTA_CASE_UNKNOWN;
}

bool testodelta_case_get_duration_ms(const testodelta_case *test, double *value)
{
    return tdi_give_number(tdi_case_duration_ms(test), value);
}

bool testodelta_case_get_start_ms(const testodelta_case *test, double *value)
{
    return tdi_give_number(tdi_case_number(test, TESTODELTA_FIELD_START_MS), value);
}

size_t testodelta_case_get_attempts(const testodelta_case *test)
{
    return test ? test->attempts : 0;
}

bool testodelta_case_is_flaky(const testodelta_case *test)
{
    return test && (test->flags & TDI_CASE_FLAKY);
}
