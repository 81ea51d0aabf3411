#include "model/case.h"

#include "base/error.h"
#include "base/timestamp.h"

#define NS_PER_MS 1e6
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
    return ms >= 0 && ms <= MS_PER_YEAR ? (int64_t)(ms * NS_PER_MS + 0.5) : TDI_NO_DURATION;
}

double tdi_case_duration_ms(const testodelta_case *test)
{
    return test && test->duration_ns != TDI_NO_DURATION ? (double)test->duration_ns / NS_PER_MS
                                                        : TDI_MISSING;
}

const char *tdi_case_text(const testodelta_case *test, testodelta_field field)
{
    if (!test)
        return NULL;
    switch (field) {
    case TESTODELTA_FIELD_KEY:
        return test->key;
    case TESTODELTA_FIELD_NAME:
        return test->name;
    case TESTODELTA_FIELD_GROUP:
        return test->group;
    case TESTODELTA_FIELD_STAGE:
        return test->place->stage;
    case TESTODELTA_FIELD_FILE:
        return test->place->file;
    case TESTODELTA_FIELD_SUITE:
        return test->place->suite;
    case TESTODELTA_FIELD_MESSAGE:
        return test->message;
    case TESTODELTA_FIELD_FULL_NAME:
        return test->full_name;
    default:
        return NULL;
    }
}

double tdi_case_number(const testodelta_case *test, testodelta_field field)
{
    if (!test)
        return TDI_MISSING;
    switch (field) {
    case TESTODELTA_FIELD_STATUS:
        return test->status;
    case TESTODELTA_FIELD_DURATION_MS:
        return tdi_case_duration_ms(test);
    case TESTODELTA_FIELD_START_MS:
        return test->start == TDI_NO_TIME ? TDI_MISSING : (double)test->start / 1000;
    case TESTODELTA_FIELD_ATTEMPTS:
        return test->attempts;
    case TESTODELTA_FIELD_FLAKY:
        return testodelta_case_is_flaky(test);
    default:
        return TDI_MISSING;
    }
}

testodelta_status tdi_column_check(struct tdi_column column, size_t rows, bool of_changes,
                                   testodelta_error **error)
{
    size_t field = column.field;
    size_t last_number = of_changes ? TESTODELTA_FIELD_KIND : TESTODELTA_FIELD_FLAKY;

    if (column.is_text ? field > TESTODELTA_FIELD_FULL_NAME
                       : field < TESTODELTA_FIELD_STATUS || field > last_number)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT,
                          "field %d is not a %s column here", (int)column.field,
                          column.is_text ? "text" : "number");
    if (column.offset > rows || column.count > rows - column.offset)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT,
                          "%zu rows from row %zu on are out of range: there are %zu", column.count,
                          column.offset, rows);
    if (column.count && !column.values)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "the column's array is NULL");
    return TESTODELTA_OK;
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
