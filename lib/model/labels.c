#include "model/labels.h"

static const struct {
    enum tdi_role role;
    testodelta_option option;
    testodelta_property property;
} labels[] = {
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_ID, TESTODELTA_PROPERTY_ID},
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_TEST_KIND, TESTODELTA_PROPERTY_TEST_KIND},
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_PROFILE, TESTODELTA_PROPERTY_PROFILE},
    {TDI_ROLE_CURRENT, TESTODELTA_OPTION_CREATED_AT, TESTODELTA_PROPERTY_CREATED_AT},
    {TDI_ROLE_BASELINE, TESTODELTA_OPTION_BASELINE_ID, TESTODELTA_PROPERTY_ID},
    {TDI_ROLE_BASELINE, TESTODELTA_OPTION_BASELINE_TEST_KIND, TESTODELTA_PROPERTY_TEST_KIND},
    {TDI_ROLE_BASELINE, TESTODELTA_OPTION_BASELINE_PROFILE, TESTODELTA_PROPERTY_PROFILE},
};

bool tdi_options_have_labels(const testodelta_options *options, enum tdi_role role)
{
    for (size_t i = 0; i < TDI_COUNT(labels); i++)
        if (labels[i].role == role && options->texts[labels[i].option])
            return true;
    return role == TDI_ROLE_CURRENT &&
           (options->metrics.count || options->is_given[TESTODELTA_OPTION_EXIT_STATUS]);
}

/* As JSON would write one: without leading zeros. */
static bool is_integer(struct tdi_text text)
{
    int64_t number;

    return tdi_integer_parse(text, &number) &&
           (text.size == 1 || !(tdi_text_starts(text, "0") || tdi_text_starts(text, "-0")));
}

void tdi_run_set_property(testodelta_run *run, testodelta_property property, const char *value)
{
    struct tdi_text text = tdi_text_of(value);

    run->properties[property] =
        tdi_text_is_blank(text) ? NULL : tdi_arena_import(&run->arena, value);
    if (property == TESTODELTA_PROPERTY_ID)
        run->id_is_integer = run->type == TESTODELTA_RUN_LOAD && is_integer(text);
}

static bool state_metric(testodelta_run *run, struct tdi_metric metric, struct tdi_failure *failure)
{
    const char *objection;

    metric.id = tdi_metric_identify(run->type, tdi_text_of(metric.name), &metric.rank);
    metric.stated = true;
    objection = tdi_metrics_objection(&run->whole.metrics, &metric);
    if (objection)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "metric \"%s\" %s", metric.name,
                        objection);
    tdi_metrics_put(&run->whole.metrics, &run->arena, metric);
    return true;
}

bool tdi_run_apply_labels(testodelta_run *run, enum tdi_role role,
                          const testodelta_options *options, struct tdi_failure *failure)
{
    for (size_t i = 0; i < TDI_COUNT(labels); i++)
        if (labels[i].role == role && options->texts[labels[i].option])
            tdi_run_set_property(run, labels[i].property, options->texts[labels[i].option]);
    if (role != TDI_ROLE_CURRENT)
        return true;
    for (size_t i = 0; i < options->metrics.count; i++)
        if (!state_metric(run, options->metrics.items[i], failure))
            return false;
    return true;
}

void tdi_run_apply_exit_status(testodelta_run *run, enum tdi_role role,
                               const testodelta_options *options)
{
    if (role == TDI_ROLE_CURRENT && options->is_given[TESTODELTA_OPTION_EXIT_STATUS])
        tdi_run_give_exit_status(run, (int64_t)options->numbers[TESTODELTA_OPTION_EXIT_STATUS]);
}
