#include "promises.h"

#include <expat.h>
#include <json-c/json_tokener.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Runs to compare with, by testodelta_run_type. */
static const char *const partners[][2] = {
    {"<testsuite><testcase classname='a' name='adds' time='1'/><testcase classname='a' "
     "name='old'/><testcase name='fails'><failure message='got 1'/></testcase></testsuite>",
     "<testsuite><testcase classname='a' name='adds' time='9'><error message='at 0x1f'/>"
     "</testcase><testcase classname='b' name='old'/><testcase name='fails'/></testsuite>"},
    {"timeStamp,elapsed,label,responseCode,success\n1700000000000,10,home,200,true\n",
     "{\"createdAt\":\"2026-01-01T00:00:00Z\",\"totalRequests\":900,\"totalErrors\":90,"
     "\"latencyQuantiles\":{\"p50\":42,\"p95\":120}}"},
};

void promise(bool holds, const char *what, const char *detail)
{
    if (!holds) {
        (void)fprintf(stderr, "broken promise: %s\n%s\n", what, detail ? detail : "");
        abort();
    }
}

/* Other than tab and line feed. */
static bool has_control_characters(const char *text)
{
    return strpbrk(text, "\1\2\3\4\5\6\7\10\13\14\15\16\17\20\21\22\23\24\25\26\27\30\31\32\33"
                         "\34\35\36\37");
}

bool settle(testodelta_status status, const void *result, testodelta_error *error)
{
    const char *message = testodelta_error_get_message(error);

    promise(status == TESTODELTA_OK ? result && !error : !result && message && *message,
            "a call gives a result or an error", message);
    promise(status != TESTODELTA_ERR_OUT_OF_MEMORY, "small input needs little memory", NULL);
    promise(!message || (!has_control_characters(message) && !strchr(message, '\n')),
            "a message is one line", message);
    testodelta_error_free(error);
    return status == TESTODELTA_OK;
}

static void require_ok(testodelta_status status, const char *what)
{
    promise(status == TESTODELTA_OK, what, testodelta_status_name(status));
}

testodelta_options *fuzz_options(void)
{
    testodelta_options *options;

    require_ok(testodelta_options_new(&options, NULL), "options can be made");
    testodelta_options_set_text(options, TESTODELTA_OPTION_TODAY, "2026-06-01", NULL);
    /* With the defaults, a few bytes of archive would keep the fuzzer waiting for seconds. */
    testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_EXPANDED_BYTES, 1 << 18, NULL);
    testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_ENTRIES, 2000, NULL);
    return options;
}

static bool parses_as_json(const char *text, int flags)
{
    struct json_tokener *tokener = json_tokener_new();
    struct json_object *value;

    json_tokener_set_flags(tokener, flags);
    value = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
    json_tokener_free(tokener);
    return json_object_put(value);
}

/* In its strict mode, json-c 0.18 takes every byte past ASCII for a control character. */
static bool is_json(const char *text)
{
    char *ascii = strdup(text);
    bool is_strict;

    if (!ascii)
        abort();
    for (char *at = ascii; *at; at++)
        if ((unsigned char)*at > 0x7F)
            *at = '?';
    is_strict = parses_as_json(ascii, JSON_TOKENER_STRICT);
    free(ascii);
    return is_strict && parses_as_json(text, JSON_TOKENER_VALIDATE_UTF8);
}

static bool is_xml(const char *text)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    bool parses = XML_Parse(parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;

    XML_ParserFree(parser);
    return parses;
}

static void check_output(testodelta_output output, const char *text)
{
    bool is_data = output == TESTODELTA_OUTPUT_JSON || output == TESTODELTA_OUTPUT_SAVED;

    promise(!has_control_characters(text), "output holds no control character", text);
    promise(!is_data || is_json(text), "JSON output parses", text);
    promise(output != TESTODELTA_OUTPUT_JUNIT || is_xml(text), "JUnit output parses", text);
}

static char *run_text(const testodelta_run *run, testodelta_output output)
{
    char *text;

    require_ok(testodelta_run_render(run, output, NULL, &text, NULL), "every run renders");
    check_output(output, text);
    return text;
}

char *saved_text(const testodelta_run *run)
{
    return run_text(run, TESTODELTA_OUTPUT_SAVED);
}

/* A saved run gives a long class name once, so it can need a higher limit than its files did. */
static testodelta_run *read_back(const char *text)
{
    testodelta_options *options;
    testodelta_error *error = NULL;
    testodelta_run *run;

    require_ok(testodelta_options_new(&options, NULL), "options can be made");
    testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_TOKEN_BYTES, 1 << 30, NULL);
    testodelta_run_read_memory(text, strlen(text), options, &run, &error);
    testodelta_options_free(options);
    promise(run, testodelta_error_get_message(error), text);
    return run;
}

/* Returns the verdict, or -1 if the two cannot be compared. */
static int judge(const testodelta_run *baseline, const testodelta_run *current,
                 const testodelta_options *options, bool renders)
{
    testodelta_error *error = NULL;
    testodelta_report *report;
    testodelta_status status = testodelta_compare(baseline, current, options, &report, &error);
    int verdict;

    if (!settle(status, report, error))
        return -1;
    for (testodelta_output output = 0; renders && output < TESTODELTA_OUTPUT_SAVED; output++) {
        char *text;

        status = testodelta_report_render(report, output, options, &text, NULL);
        require_ok(status, "every report renders");
        check_output(output, text);
        testodelta_text_free(text);
    }
    verdict = (int)testodelta_report_get_verdict(report);
    promise((verdict == TESTODELTA_VERDICT_PASS) == !testodelta_report_get_finding_count(report),
            "a pass, and only a pass, has no findings", NULL);
    testodelta_report_free(report);
    return verdict;
}

static void check_no_changes(const testodelta_run *run, const testodelta_run *copy)
{
    testodelta_case_diff *diff;

    require_ok(testodelta_case_diff_new(run, copy, NULL, &diff, NULL), "cases can be compared");
    promise(testodelta_case_diff_get_change_count(diff) == 0, "saving changes no case", NULL);
    testodelta_case_diff_free(diff);
}

void exercise_run(const testodelta_run *run)
{
    char *saved = saved_text(run);
    testodelta_run *copy = read_back(saved);
    testodelta_run *partner = read_back(partners[testodelta_run_get_type(run)][strlen(saved) % 2]);
    testodelta_options *options = fuzz_options();
    testodelta_history *history;

    testodelta_text_free(run_text(run, TESTODELTA_OUTPUT_TEXT));
    testodelta_text_free(run_text(run, TESTODELTA_OUTPUT_JSON));
    if (testodelta_run_has_cases(run))
        check_no_changes(run, copy);
    promise(judge(partner, run, options, true) == judge(partner, copy, options, false),
            "saving changes no verdict", saved);
    require_ok(testodelta_history_new(options, &history, NULL), "a history can be made");
    testodelta_history_add_run(history, copy, NULL);
    testodelta_options_set_history(options, history);
    judge(run, partner, options, true);
    testodelta_history_free(history);
    testodelta_options_free(options);
    testodelta_run_free(partner);
    testodelta_run_free(copy);
    testodelta_text_free(saved);
}

void exercise_policy(const testodelta_policy *policy)
{
    testodelta_options *options = fuzz_options();

    testodelta_options_set_policy(options, policy);
    for (size_t type = 0; type < sizeof partners / sizeof partners[0]; type++) {
        testodelta_run *baseline = read_back(partners[type][0]);
        testodelta_run *current = read_back(partners[type][1]);

        judge(baseline, current, options, true);
        testodelta_run_free(baseline);
        testodelta_run_free(current);
    }
    testodelta_options_free(options);
}
