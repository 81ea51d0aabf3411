#include "model/options.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/shared.h"
#include "base/timestamp.h"

enum value_type {
    FLAG,
    NUMBER,
    TEXT
};

static const struct {
    enum value_type type;
    uint64_t least;
    uint64_t most;
} kinds[TDI_OPTION_COUNT] = {
    [TESTODELTA_OPTION_METRICS_ONLY] = {.type = FLAG},
    [TESTODELTA_OPTION_SUBSET] = {.type = FLAG},
    [TESTODELTA_OPTION_RETRIES] = {.type = FLAG},
    [TESTODELTA_OPTION_KEEP_ORDER] = {.type = FLAG},
    [TESTODELTA_OPTION_SKIP_UNREADABLE] = {.type = FLAG},
    [TESTODELTA_OPTION_COLOR] = {.type = FLAG},
    [TESTODELTA_OPTION_THREADS] = {NUMBER, 0, 1024},
    [TESTODELTA_OPTION_MAX_DEPTH] = {NUMBER, 1, TDI_DEEPEST},
    [TESTODELTA_OPTION_MAX_TOKEN_BYTES] = {NUMBER, 1024,
                                           1 << 30}, /* expat and json-c take an int */
    [TESTODELTA_OPTION_MAX_ENTRIES] = {NUMBER, 1, 1 << 30},
    [TESTODELTA_OPTION_MAX_EXPANDED_BYTES] = {NUMBER, 0, UINT64_MAX},
    [TESTODELTA_OPTION_MAX_MARKDOWN_BYTES] = {NUMBER, 1024, UINT64_MAX},
    [TESTODELTA_OPTION_HISTORY_WINDOW] = {NUMBER, 1, TDI_WIDEST_WINDOW},
    [TESTODELTA_OPTION_INPUT_FORMAT] = {.type = TEXT},
    [TESTODELTA_OPTION_PERCENTILES] = {.type = TEXT},
    [TESTODELTA_OPTION_STAGE] = {.type = TEXT},
    [TESTODELTA_OPTION_TODAY] = {.type = TEXT},
    [TESTODELTA_OPTION_ID] = {.type = TEXT},
    [TESTODELTA_OPTION_TEST_KIND] = {.type = TEXT},
    [TESTODELTA_OPTION_PROFILE] = {.type = TEXT},
    [TESTODELTA_OPTION_CREATED_AT] = {.type = TEXT},
    [TESTODELTA_OPTION_BASELINE_ID] = {.type = TEXT},
    [TESTODELTA_OPTION_BASELINE_TEST_KIND] = {.type = TEXT},
    [TESTODELTA_OPTION_BASELINE_PROFILE] = {.type = TEXT},
};

static const testodelta_options defaults = {
    .numbers[TESTODELTA_OPTION_THREADS] = 1,
    .numbers[TESTODELTA_OPTION_MAX_DEPTH] = 256,
    .numbers[TESTODELTA_OPTION_MAX_TOKEN_BYTES] = 64 << 20,
    .numbers[TESTODELTA_OPTION_MAX_ENTRIES] = 10000000,
    .numbers[TESTODELTA_OPTION_MAX_MARKDOWN_BYTES] = 65536,
    .numbers[TESTODELTA_OPTION_HISTORY_WINDOW] = 20,
};

const testodelta_options *tdi_options_or_defaults(const testodelta_options *options)
{
    return options ? options : &defaults;
}

testodelta_status testodelta_options_new(testodelta_options **options, testodelta_error **error)
{
    if (!options)
        return TDI_REFUSE_NULL(error);
    *options = malloc(sizeof **options);
    if (!*options)
        return tdi_refuse_memory(error);
    **options = defaults;
    return TESTODELTA_OK;
}

void testodelta_options_free(testodelta_options *options)
{
    if (!options)
        return;
    for (size_t i = 0; i < TDI_OPTION_COUNT; i++)
        free(options->texts[i]);
    free(options->metrics.items);
    tdi_release(options->policy);
    tdi_release(options->history);
    tdi_arena_free(&options->arena);
    free(options);
}

static testodelta_status check_type(const testodelta_options *options, testodelta_option option,
                                    enum value_type type, testodelta_error **error)
{
    static const char *const type_names[] = {"a flag", "a number", "text"};

    if (!options)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "cannot set an option of NULL");
    if (!testodelta_option_name(option))
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "there is no option %d",
                          (int)option);
    if (kinds[option].type != type)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "option %s takes %s, not %s",
                          testodelta_option_name(option), type_names[kinds[option].type],
                          type_names[type]);
    return TESTODELTA_OK;
}

testodelta_status testodelta_options_set_flag(testodelta_options *options, testodelta_option option,
                                              bool value, testodelta_error **error)
{
    testodelta_status status = check_type(options, option, FLAG, error);

    if (status == TESTODELTA_OK)
        options->numbers[option] = value;
    return status;
}

testodelta_status testodelta_options_set_number(testodelta_options *options,
                                                testodelta_option option, uint64_t value,
                                                testodelta_error **error)
{
    testodelta_status status = check_type(options, option, NUMBER, error);

    if (status != TESTODELTA_OK)
        return status;
    if (value < kinds[option].least || value > kinds[option].most)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT,
                          "option %s must be from %" PRIu64 " to %" PRIu64,
                          testodelta_option_name(option), kinds[option].least, kinds[option].most);
    options->numbers[option] = value;
    return TESTODELTA_OK;
}

/* The number of ranks in the list, or 0 if it is not one. */
static size_t parse_ranks(struct tdi_text list, double ranks[TDI_MAX_RANKS])
{
    size_t count = 0;

    for (; list.size && count < TDI_MAX_RANKS; count++) {
        ranks[count] = tdi_number_parse(tdi_text_trim(tdi_text_split(&list, ',')));
        if (!tdi_is_quantile_rank(ranks[count]) || (count && ranks[count] <= ranks[count - 1]))
            return 0;
    }
    return list.size ? 0 : count;
}

/* What the option wants, if `value` is not that. */
static const char *unmet_form(testodelta_option option, struct tdi_text value)
{
    double ranks[TDI_MAX_RANKS];
    struct tdi_instant instant;
    int64_t day;

    if (option == TESTODELTA_OPTION_PERCENTILES && !parse_ranks(value, ranks))
        return "rising ranks between 0 and 100, such as 50,75,95,99";
    if (option == TESTODELTA_OPTION_TODAY && !tdi_day_parse(value, &day))
        return "a date such as 2026-03-01";
    if (option == TESTODELTA_OPTION_CREATED_AT && !tdi_instant_parse(value, &instant))
        return "a time such as 2026-03-01T02:00:00Z";
    return tdi_text_trim(value).size ? NULL : "text that is not blank";
}

testodelta_status testodelta_options_set_text(testodelta_options *options, testodelta_option option,
                                              const char *value, testodelta_error **error)
{
    testodelta_status status = check_type(options, option, TEXT, error);
    const char *form = value ? unmet_form(option, tdi_text_of(value)) : NULL;
    char *copy;

    if (status != TESTODELTA_OK)
        return status;
    if (form)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "option %s takes %s, not \"%s\"",
                          testodelta_option_name(option), form, value);
    copy = value ? strdup(value) : NULL;
    if (value && !copy)
        return tdi_refuse_memory(error);
    free(options->texts[option]);
    options->texts[option] = copy;
    if (option == TESTODELTA_OPTION_PERCENTILES)
        options->rank_count = parse_ranks(tdi_text_of(copy), options->ranks);
    return TESTODELTA_OK;
}

testodelta_status testodelta_options_set_metric(testodelta_options *options, const char *name,
                                                double value, testodelta_error **error)
{
    struct tdi_metric metric = {.name = name, .id = TDI_CUSTOM, .value = value};
    const char *objection;

    if (!options || !name)
        return TDI_REFUSE_NULL(error);
    objection = tdi_metrics_objection(&(testodelta_metrics){0}, &metric);
    if (objection)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "metric \"%s\" %s", name,
                          objection);
    for (size_t i = 0; i < options->metrics.count; i++) {
        if (strcmp(options->metrics.items[i].name, name) == 0) {
            options->metrics.items[i].value = value;
            return TESTODELTA_OK;
        }
    }
    metric.name = tdi_arena_import(&options->arena, name);
    if (!metric.name || !TDI_ARRAY_PUSH(options->metrics, metric))
        return tdi_refuse_memory(error);
    return TESTODELTA_OK;
}

void testodelta_options_set_progress(testodelta_options *options, testodelta_progress_fn progress,
                                     void *data)
{
    if (options) {
        options->progress = progress;
        options->progress_data = data;
    }
}

void testodelta_options_set_policy(testodelta_options *options, const testodelta_policy *policy)
{
    if (options) {
        tdi_retain(policy);
        tdi_release(options->policy);
        options->policy = policy;
    }
}

void testodelta_options_set_history(testodelta_options *options, const testodelta_history *history)
{
    if (options) {
        tdi_retain(history);
        tdi_release(options->history);
        options->history = history;
    }
}
