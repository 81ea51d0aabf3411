#include "support/inputs.h"

#define TEST_MARK "{'@testodelta':{'version':1,'type':'test'},"
#define LOAD_MARK "{'@testodelta':{'version':1,'type':'load'},"

static void release_run(void *run)
{
    testodelta_run_free(run);
}

static testodelta_builder *start(testodelta_run_type type)
{
    testodelta_builder *builder;

    assert_ok(testodelta_builder_new(type, &builder, NULL));
    return builder;
}

static const testodelta_run *finish(testodelta_builder *builder)
{
    testodelta_run *run;

    assert_ok(testodelta_builder_finish(builder, NULL, &run, NULL));
    testodelta_builder_free(builder);
    return keep_until_end(run, release_run);
}

static const char *any_text(uint64_t *seed)
{
    static const char *const texts[] = {NULL, NULL, "a", "b", "a::b", "::", " a ", "é😀\"\\\n\001"};

    return texts[random_below(seed, COUNT(texts))];
}

static bool is_text(testodelta_field field)
{
    testodelta_value_type type = testodelta_field_get_type(field);

    return type == TESTODELTA_VALUE_TEXT || type == TESTODELTA_VALUE_LIST;
}

static void add_any_case(testodelta_builder *builder, uint64_t *seed)
{
    static const double numbers[][2] = {
        {TESTODELTA_FIELD_DURATION_MS, 0},
        {TESTODELTA_FIELD_DURATION_MS, 1234.567891},
        {TESTODELTA_FIELD_START_MS, 1.7e12 + 0.5},
        {TESTODELTA_FIELD_START_MS, 1.8e12},
        {TESTODELTA_FIELD_ATTEMPTS, 3},
        {TESTODELTA_FIELD_FLAKY, 1},
        {TESTODELTA_FIELD_SOURCE_LINE, 12},
    };
    const char *group = any_text(seed);
    const char *name = any_text(seed);

    testodelta_builder_add_case(builder, group, name ? name : "test",
                                (testodelta_case_status)random_below(seed, 5), NULL);
    for (testodelta_field field = TESTODELTA_FIELD_STAGE; testodelta_field_name(field); field++)
        if (is_text(field) && (name = any_text(seed)) && random_below(seed, 2))
            testodelta_builder_set_case_text(builder, field, name, NULL);
    for (size_t i = 0; i < COUNT(numbers); i++)
        if (random_below(seed, 3) == 0)
            testodelta_builder_set_case_number(builder, (testodelta_field)numbers[i][0],
                                               numbers[i][1], NULL);
}

static const testodelta_run *any_test_run(uint64_t seed)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);

    testodelta_builder_set_property(builder, TESTODELTA_PROPERTY_ID, any_text(&seed), NULL);
    testodelta_builder_set_property(builder, TESTODELTA_PROPERTY_TEST_KIND, "unit", NULL);
    testodelta_builder_set_metric(builder, "coverage", 0.1 + (double)(seed % 7) / 3, NULL);
    testodelta_builder_set_stage_framework(builder, "a", "pytest", NULL);
    testodelta_builder_set_stage_metric(builder, "stated", "health_pct", 50, NULL);
    for (uint64_t count = random_below(&seed, 12); count; count--)
        add_any_case(builder, &seed);
    return finish(builder);
}

static void add_samples(testodelta_builder *builder, uint64_t seed, size_t count)
{
    while (count--) {
        const char *endpoint = any_text(&seed);
        double latency = (double)random_below(&seed, 9000000) / 1000;

        testodelta_builder_add_sample(builder, endpoint, 1.7e12 + (double)count, latency,
                                      random_below(&seed, 9) != 0, NULL);
    }
}

static const testodelta_run *load_run(uint64_t seed, size_t count)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_LOAD);

    add_samples(builder, seed, count);
    return finish(builder);
}

static void assert_same_metrics(const testodelta_metrics *a, const testodelta_metrics *b)
{
    ck_assert_uint_eq(testodelta_metrics_get_count(a), testodelta_metrics_get_count(b));
    for (size_t i = 0; i < testodelta_metrics_get_count(a); i++) {
        const char *name = testodelta_metrics_get_name(a, i);
        double values[2] = {0, 1};

        testodelta_metrics_get_value(a, name, &values[0]);
        testodelta_metrics_get_value(b, name, &values[1]);
        ck_assert_msg(values[0] == values[1], "%s: %.17g, %.17g", name, values[0], values[1]);
    }
}

static void assert_same_field(const testodelta_run *a, const testodelta_run *b, size_t index,
                              testodelta_field field)
{
    const char *texts[2];
    double values[2];

    if (is_text(field)) {
        assert_ok(testodelta_run_get_text_column(a, field, index, 1, &texts[0], NULL));
        assert_ok(testodelta_run_get_text_column(b, field, index, 1, &texts[1], NULL));
        ck_assert_pstr_eq(texts[0], texts[1]);
        return;
    }
    assert_ok(testodelta_run_get_number_column(a, field, index, 1, &values[0], NULL));
    assert_ok(testodelta_run_get_number_column(b, field, index, 1, &values[1], NULL));
    ck_assert_msg(values[0] == values[1] || (isnan(values[0]) && isnan(values[1])), "%s",
                  testodelta_field_name(field));
}

static void assert_same_case(const testodelta_run *a, const testodelta_run *b, size_t index)
{
    for (testodelta_field field = 0; testodelta_field_name(field); field++)
        if (testodelta_field_is_readable(field))
            assert_same_field(a, b, index, field);
}

/* Going one past the end of each list shows that the other is no longer. */
static void assert_same_run(const testodelta_run *a, const testodelta_run *b)
{
    ck_assert(testodelta_run_get_type(a) == testodelta_run_get_type(b) &&
              testodelta_run_has_cases(a) == testodelta_run_has_cases(b));
    for (testodelta_property property = 0; testodelta_property_name(property); property++)
        ck_assert_pstr_eq(testodelta_run_get_property(a, property),
                          testodelta_run_get_property(b, property));
    assert_same_metrics(testodelta_run_get_metrics(a), testodelta_run_get_metrics(b));
    ck_assert_str_eq(warnings_of(a), warnings_of(b));
    ck_assert_uint_eq(testodelta_run_get_case_count(a), testodelta_run_get_case_count(b));
    for (size_t i = 0; i < testodelta_run_get_case_count(a); i++)
        assert_same_case(a, b, i);
    for (size_t i = 0; i <= testodelta_run_get_stage_count(a); i++) {
        const testodelta_stage *x = testodelta_run_get_stage(a, i);
        const testodelta_stage *y = testodelta_run_get_stage(b, i);

        ck_assert_pstr_eq(testodelta_stage_get_name(x), testodelta_stage_get_name(y));
        ck_assert_pstr_eq(testodelta_stage_get_framework(x), testodelta_stage_get_framework(y));
        assert_same_metrics(testodelta_stage_get_metrics(x), testodelta_stage_get_metrics(y));
    }
    for (size_t i = 0; i <= testodelta_run_get_endpoint_count(a); i++) {
        const testodelta_endpoint *x = testodelta_run_get_endpoint(a, i);
        const testodelta_endpoint *y = testodelta_run_get_endpoint(b, i);

        ck_assert_pstr_eq(testodelta_endpoint_get_name(x), testodelta_endpoint_get_name(y));
        assert_same_metrics(testodelta_endpoint_get_metrics(x), testodelta_endpoint_get_metrics(y));
    }
}

static void assert_survives_saving(const testodelta_run *run)
{
    assert_same_run(run, read_text(saved_form(run), NULL));
}

START_TEST(every_field_of_a_test_run_survives)
{
    for (uint64_t seed = 0; seed < 150; seed++)
        assert_survives_saving(any_test_run(seed));
    assert_survives_saving(read_path(data_path("sample/current"), NULL));
}
END_TEST

START_TEST(samples_survive_whether_exact_or_rounded)
{
    assert_survives_saving(load_run(1, 0));
    assert_survives_saving(load_run(2, 100));
    assert_survives_saving(load_run(3, 80000));
}
END_TEST

START_TEST(summaries_survive_with_all_64_bits_of_an_id)
{
    const testodelta_run *load = read_text(
        json("{'id':9223372036854775807,'profileId':42,'createdAt':'2026-04-12T09:14:01.5+02:00',"
             "'autoVerdict':'FAIL','totalRequests':120,'totalErrors':1,'avgRps':0.1,"
             "'latencyQuantiles':{'p50':42,'p99.9':1e-7}}"),
        NULL);

    assert_survives_saving(load);
    assert_contains(saved_form(load), ":9223372036854775807,");
    assert_survives_saving(read_text(
        json("{'run_id':'007','passed':9,'stage_health':[{'name':'api','framework':'pytest',"
             "'total_tests':10,'passed':9,'health_pct':90},{'name':'bare'}]}"),
        NULL));
}
END_TEST

START_TEST(a_skipped_file_is_remembered_however_many_there_were)
{
    const testodelta_run *run;

    write_file("run/sound.xml", junit_of("a"));
    for (int i = 0; i < 30; i++)
        write_file(formatted("run/TEST-%d.xml", i), "");
    run = read_path(scratch_path("run"), options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE));
    assert_survives_saving(run);
    ck_assert_str_eq(
        judgement(compare(read_text(junit_of("a"), NULL), read_text(saved_form(run), NULL), NULL)),
        "inconclusive unreadable_file");
}
END_TEST

START_TEST(shards_of_a_test_run_add_up)
{
    const testodelta_run *run;

    write_file("1/api/junit.xml", junit_of("a !same"));
    write_file("2/api/junit.xml", junit_of("same"));
    write_file("2/ui/junit.xml", junit_of("b"));
    assert_ok(
        testodelta_run_save(read_path(scratch_path("1"), NULL), scratch_path("all/1.json"), NULL));
    assert_ok(
        testodelta_run_save(read_path(scratch_path("2"), NULL), scratch_path("all/2.json"), NULL));
    run = read_path(scratch_path("all"), NULL);
    ck_assert_str_eq(outcomes(run), "a=passed same=failed same=passed b=passed");
    ck_assert_uint_eq(testodelta_run_get_stage_count(run), 2);
    assert_near(metric(run, "health_pct"), 75);
}
END_TEST

START_TEST(shards_of_samples_give_the_quantiles_of_all)
{
    testodelta_builder *whole = start(TESTODELTA_RUN_LOAD);

    for (uint64_t shard = 1; shard <= 3; shard++) {
        write_file(formatted("all/%d.json", (int)shard), saved_form(load_run(shard, 50 * shard)));
        add_samples(whole, shard, 50 * shard);
    }
    assert_same_run(finish(whole), read_path(scratch_path("all"), NULL));
}
END_TEST

START_TEST(what_cannot_be_merged_is_refused_by_name)
{
    const char *const paths[] = {
        write_file("1.json", saved_form(read_text(json("{'totalRequests':5}"), NULL))),
        write_file("2.json", saved_form(read_text(json("{'totalRequests':7}"), NULL))),
        write_file("3.json", saved_form(read_text(junit_of("a"), NULL))),
    };

    for (size_t first = 0; first < 2; first++) {
        struct attempt attempt = attempt_paths(paths + first, 2, NULL);

        ck_assert_int_eq(attempt.status, TESTODELTA_ERR_CANNOT_MERGE);
        assert_contains(attempt.message, paths[first]);
        assert_contains(attempt.message, paths[first + 1]);
    }
}
END_TEST

START_TEST(latencies_are_saved_in_order_even_without_requests)
{
    const char *latencies = "[1,1,2,1,3,1,4,1,5,1,6,1,7,1,8,1]";
    const testodelta_run *run =
        read_text(json(formatted(LOAD_MARK "'samples':{'requests':8},"
                                           "'endpoints':[{'name':'a','samples':{'latencies':%s}}]}",
                                 latencies)),
                  NULL);
    const char *path = scratch_path("saved.json");

    assert_ok(testodelta_run_save(run, path, NULL));
    assert_contains(read_file(path, NULL), latencies);
}
END_TEST

START_TEST(every_prefix_is_refused)
{
    const char *const texts[] = {saved_form(any_test_run(5)), saved_form(load_run(1, 5))};

    for (size_t i = 0; i < COUNT(texts); i++)
        for (int size = 0; texts[i][size + 1]; size++)
            refuse_text(formatted("%.*s", size, texts[i]), NULL, TESTODELTA_ERR_MALFORMED);
}
END_TEST

START_TEST(damage_that_is_still_json_is_refused)
{
    static const char *const texts[] = {
        "{'@testodelta':{'type':'test'}}",
        "{'@testodelta':{'version':1,'type':'tset'}}",
        "{'cases':[],'@testodelta':{'version':1,'type':'test'}}",
        TEST_MARK "'casse':[['a','failed']]}",
        TEST_MARK "'cases':null}",
        TEST_MARK "'cases':[],'cases':[]}",
        TEST_MARK "'cases':[['a','faild']]}",
        TEST_MARK "'cases':[['a']]}",
        TEST_MARK "'cases':[null]}",
        TEST_MARK "'cases':[['a','passed',-1]]}",
        TEST_MARK "'cases':[['a','passed',1,{},['b','failed']]]}",
        TEST_MARK "'cases':[['a','passed',1,{'flakey':true}]]}",
        TEST_MARK "'cases':[{'stgae':'api'}]}",
        TEST_MARK "'notes':[{'kind':'unredable','text':'x'}]}",
        TEST_MARK "'stages':[{'metrics':{}}]}",
        TEST_MARK "'samples':{}}",
        TEST_MARK "'exit_status':1}",
        TEST_MARK "'parts':[{'exit_stauts':1}]}",
        TEST_MARK "'parts':[{'exit_status':-1}]}",
        TEST_MARK "'cases':[{'part':1},['a','passed']]}",
        TEST_MARK "'cases':[['a','failed',1,{'source_line':0.5}]]}",
        TEST_MARK "'selectors':[{'matched':true}]}",
        TEST_MARK "'selectors':[{'text':'a','exludes':true}]}",
        LOAD_MARK "'cases':[]}",
        LOAD_MARK "'samples':{'latencies':[1,1,2]}}",
        LOAD_MARK "'samples':{'latencies':[-1,1]}}",
        LOAD_MARK "'samples':{'latencies':[1,0]}}",
        LOAD_MARK "'samples':{'latencies':[1,9007199254740992,2,9007199254740992]}}",
        LOAD_MARK "'samples':{'requests':1.5}}",
        LOAD_MARK "'samples':{'erors':1}}",
    };

    for (size_t i = 0; i < COUNT(texts); i++) {
        const char *text = json(texts[i]);
        struct attempt attempt = attempt_bytes((struct bytes){(char *)text, strlen(text)}, NULL);

        ck_assert_msg(attempt.status == TESTODELTA_ERR_MALFORMED, "%s", text);
    }
    assert_contains(refuse_text(json("{'@testodelta':{'version':99,'type':'new'}}"), NULL,
                                TESTODELTA_ERR_UNSUPPORTED),
                    "version 2, not 99");
}
END_TEST

SUITE("saved runs", every_field_of_a_test_run_survives, samples_survive_whether_exact_or_rounded,
      summaries_survive_with_all_64_bits_of_an_id,
      a_skipped_file_is_remembered_however_many_there_were, shards_of_a_test_run_add_up,
      shards_of_samples_give_the_quantiles_of_all, what_cannot_be_merged_is_refused_by_name,
      latencies_are_saved_in_order_even_without_requests, every_prefix_is_refused,
      damage_that_is_still_json_is_refused)
