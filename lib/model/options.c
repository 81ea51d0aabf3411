#include "model/options.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/shared.h"
#include "base/timestamp.h"

static const struct {
    testodelta_value_type type;
    uint64_t least;
    uint64_t most;
} kinds[TDI_OPTION_COUNT] = {
    [TESTODELTA_OPTION_METRICS_ONLY] = {.type = TESTODELTA_VALUE_FLAG},
    [TESTODELTA_OPTION_SUBSET] = {.type = TESTODELTA_VALUE_FLAG},
    [TESTODELTA_OPTION_RETRIES] = {.type = TESTODELTA_VALUE_FLAG},
    [TESTODELTA_OPTION_KEEP_ORDER] = {.type = TESTODELTA_VALUE_FLAG},
    [TESTODELTA_OPTION_SKIP_UNREADABLE] = {.type = TESTODELTA_VALUE_FLAG},
    [TESTODELTA_OPTION_COLOR] = {.type = TESTODELTA_VALUE_FLAG},
    [TESTODELTA_OPTION_THREADS] = {TESTODELTA_VALUE_NUMBER, 0, 1024},
    [TESTODELTA_OPTION_MAX_DEPTH] = {TESTODELTA_VALUE_NUMBER, 1, TDI_DEEPEST},
    [TESTODELTA_OPTION_MAX_TOKEN_BYTES] = {TESTODELTA_VALUE_NUMBER, 1024,
                                           1 << 30}, /* expat and json-c take an int */
    [TESTODELTA_OPTION_MAX_ENTRIES] = {TESTODELTA_VALUE_NUMBER, 1, 1 << 30},
    [TESTODELTA_OPTION_MAX_EXPANDED_BYTES] = {TESTODELTA_VALUE_NUMBER, 0, UINT64_MAX},
    [TESTODELTA_OPTION_MAX_MARKDOWN_BYTES] = {TESTODELTA_VALUE_NUMBER, 1024, UINT64_MAX},
    [TESTODELTA_OPTION_HISTORY_WINDOW] = {TESTODELTA_VALUE_NUMBER, 1, TDI_WIDEST_WINDOW},
    [TESTODELTA_OPTION_INPUT_FORMAT] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_PERCENTILES] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_STAGE] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_TODAY] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_ID] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_TEST_KIND] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_PROFILE] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_CREATED_AT] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_BASELINE_ID] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_BASELINE_TEST_KIND] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_BASELINE_PROFILE] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_EXIT_STATUS] = {TESTODELTA_VALUE_NUMBER, 0, UINT32_MAX},
    [TESTODELTA_OPTION_STARTED_AT_US] = {TESTODELTA_VALUE_NUMBER, 0, INT64_MAX},
    [TESTODELTA_OPTION_RERUN] = {.type = TESTODELTA_VALUE_LIST},
    [TESTODELTA_OPTION_SECRET] = {.type = TESTODELTA_VALUE_LIST},
    [TESTODELTA_OPTION_SOURCE_ROOT] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_SOURCE_URL] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_CODEOWNERS] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_ONLY] = {.type = TESTODELTA_VALUE_LIST},
    [TESTODELTA_OPTION_EXCLUDE] = {.type = TESTODELTA_VALUE_LIST},
    [TESTODELTA_OPTION_SKIP_FIRST] = {TESTODELTA_VALUE_NUMBER, 0, UINT32_MAX},
    [TESTODELTA_OPTION_STORE_KEEP] = {TESTODELTA_VALUE_NUMBER, 1, 1000000},
    [TESTODELTA_OPTION_TEST] = {.type = TESTODELTA_VALUE_TEXT},
    [TESTODELTA_OPTION_NAME_FLAGS] = {.type = TESTODELTA_VALUE_FLAG},
};

static const testodelta_options defaults = {
    .numbers[TESTODELTA_OPTION_THREADS] = 1,
    .numbers[TESTODELTA_OPTION_MAX_DEPTH] = 256,
    .numbers[TESTODELTA_OPTION_MAX_TOKEN_BYTES] = 64 << 20,
    .numbers[TESTODELTA_OPTION_MAX_ENTRIES] = 10000000,
    .numbers[TESTODELTA_OPTION_MAX_MARKDOWN_BYTES] = 65536,
    .numbers[TESTODELTA_OPTION_HISTORY_WINDOW] = 20,
    .numbers[TESTODELTA_OPTION_STORE_KEEP] = 200,
};

const testodelta_options *tdi_options_or_defaults(const testodelta_options *options)
{
    return options ? options : &defaults;
}

struct tdi_option_spelling tdi_option_spelling(const testodelta_options *options,
                                               testodelta_option option)
{
    bool is_flag = tdi_option_is_on(options, TESTODELTA_OPTION_NAME_FLAGS);
    struct tdi_option_spelling spelling;

    (void)snprintf(spelling.text, sizeof spelling.text, "%s%s", is_flag ? "--" : "the option ",
                   testodelta_option_name(option));
    for (char *at = spelling.text; is_flag && *at; at++)
        if (*at == '_')
            *at = '-';
    return spelling;
}

testodelta_value_type testodelta_option_get_type(testodelta_option option)
{
    return testodelta_option_name(option) ? kinds[option].type : TESTODELTA_VALUE_NONE;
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
    for (size_t i = 0; i < TDI_OPTION_COUNT; i++) {
        free(options->texts[i]);
        free(options->lists[i].list.items);
    }
    free(options->metrics.items);
    tdi_release(options->policy);
    tdi_release(options->history);
    tdi_arena_free(&options->arena);
    free(options);
}

static testodelta_status check_type(const testodelta_options *options, testodelta_option option,
                                    testodelta_value_type type, testodelta_error **error)
{
    static const char *const type_names[] = {
        [TESTODELTA_VALUE_FLAG] = "a flag",
        [TESTODELTA_VALUE_NUMBER] = "a number",
        [TESTODELTA_VALUE_TEXT] = "text",
        [TESTODELTA_VALUE_LIST] = "a list",
    };

    if (!options)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "cannot set an option of NULL");
    if (!testodelta_option_name(option))
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "there is no option %d",
                          (int)option);
    if (kinds[option].type != type)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "%s takes %s, not %s",
                          tdi_option_spelling(options, option).text, type_names[kinds[option].type],
                          type_names[type]);
    return TESTODELTA_OK;
}

testodelta_status testodelta_options_set_flag(testodelta_options *options, testodelta_option option,
                                              bool value, testodelta_error **error)
{
    testodelta_status status = check_type(options, option, TESTODELTA_VALUE_FLAG, error);

    if (status == TESTODELTA_OK)
        options->numbers[option] = value;
    return status;
}

testodelta_status testodelta_options_set_number(testodelta_options *options,
                                                testodelta_option option, uint64_t value,
                                                testodelta_error **error)
{
    testodelta_status status = check_type(options, option, TESTODELTA_VALUE_NUMBER, error);

    if (status != TESTODELTA_OK)
        return status;
    if (value < kinds[option].least || value > kinds[option].most)
        return tdi_refuse(
            error, TESTODELTA_ERR_INVALID_ARGUMENT, "%s must be from %" PRIu64 " to %" PRIu64,
            tdi_option_spelling(options, option).text, kinds[option].least, kinds[option].most);
    options->numbers[option] = value;
    options->is_given[option] = true;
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
    if (option == TESTODELTA_OPTION_SOURCE_URL &&
        (!tdi_text_find(value, "{file}") ||
         !(tdi_text_starts(value, "https://") || tdi_text_starts(value, "http://"))))
        return "a web address with {file} in it, such as https://example.org/{file}#L{line}";
    return tdi_text_trim(value).size ? NULL : "text that is not blank";
}

static testodelta_status check_text(const testodelta_options *options, testodelta_option option,
                                    testodelta_value_type type, const char *value,
                                    testodelta_error **error)
{
    testodelta_status status = check_type(options, option, type, error);
    const char *form = value ? unmet_form(option, tdi_text_of(value)) : NULL;

    if (status != TESTODELTA_OK || !form)
        return status;
    return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "%s takes %s, not \"%s\"",
                      tdi_option_spelling(options, option).text, form, value);
}

testodelta_status testodelta_options_add_text(testodelta_options *options, testodelta_option option,
                                              const char *value, testodelta_error **error)
{
    testodelta_status status =
        check_text(options, option, TESTODELTA_VALUE_LIST, value ? value : "", error);
    const char *copy;

    if (status != TESTODELTA_OK)
        return status;
    copy = tdi_arena_copy(&options->arena, tdi_text_of(value));
    if (!copy || !TDI_ARRAY_PUSH(options->lists[option].list, copy))
        return tdi_refuse_memory(error);
    return TESTODELTA_OK;
}

static testodelta_status replace_list(testodelta_options *options, testodelta_option option,
                                      const char *value, testodelta_error **error)
{
    struct tdi_strings *strings = &options->lists[option];
    testodelta_status status;

    if (!value) {
        strings->list.count = 0;
        return TESTODELTA_OK;
    }
    status = testodelta_options_add_text(options, option, value, error);
    if (status == TESTODELTA_OK) {
        strings->list.items[0] = strings->list.items[strings->list.count - 1];
        strings->list.count = 1;
    }
    return status;
}

testodelta_status testodelta_options_set_text(testodelta_options *options, testodelta_option option,
                                              const char *value, testodelta_error **error)
{
    testodelta_status status;
    char *copy;

    if (!options)
        return TDI_REFUSE_NULL(error);
    if (testodelta_option_get_type(option) == TESTODELTA_VALUE_LIST)
        return replace_list(options, option, value, error);
    status = check_text(options, option, TESTODELTA_VALUE_TEXT, value, error);
    if (status != TESTODELTA_OK)
        return status;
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

void testodelta_options_set_history(testodelta_options *options, const testodelta_history *history)
{
    if (options) {
        tdi_retain(history);
        tdi_release(options->history);
        options->history = history;
    }
}
