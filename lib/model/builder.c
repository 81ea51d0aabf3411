/* The public builder: checks what a caller passes, and hands it to a draft. */
#include "model/builder.h"

#include "base/utf8.h"
#include "model/finish.h"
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
    for (size_t i = 0; i < TEXT_FIELD_COUNT; i++)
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
    return condition ||
           tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT, "%s", complaint);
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

/* Holds a caller's string as valid text. */
static struct tdi_text hold(testodelta_builder *builder, testodelta_field field, const char *value)
{
    struct tdi_buffer *text = &builder->texts[field];

    text->size = 0;
    tdi_utf8_append_repaired(text, tdi_text_of(value));
    tdi_draft_allocated(builder->draft, !text->failed);
    return tdi_buffer_text(text);
}

struct tdi_text tdi_builder_import(testodelta_builder *builder, const char *value)
{
    return hold(builder, TESTODELTA_FIELD_NAME, value);
}

static struct tdi_text take(testodelta_builder *builder, testodelta_field field)
{
    struct tdi_text text = tdi_buffer_text(&builder->texts[field]);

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
    place.stage = tdi_draft_share(draft, take(builder, TESTODELTA_FIELD_STAGE));
    place.file = tdi_draft_share(draft, take(builder, TESTODELTA_FIELD_FILE));
    place.suite = tdi_draft_share(draft, take(builder, TESTODELTA_FIELD_SUITE));
    test->place = tdi_draft_place(draft, place);
    test->id = take(builder, TESTODELTA_FIELD_HISTORY_ID);
    test->full_name = take(builder, TESTODELTA_FIELD_FULL_NAME);
    test->last_resort_id = take(builder, TESTODELTA_FIELD_UUID);
    test->class_name = take(builder, TESTODELTA_FIELD_GROUP);
    test->name = take(builder, TESTODELTA_FIELD_NAME);
    test->message = take(builder, TESTODELTA_FIELD_MESSAGE);
    tdi_draft_add_case(draft, test);
    tdi_period_include(&draft->run->period, test->start,
                       test->start + TDI_MAX(test->duration_ns, 0) / 1000);
    builder->has_open_case = false;
}

testodelta_status testodelta_builder_set_property(testodelta_builder *builder,
                                                  testodelta_property property, const char *value,
                                                  testodelta_error **error)
{
    if (is_open(builder) && tdi_builder_require(builder, testodelta_property_name(property),
                                                "there is no such property"))
        tdi_draft_import_property(builder->draft, property, value);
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

testodelta_status testodelta_builder_add_case(testodelta_builder *builder, const char *group,
                                              const char *name, testodelta_case_status status,
                                              testodelta_error **error)
{
    if (tdi_builder_is_open_for(builder, TESTODELTA_RUN_TEST) &&
        tdi_builder_require(builder, name && name[0], "a case needs a name") &&
        tdi_builder_require(builder, testodelta_case_status_name(status),
                            "there is no such case status")) {
        close_case(builder);
        builder->has_open_case = true;
        builder->open_case = TDI_NEW_CASE;
        builder->open_case.status = status;
        hold(builder, TESTODELTA_FIELD_GROUP, group);
        hold(builder, TESTODELTA_FIELD_NAME, name);
    }
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_set_case_text(testodelta_builder *builder,
                                                   testodelta_field field, const char *value,
                                                   testodelta_error **error)
{
    if (has_open_case(builder) &&
        tdi_builder_require(builder,
                            field != TESTODELTA_FIELD_KEY && (size_t)field < TEXT_FIELD_COUNT,
                            "that field cannot be set to text") &&
        tdi_builder_require(builder, field != TESTODELTA_FIELD_NAME || (value && value[0]),
                            "a case needs a name"))
        hold(builder, field, value);
    return tdi_builder_conclude(builder, error);
}

static bool set_number(struct tdi_new_case *test, testodelta_field field, double value)
{
    switch (field) {
    case TESTODELTA_FIELD_DURATION_MS:
        test->duration_ns = tdi_duration_of_ms(value);
        return test->duration_ns != TDI_NO_DURATION;
    case TESTODELTA_FIELD_START_MS:
        test->start = tdi_time_of_ms(value);
        return isfinite(value);
    case TESTODELTA_FIELD_ATTEMPTS:
        test->attempts = value >= 1 && value <= UINT16_MAX ? (uint64_t)value : 0;
        return test->attempts && (double)test->attempts == value;
    case TESTODELTA_FIELD_FLAKY:
        test->flags = value == 1 ? TDI_CASE_FLAKY : 0;
        return value == 0 || value == 1;
    default:
        return false;
    }
}

testodelta_status testodelta_builder_set_case_number(testodelta_builder *builder,
                                                     testodelta_field field, double value,
                                                     testodelta_error **error)
{
    const char *name = testodelta_field_name(field);

    if (has_open_case(builder) && !set_number(&builder->open_case, field, value))
        tdi_fail(&builder->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                 "the %s of a case cannot be set to %g", name ? name : "unknown field", value);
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
        tdi_draft_add_run(builder->draft, run, &builder->first_failure);
    }
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_finish(testodelta_builder *builder,
                                            const testodelta_options *options, testodelta_run **run,
                                            testodelta_error **error)
{
    if (!run)
        return TDI_REFUSE_NULL(error);
    *run = NULL;
    if (is_open(builder)) {
        close_case(builder);
        *run = tdi_draft_finish(builder->draft, TDI_ROLE_CURRENT, tdi_options_or_defaults(options),
                                &builder->first_failure);
        builder->draft = NULL;
    }
    return tdi_builder_conclude(builder, error);
}
