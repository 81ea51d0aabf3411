#include "render/runs.h"

/* Without its layout. No text in these tests has a space that matters. */
static const char *packed(const char *text)
{
    char *copy = formatted("%s", text);
    char *end = copy;

    for (; *text; text++)
        if (*text != ' ' && *text != '\n')
            *end++ = *text;
    *end = '\0';
    return copy;
}

static void assert_has(const testodelta_report *report, const char *part)
{
    assert_contains(packed(render(report, TESTODELTA_OUTPUT_JSON, NULL)), packed(json(part)));
}

START_TEST(a_test_delta_has_its_shape)
{
    const testodelta_report *report = compare(summary("'run_id':'r1','passed':9,'failed':1"),
                                              summary("'run_id':'r2','passed':4,'failed':6"), NULL);

    assert_has(report, "'gate': {'verdict': 'fail', 'findings': [{'rule': 'more_failures'");
    assert_has(report, "'comparison': {'current_run_id': 'r2', 'baseline_run_id': 'r1',"
                       "'current_test_kind': null, 'baseline_test_kind': null}");
    assert_has(report, "'failed': {'current_value': 6, 'baseline_value': 1, 'absolute_delta': 5,"
                       "'relative_delta_pct': 500, 'classification': 'regression', 'reason': null,"
                       "'direction': 'lower_is_better', 'unit': 'tests'}");
    assert_has(report, "'broken': {'current_value': null, 'baseline_value': null");
    assert_has(report, "'status_summary': {'regressions': ['passed', 'failed']");
    assert_has(report, "'cases': null");
}
END_TEST

START_TEST(a_load_delta_has_its_shape)
{
    const testodelta_report *report = compare(
        summary("'id':9007199254740993,'totalRequests':100,'totalErrors':0,'avgRps':100"),
        summary("'id':'b','totalRequests':100,'totalErrors':7,'avgRps':95,'peakRps':1"), NULL);

    assert_has(report, "'run_id': 'b', 'baseline_run_id': 9007199254740993");
    assert_has(report, "'totalErrors': {'a': 7, 'b': 0, 'delta_pct': null, 'delta_abs': 7,"
                       "'regression': true}, 'avgRps': {'a': 95, 'b': 100, 'delta_pct': -5}");
    assert_has(report, "'swapped': false, 'error_rate': {'a': 7, 'b': 0");
    assert_has(report, "'peakRps': {'baseline': null, 'current': 1}");
    ck_assert_uint_eq(count_of(render(report, TESTODELTA_OUTPUT_JSON, NULL), "peakRps"), 1);
}
END_TEST

START_TEST(changes_stages_and_explanations_are_there)
{
    const testodelta_report *report = sample_report(NULL);

    assert_has(report, "'baseline_status': 'passed', 'current_status': 'failed',"
                       "'kind': 'regression'");
    assert_has(report, "{'stage_name': 'api', 'framework': null, 'baseline_total_tests': 5");
    assert_has(report, "'slower': [{'key': 'shop.SearchApiTest::rebuilds_index'");
    assert_has(report, "'count': 3, 'keys': ['shop.OrdersApiTest::cancels_order'");
    assert_has(report, "'current_key': 'shop.ReceiptTest::prints_receipt', 'method': 'same_name'");
    assert_has(sample_report(options_with_flag(TESTODELTA_OPTION_METRICS_ONLY)), "'cases': null");
}
END_TEST

START_TEST(nothing_is_left_out_or_shortened)
{
    const char *name = formatted("%05000d", 7);

    ck_assert_uint_eq(count_of(render(many_failures(1500, 1), TESTODELTA_OUTPUT_JSON, NULL),
                               "\"shop::test_01499\""),
                      3);
    assert_has(compare(run_of_one("a", PASSED, NULL), run_of_one(name, PASSED, NULL), NULL),
               formatted("'name': '%s'", name));
}
END_TEST

START_TEST(text_is_escaped)
{
    assert_has(
        compare(run_of_one("a", PASSED, NULL), run_of_one("\"\\\n\033\xff", PASSED, NULL), NULL),
        "'name': '\\'\\\\\\n\\u001b\uFFFD'");
}
END_TEST

START_TEST(a_run_has_its_metrics)
{
    char *text;

    assert_ok(testodelta_run_render(read_path(data_path("sample/current"), NULL),
                                    TESTODELTA_OUTPUT_JSON, NULL, &text, NULL));
    assert_contains(packed(keep_until_end(text, free)),
                    json("'metrics':{'total_tests':12,'passed':8,'failed':1,'broken':3"));
}
END_TEST

SUITE("json output", a_test_delta_has_its_shape, a_load_delta_has_its_shape,
      changes_stages_and_explanations_are_there, nothing_is_left_out_or_shortened, text_is_escaped,
      a_run_has_its_metrics)
