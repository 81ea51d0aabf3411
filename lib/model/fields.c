#include "model/fields.h"

static double get_status(const testodelta_case *test)
{
    return test->status;
}

static bool set_duration(struct tdi_new_case *test, double value)
{
    test->duration_ns = tdi_duration_of_ms(value);
    return test->duration_ns != TDI_NO_DURATION;
}

static double get_start(const testodelta_case *test)
{
    return test->start == TDI_NO_TIME ? TDI_MISSING : (double)test->start / 1000;
}

static bool set_start(struct tdi_new_case *test, double value)
{
    test->start = tdi_time_of_ms(value);
    return isfinite(value);
}

/* Takes a whole number from 1 to `most`. */
static bool set_count(uint64_t *count, double value, double most)
{
    if (!(value >= 1 && value <= most))
        return false;
    *count = (uint64_t)value;
    return (double)*count == value;
}

static double get_attempts(const testodelta_case *test)
{
    return test->attempts;
}

static bool set_attempts(struct tdi_new_case *test, double value)
{
    return set_count(&test->attempts, value, UINT16_MAX);
}

static double get_flaky(const testodelta_case *test)
{
    return testodelta_case_is_flaky(test);
}

static bool set_flaky(struct tdi_new_case *test, double value)
{
    test->flags &= ~(unsigned)TDI_CASE_FLAKY;
    if (value == 1)
        test->flags |= TDI_CASE_FLAKY;
    return value == 0 || value == 1;
}

static double get_source_line(const testodelta_case *test)
{
    size_t line = tdi_case_rare(test)->source_line;

    return line ? (double)line : TDI_MISSING;
}

static bool set_source_line(struct tdi_new_case *test, double value)
{
    test->flags |= TDI_CASE_LOCATED;
    return set_count(&test->source_line, value, TDI_LAST_SOURCE_LINE);
}

#define READ TDI_FIELD_READABLE
#define WRITE TDI_FIELD_WRITABLE
#define SAVE TDI_FIELD_SAVED
#define TEXT .type = TESTODELTA_VALUE_TEXT
#define LIST .type = TESTODELTA_VALUE_LIST
#define NUMBER .type = TESTODELTA_VALUE_NUMBER
#define FLAG .type = TESTODELTA_VALUE_FLAG
#define IN_CASE(member) .home = TDI_IN_CASE, .offset = offsetof(testodelta_case, member)
#define IN_PLACE(member) .home = TDI_IN_PLACE, .offset = offsetof(struct tdi_place, member)
#define IN_RARE(member)                                                                            \
    .home = TDI_IN_RARE_FIELDS, .offset = offsetof(struct tdi_rare_fields, member)
#define FROM(member) .new_offset = offsetof(struct tdi_new_case, member)

static const struct tdi_field fields[TDI_FIELD_COUNT] = {
    [TESTODELTA_FIELD_KEY] = {TEXT, READ, IN_CASE(key)},
    [TESTODELTA_FIELD_NAME] = {TEXT, READ | WRITE, IN_CASE(name), FROM(name)},
    [TESTODELTA_FIELD_GROUP] = {TEXT, READ | WRITE, IN_CASE(group), FROM(class_name)},
    [TESTODELTA_FIELD_STAGE] = {TEXT, READ | WRITE, IN_PLACE(stage)},
    [TESTODELTA_FIELD_FILE] = {TEXT, READ | WRITE, IN_PLACE(file)},
    [TESTODELTA_FIELD_SUITE] = {TEXT, READ | WRITE, IN_PLACE(suite)},
    [TESTODELTA_FIELD_MESSAGE] = {TEXT, READ | WRITE | SAVE, IN_RARE(message), FROM(message)},
    [TESTODELTA_FIELD_FULL_NAME] = {TEXT, READ | WRITE | SAVE, IN_CASE(full_name), FROM(full_name)},
    [TESTODELTA_FIELD_HISTORY_ID] = {TEXT, WRITE, FROM(id)},
    [TESTODELTA_FIELD_UUID] = {TEXT, WRITE, FROM(last_resort_id)},
    [TESTODELTA_FIELD_STATUS] = {NUMBER, READ, .get = get_status},
    [TESTODELTA_FIELD_DURATION_MS] = {NUMBER, READ | WRITE, .get = tdi_case_duration_ms,
                                      set_duration},
    [TESTODELTA_FIELD_START_MS] = {NUMBER, READ | WRITE, .get = get_start, set_start},
    [TESTODELTA_FIELD_ATTEMPTS] = {NUMBER, READ | WRITE | SAVE, .get = get_attempts, set_attempts,
                                   .usual = 1},
    [TESTODELTA_FIELD_FLAKY] = {FLAG, READ | WRITE | SAVE, .get = get_flaky, set_flaky},
    [TESTODELTA_FIELD_KIND] = {NUMBER, TDI_FIELD_OF_CHANGES},
    [TESTODELTA_FIELD_SOURCE_FILE] = {TEXT, READ | WRITE | SAVE, IN_RARE(source_file),
                                      FROM(source_file)},
    [TESTODELTA_FIELD_SOURCE_LINE] = {NUMBER, READ | WRITE | SAVE, .get = get_source_line,
                                      set_source_line},
    [TESTODELTA_FIELD_DETAIL] = {TEXT, READ | WRITE | SAVE, IN_RARE(detail), FROM(detail)},
    [TESTODELTA_FIELD_TAGS] = {LIST, READ | WRITE | SAVE, IN_RARE(tags), FROM(tags)},
};

const struct tdi_field *tdi_field(testodelta_field field)
{
    static const struct tdi_field none;

    return (size_t)field < TDI_FIELD_COUNT ? &fields[field] : &none;
}

testodelta_value_type testodelta_field_get_type(testodelta_field field)
{
    return tdi_field(field)->type;
}

bool testodelta_field_is_readable(testodelta_field field)
{
    return tdi_field(field)->uses & TDI_FIELD_READABLE;
}

bool testodelta_field_is_writable(testodelta_field field)
{
    return tdi_field(field)->uses & TDI_FIELD_WRITABLE;
}

static const void *home_in(const testodelta_case *test, enum tdi_field_home home)
{
    if (home == TDI_IN_PLACE)
        return test->place;
    if (home == TDI_IN_RARE_FIELDS)
        return tdi_case_rare(test);
    return test;
}

const char *tdi_case_text(const testodelta_case *test, testodelta_field field)
{
    const char *home;

    if (!test)
        return NULL;
    home = home_in(test, fields[field].home);
    return *(const char *const *)(const void *)(home + fields[field].offset);
}

double tdi_case_number(const testodelta_case *test, testodelta_field field)
{
    return test ? fields[field].get(test) : TDI_MISSING;
}

testodelta_status tdi_column_check(struct tdi_column column, size_t rows, bool of_changes,
                                   testodelta_error **error)
{
    unsigned uses = of_changes ? READ | TDI_FIELD_OF_CHANGES : READ;

    if (!(tdi_field(column.field)->uses & uses) ||
        tdi_field_is_text(column.field) != column.is_text)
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

testodelta_status testodelta_run_get_text_column(const testodelta_run *run, testodelta_field field,
                                                 size_t offset, size_t count, const char **values,
                                                 testodelta_error **error)
{
    struct tdi_column column = {field, offset, count, values, .is_text = true};
    testodelta_status status;

    if (!run)
        return TDI_REFUSE_NULL(error);
    status = tdi_column_check(column, run->cases.count, false, error);
    for (size_t i = 0; status == TESTODELTA_OK && i < count; i++)
        values[i] = tdi_case_text(&run->cases.items[offset + i], field);
    return status;
}

testodelta_status testodelta_run_get_number_column(const testodelta_run *run,
                                                   testodelta_field field, size_t offset,
                                                   size_t count, double *values,
                                                   testodelta_error **error)
{
    struct tdi_column column = {field, offset, count, values, .is_text = false};
    testodelta_status status;

    if (!run)
        return TDI_REFUSE_NULL(error);
    status = tdi_column_check(column, run->cases.count, false, error);
    for (size_t i = 0; status == TESTODELTA_OK && i < count; i++)
        values[i] = tdi_case_number(&run->cases.items[offset + i], field);
    return status;
}
