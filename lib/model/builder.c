/* The public builder: checks what a caller passes, and hands it to a draft. */
#include "model/builder.h"

#include "base/utf8.h"
#include "model/labels.h"
#include "model/merge.h"

testodelta_status testodelta_builder_new(testodelta_run_type type, testodelta_builder **builder,
                                         testodelta_error **error)
{
    if (!builder)
        return TDI_REFUSE_NULL(error);
    *builder = NULL;
    if (!testodelta_run_type_name(type))
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "there is no run type %d",
                          (int)type);
    *builder = calloc(1, sizeof **builder);
    if (*builder)
        (*builder)->draft = tdi_draft_new(type);
    if (*builder && (*builder)->draft)
        return TESTODELTA_OK;
    free(*builder);
    *builder = NULL;
    return tdi_refuse_memory(error);
}

void testodelta_builder_free(testodelta_builder *builder)
{
    if (!builder)
        return;
    tdi_draft_free(builder->draft);
    tdi_failure_clear(&builder->first_failure);
    for (size_t i = 0; i < TDI_FIELD_COUNT; i++)
        tdi_buffer_free(&builder->texts[i]);
    free(builder);
}

testodelta_status tdi_builder_conclude(testodelta_builder *builder, testodelta_error **error)
{
    if (!builder)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "the builder is NULL");
    if (builder->draft && !tdi_draft_is_sound(builder->draft))
        tdi_fail_memory(&builder->first_failure);
    return tdi_failure_repeat(&builder->first_failure, error);
}

bool tdi_builder_require(testodelta_builder *builder, bool condition, const char *complaint)
{
    if (!condition)
        tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT, "%s", complaint);
    return condition;
}

static bool is_open(testodelta_builder *builder)
{
    return builder && !builder->first_failure.status &&
           tdi_builder_require(builder, builder->draft, "the builder is finished already");
}

bool tdi_builder_is_open_for(testodelta_builder *builder, testodelta_run_type type)
{
    return is_open(builder) &&
           tdi_builder_require(builder, builder->draft->run->type == type,
                               type == TESTODELTA_RUN_TEST
                                   ? "only a test run has cases and stages"
                                   : "only a load run has samples and endpoints");
}

static bool has_open_case(testodelta_builder *builder)
{
    return is_open(builder) && tdi_builder_require(builder, builder->has_open_case,
                                                   "add a case before setting its fields");
}

/* Makes a caller's string valid text, and a field of the open case. */
static struct tdi_text hold(testodelta_builder *builder, testodelta_field field, const char *value)
{
    struct tdi_buffer *text = &builder->texts[field];

    text->size = 0;
    tdi_utf8_append_repaired(text, tdi_text_of(value));
    tdi_draft_allocated(builder->draft, !text->failed);
    if (tdi_field(field)->home != TDI_IN_PLACE)
        *tdi_new_case_text(&builder->open_case, field) = tdi_buffer_text(text);
    return tdi_buffer_text(text);
}

struct tdi_text tdi_builder_import(testodelta_builder *builder, const char *value)
{
    return hold(builder, TESTODELTA_FIELD_NAME, value);
}

/* A field of the open case's place. The next case starts without it. */
static const char *take(testodelta_builder *builder, testodelta_field field)
{
    const char *text = tdi_draft_share(builder->draft, tdi_buffer_text(&builder->texts[field]));

    builder->texts[field].size = 0;
    return text;
}

static void close_case(testodelta_builder *builder)
{
    struct tdi_draft *draft = builder->draft;
    struct tdi_new_case *test = &builder->open_case;
    struct tdi_place place = {0};

    if (!builder->has_open_case)
        return;
    place.stage = take(builder, TESTODELTA_FIELD_STAGE);
    place.file = place.origin.file = take(builder, TESTODELTA_FIELD_FILE);
    place.suite = take(builder, TESTODELTA_FIELD_SUITE);
    test->place = tdi_draft_place(draft, place);
    tdi_draft_add_case(draft, test);
    tdi_run_include_time(draft->run, test->start, test->duration_ns);
    builder->has_open_case = false;
}

testodelta_status testodelta_builder_set_property(testodelta_builder *builder,
                                                  testodelta_property property, const char *value,
                                                  testodelta_error **error)
{
    int64_t exit_status;

    if (is_open(builder) &&
        tdi_builder_require(builder, testodelta_property_name(property),
                            "there is no such property") &&
        tdi_builder_require(builder,
                            property != TESTODELTA_PROPERTY_EXIT_STATUS || !value ||
                                tdi_exit_status_parse(tdi_text_of(value), &exit_status),
                            "the exit_status must be a whole number from 0 to 4294967295")) {
        tdi_run_set_property(builder->draft->run, property, value);
        builder->draft->disputed_properties &= ~(1U << property);
    }
    return tdi_builder_conclude(builder, error);
}

void tdi_builder_state_metric(testodelta_builder *builder, struct tdi_section *section,
                              const char *name, double value)
{
    const char *objection;

    name = tdi_draft_import(builder->draft, name);
    objection = tdi_draft_state_named(builder->draft, section, name ? name : "", value);
    if (objection && tdi_draft_is_sound(builder->draft))
        tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT, "metric \"%s\" %s",
                 name ? name : "", objection);
}

testodelta_status testodelta_builder_set_metric(testodelta_builder *builder, const char *name,
                                                double value, testodelta_error **error)
{
    if (is_open(builder))
        tdi_builder_state_metric(builder, &builder->draft->run->whole, name, value);
    return tdi_builder_conclude(builder, error);
}

static void open_case(testodelta_builder *builder, testodelta_case_status status)
{
    close_case(builder);
    builder->has_open_case = true;
    builder->open_case = TDI_NEW_CASE;
    builder->open_case.status = status;
}

static bool is_settable(testodelta_builder *builder, testodelta_field field, bool to_text)
{
    const char *name = testodelta_field_name(field);

    if (testodelta_field_is_writable(field) && tdi_field_is_text(field) == to_text)
        return true;
    return tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                    "the %s of a case cannot be set to %s", name ? name : "unknown field",
                    to_text ? "text" : "a number");
}

/* Counted from 0, as the caller's rows are. */
static size_t open_case_index(const testodelta_builder *builder)
{
    return builder->draft->run->cases.count;
}

static void set_text(testodelta_builder *builder, testodelta_field field, const char *value)
{
    if (field == TESTODELTA_FIELD_NAME && !(value && value[0]))
        tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                 "a case needs a name (case %zu)", open_case_index(builder));
    else
        hold(builder, field, value);
}

static void refuse_number(testodelta_builder *builder, testodelta_field field, double value)
{
    tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
             "the %s of a case cannot be set to %g (case %zu)", testodelta_field_name(field), value,
             open_case_index(builder));
}

static void set_number(testodelta_builder *builder, testodelta_field field, double value)
{
    if (!tdi_field(field)->set(&builder->open_case, value))
        refuse_number(builder, field, value);
}

testodelta_status testodelta_builder_add_case(testodelta_builder *builder, const char *group,
                                              const char *name, testodelta_case_status status,
                                              testodelta_error **error)
{
    if (tdi_builder_is_open_for(builder, TESTODELTA_RUN_TEST) &&
        tdi_builder_require(builder, testodelta_case_status_name(status),
                            "there is no such case status")) {
        open_case(builder, status);
        set_text(builder, TESTODELTA_FIELD_GROUP, group);
        set_text(builder, TESTODELTA_FIELD_NAME, name);
    }
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_set_case_text(testodelta_builder *builder,
                                                   testodelta_field field, const char *value,
                                                   testodelta_error **error)
{
    if (has_open_case(builder) && is_settable(builder, field, true))
        set_text(builder, field, value);
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_set_case_number(testodelta_builder *builder,
                                                     testodelta_field field, double value,
                                                     testodelta_error **error)
{
    if (has_open_case(builder) && is_settable(builder, field, false))
        set_number(builder, field, value);
    return tdi_builder_conclude(builder, error);
}

/* A column of testodelta_builder_add_cases, at the row that comes next. */
struct column {
    testodelta_field field;
    const char *next;
};

bool tdi_column_holds_texts(struct tdi_text column, size_t count)
{
    if (column.size && column.data[column.size - 1] != '\0')
        return false;
    for (size_t i = 0; i < column.size; i++)
        count -= column.data[i] == '\0';
    return count == 0;
}

static bool holds_rows(testodelta_field field, struct tdi_text column, size_t count)
{
    if (tdi_field_is_text(field))
        return tdi_column_holds_texts(column, count);
    return column.size % sizeof(double) == 0 && column.size / sizeof(double) == count;
}

static bool check_column(testodelta_builder *builder, testodelta_field field,
                         struct tdi_text column, size_t count, bool *is_given)
{
    const char *name = testodelta_field_name(field);

    if (field != TESTODELTA_FIELD_STATUS && !testodelta_field_is_writable(field))
        return tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "the %s of a case cannot be set", name ? name : "unknown field");
    if (is_given[field])
        return tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "the column %s is given twice", name);
    if (!holds_rows(field, column, count))
        return tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "the column %s does not hold %zu values", name, count);
    is_given[field] = true;
    return true;
}

static void set_status(testodelta_builder *builder, double value)
{
    if (value >= 0 && value < TDI_STATUS_COUNT && value == (int)value)
        builder->open_case.status = (testodelta_case_status)value;
    else
        refuse_number(builder, TESTODELTA_FIELD_STATUS, value);
}

static void set_from_column(testodelta_builder *builder, struct column *column)
{
    double value;

    if (tdi_field_is_text(column->field)) {
        set_text(builder, column->field, column->next);
        column->next += strlen(column->next) + 1;
        return;
    }
    memcpy(&value, column->next, sizeof value);
    column->next += sizeof value;
    if (column->field == TESTODELTA_FIELD_STATUS)
        set_status(builder, value);
    else if (tdi_present(value))
        set_number(builder, column->field, value);
}

testodelta_status testodelta_builder_add_cases(testodelta_builder *builder, size_t count,
                                               size_t column_count, const testodelta_field *fields,
                                               const void *const *columns, const size_t *sizes,
                                               testodelta_error **error)
{
    struct column checked[TDI_FIELD_COUNT];
    bool is_given[TDI_FIELD_COUNT] = {false};

    if (!tdi_builder_is_open_for(builder, TESTODELTA_RUN_TEST) ||
        !tdi_builder_require(builder, fields && columns && sizes, "the columns are NULL"))
        return tdi_builder_conclude(builder, error);
    for (size_t i = 0; i < column_count; i++) {
        if (!tdi_builder_require(builder, columns[i] || (count == 0 && sizes[i] == 0),
                                 "a column is NULL") ||
            !check_column(builder, fields[i], (struct tdi_text){columns[i], sizes[i]}, count,
                          is_given))
            return tdi_builder_conclude(builder, error);
        checked[i] = (struct column){fields[i], columns[i]};
    }
    tdi_builder_require(builder,
                        is_given[TESTODELTA_FIELD_NAME] && is_given[TESTODELTA_FIELD_STATUS],
                        "cases need the columns name and status");
    for (size_t row = 0; row < count && !builder->first_failure.status; row++) {
        open_case(builder, TESTODELTA_CASE_UNKNOWN);
        for (size_t i = 0; i < column_count; i++)
            set_from_column(builder, &checked[i]);
    }
    return tdi_builder_conclude(builder, error);
}

struct tdi_section *tdi_builder_section_of(testodelta_builder *builder, testodelta_run_type type,
                                           const char *name)
{
    if (!tdi_builder_is_open_for(builder, type) ||
        !tdi_builder_require(builder, name && name[0], "a stage or endpoint needs a name"))
        return NULL;
    return tdi_draft_section(builder->draft, tdi_text_of(tdi_draft_import(builder->draft, name)));
}

testodelta_status testodelta_builder_set_stage_framework(testodelta_builder *builder,
                                                         const char *stage, const char *framework,
                                                         testodelta_error **error)
{
    struct tdi_section *section = tdi_builder_section_of(builder, TESTODELTA_RUN_TEST, stage);

    if (section)
        section->framework = tdi_draft_import(builder->draft, framework);
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_set_stage_metric(testodelta_builder *builder,
                                                      const char *stage, const char *name,
                                                      double value, testodelta_error **error)
{
    struct tdi_section *section = tdi_builder_section_of(builder, TESTODELTA_RUN_TEST, stage);

    if (section)
        tdi_builder_state_metric(builder, section, name, value);
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_add_run(testodelta_builder *builder, const testodelta_run *run,
                                             testodelta_error **error)
{
    if (is_open(builder) && tdi_builder_require(builder, run, "the run to add is NULL")) {
        close_case(builder);
        tdi_draft_add_run(builder->draft, run, run->cases, &builder->first_failure);
    }
    return tdi_builder_conclude(builder, error);
}

struct tdi_draft *tdi_builder_take_draft(testodelta_builder *builder)
{
    struct tdi_draft *draft;

    if (!is_open(builder))
        return NULL;
    close_case(builder);
    draft = builder->draft;
    builder->draft = NULL;
    return draft;
}
