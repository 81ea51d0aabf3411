#include "model/runs.h"

/* Tokens are put together here, so that no scanner takes this file for a leak. */
#define BODY "Fake0Fake1Fake2Fake3Fake4"

static const testodelta_run *failing(const char *name, const char *message, const char *detail,
                                     const testodelta_options *options)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);

    testodelta_builder_add_case(builder, "api", name, TESTODELTA_CASE_FAILED, NULL);
    testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_MESSAGE, message, NULL);
    testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_DETAIL, detail, NULL);
    return finished(builder, options);
}

static const char *message_of(const testodelta_run *run)
{
    return testodelta_case_get_message(testodelta_run_get_case(run, 0));
}

static const char *masked(const char *message, const testodelta_options *options)
{
    return message_of(failing("t", message, NULL, options));
}

static const char *saved_text(const testodelta_run *run)
{
    return read_file(saved_as("run.json", run), NULL);
}

static testodelta_options *with_secret(const char *value)
{
    return with_item(new_options(), TESTODELTA_OPTION_SECRET, value);
}

START_TEST(secrets_are_masked_by_their_shape_or_name)
{
    static const char *const pairs[][2] = {
        {"GET https://ci:pw@db.test/v1 failed", "GET https://***@db.test/v1 failed"},
        {"redis://:p@ss@cache:6379", "redis://***@cache:6379"},
        {"amqp://ci:a/b+c@queue/x", "amqp://***@queue/x"},
        {"https://" BODY "@git.test/r", "https://***@git.test/r"},
        {"(/v1?page=2&api_key=abc&x=1)", "(/v1?page=2&api_key=***&x=1)"},
        {"/v1?a=1&amp;X-Amz-Signature=abc", "/v1?a=1&amp;X-Amz-Signature=***"},
        {"/cb#access_token=abc", "/cb#access_token=***"},
        {"/v1?key=a1b2c3d4", "/v1?key=***"},
        {"/v1?appid=0123456789abcdef0123456789abcdef", "/v1?appid=***"},
        {"/v1?q=" BODY BODY, "/v1?q=***"},
        {"to https%3A%2F%2Fci%3Ap%40w%40h%2Fa%40b", "to https%3A%2F%2F***%40h%2Fa%40b"},
        {"GET /x?state=access_token%3DAb3dE9fGh2", "GET /x?state=access_token%3D***"},
        {"to %2Fv1%3fapi_key%3da%2Bb%26page%3D2", "to %2Fv1%3fapi_key%3d***%26page%3D2"},
        {"Authorization: Basic Y2k6cHc=\nHost: a", "Authorization: Basic ***\nHost: a"},
        {"{'authorization': 'Token 12ab34cd', 'a': 1}", "{'authorization': 'Token ***', 'a': 1}"},
        {"Authorization: HMAC-SHA256 12ab34cd is wrong", "Authorization: *** is wrong"},
        {"Authorization:[12ab34cd]", "Authorization:[***]"},
        {"{\\\"Authorization\\\":\\\"Bearer x\\\"}", "{\\\"Authorization\\\":\\\"Bearer ***\\\"}"},
        {"Authorization: Digest u=\"a\", r=\"b\"\nok", "Authorization: Digest ***\nok"},
        {"Set-Cookie: sid=1; Path=/\nok", "Set-Cookie: ***\nok"},
        {"{\"cookie\": \"a=1; b=2\", \"n\": 1}", "{\"cookie\": \"***\", \"n\": 1}"},
        {"Cookie: a=1", "Cookie: ***"},
        {"X-Api-Key: 12ab34cd", "X-Api-Key: ***"},
        {"Server=db;Password=hunter2;User=a", "Server=db;Password=***;User=a"},
        {"password = 'hunter2'", "password = '***'"},
        {"{\"token\": \"12ab34cd\"}", "{\"token\": \"***\"}"},
        {"sent Bearer 12ab34cd.", "sent Bearer ***"},
        {"bad ghp_" BODY "!", "bad ghp_***!"},
        {"AKIA"
         "FAKEFAKEFAKEFAKE",
         "AKIA***"},
        {"jwt eyJ" BODY "." BODY "." BODY " expired", "jwt eyJ*** expired"},
        {"https://hooks.slack.com/services/T0/B0/" BODY, "https://hooks.slack.com/services/***"},
        {"-----BEGIN RSA PRIVATE"
         " KEY-----\nAA\nBB\n-----END RSA",
         "-----BEGIN RSA PRIVATE"
         " KEY-----***-----END RSA"},
        {"[('Authorization', 'Basic Y2k6cHc='), (b'cookie', b'a=1')]",
         "[('Authorization', 'Basic ***'), (b'cookie', b'***')]"},
        {"{b'X-Api-Key': b'12ab34cd'}", "{b'X-Api-Key': b'***'}"},
        {"['db', '--password', 'hunter2']", "['db', '--password', '***']"},
        {"db --password hunter2 -v", "db --password *** -v"},
        {"{'DB_PASS': 'a1,b;c)d', 'n': 1}", "{'DB_PASS': '***', 'n': 1}"},
        {"sent bearer 12ab34cd", "sent bearer ***"},
        {"\"https:\\/\\/ci:pw@h\\/\"", "\"https:\\/\\/***@h\\/\""},
        {"https://ci:hunt\u2026", "https://***\u2026"},
        {"'https://ci:hunt.../v1'", "'https://***.../v1'"},
        {"to\x1B[1mken=\x1B[0m12ab34cd", "token=***"},
    };

    for (size_t i = 0; i < COUNT(pairs); i++) {
        assert_text(masked(pairs[i][1], NULL), pairs[i][1]);
        /* Text is searched in blocks, so try every place in one. */
        for (size_t shift = 0; shift < 34; shift++) {
            const char *before = formatted("x%s ", repeated("x", shift));
            const char *after = shift % 2 ? "" : formatted("\n%s", repeated("x", 40));

            assert_text(masked(formatted("%s%s%s", before, pairs[i][0], after), NULL),
                        formatted("%s%s%s", before, pairs[i][1], after));
        }
    }
}
END_TEST

START_TEST(ordinary_messages_stay_as_they_are)
{
    static const char *const messages[] = {
        "expected 90.00 but was 100.00",
        "ssh://git@git.test/shop.git http://localhost:8080/@shop/cart http://[::1]/a@b",
        "/items?page=2&key=colour&id=123e4567-e89b-12d3-a456-426614174000&token=${token}",
        "100% of to https%3A%2F%2Fh%2Fa%40b%3Fpage%3D2%26%3Dx %3D %3",
        "Unexpected token: utf8mb4",
        "missing authorization: user is not an admin",
        "Cookie: expected one, got none",
        "password=None, token: expired, PWD=/home/ci2, max_tokens=100000, secret=123456",
        "assert password == other_password1",
        "Token::parse2 failed at token.py:12",
        "token = make_token2(user) and fields == ('password', 'password2')",
        "{'password': ['Use at least 8 characters.']} --token --retries3 http://host:...",
        "Bearer token is missing",
        "sk-learn-compatible-estimators and npm_config_registry_mirror",
        "commit 0123456789abcdef0123456789abcdef01234567",
        "BEGIN TRANSACTION; -----BEGIN CERTIFICATE----- BEGIN PRIVATE KEY rotation",
    };

    for (size_t i = 0; i < COUNT(messages); i++)
        assert_text(masked(messages[i], NULL), messages[i]);
}
END_TEST

START_TEST(no_cap_leaves_a_part_of_a_secret)
{
    const testodelta_options *options = with_secret("ZZZZ-YYYY-ZZZZ-YYYY");

    for (size_t shift = 0; shift < 40; shift++) {
        const char *both = "https://u:QQQQQQQQ@h ZZZZ-YYYY-ZZZZ-YYYY ";
        const char *message =
            formatted("%s %s%s", repeated("x", 960 + shift), both, repeated("x", 50));
        const char *detail = formatted("%s %s%s %s%s", repeated("x", 1960 + shift), both,
                                       repeated("x", 999), both, repeated("x", 1960 + shift));
        const char *text = saved_text(failing("t", message, detail, options));

        ck_assert_msg(!strstr(text, "Q") && !strstr(text, "Z") && !strstr(text, "Y"), "%zu", shift);
    }
}
END_TEST

START_TEST(declared_values_are_masked_wherever_they_occur)
{
    testodelta_options *options = with_policy("{'secrets':['horse battery']}");
    const testodelta_run *run;

    with_item(options, TESTODELTA_OPTION_SECRET, "correct horse");
    with_item(options, TESTODELTA_OPTION_SECRET, "first line\r\n}\r\nsecond line\n");
    with_item(options, TESTODELTA_OPTION_SECRET, "left&right");
    assert_text(masked("'a correc...ttery b'", options), "'a ***...*** b'");
    assert_text(masked("/a/left%26right/correct%20hors%65/left%27right", options),
                "/a/***/***/left%27right");
    assert_text(masked("etc\u2026", options), "etc\u2026");
    assert_text(masked("a correct horse battery b", options), "a *** b");
    assert_text(masked("> first line\n> }\n> second line", options), "> ***\n> }\n> ***");
    ck_assert_ptr_null(strstr(masked("/v1?token=left&right", options), "right"));
    run =
        finished(described(TESTODELTA_RUN_TEST,
                           "F t[correct horse]|group=correct horse|suite=correct horse|"
                           "tags=correct horse|detail=correct horse; P u|full_name=correct horse"),
                 options);
    ck_assert_ptr_null(strstr(saved_text(run), "horse"));
    ck_assert_ptr_nonnull(testodelta_run_find_case(run, "***::t[***]"));
}
END_TEST

START_TEST(a_comparison_masks_the_runs_that_it_is_given)
{
    const testodelta_run *current = test_run("F t[sesame]|message=open sesame");
    const testodelta_options *options = with_secret("sesame");
    const testodelta_report *report = compare(test_run("P t[sesame]"), current, options);

    assert_judged(report, "fail newly_failing");
    ck_assert_ptr_null(strstr(render(report, TESTODELTA_OUTPUT_JSON, options), "sesame"));
    assert_text(message_of(current), "open sesame");
}
END_TEST

START_TEST(a_run_saved_by_1_0_is_masked_as_it_is_read)
{
    const testodelta_run *run = read_text(
        json("{'@testodelta':{'version':1,'type':'test'},"
             "'notes':[{'kind':'warning','text':'no ftp://ci:pw@h for sesame'}],"
             "'cases':[['t','failed',null,{'message':'/v1?token=abc open sesa\u2026'}]]}"),
        with_secret("sesame"));

    assert_text(testodelta_run_get_warning(run, 0), "no ftp://***@h for ***");
    assert_text(message_of(run), "/v1?token=*** open ***\u2026");
}
END_TEST

START_TEST(names_lose_tokens_and_credentials_but_keep_their_parameters)
{
    assert_text(outcomes(test_run("P in[password=wrong1]; P in[https://ci:pw@h]; P a://u:p@h;"
                                  "P Test/with_ghp_" BODY "; P get[/v1?token=abc]")),
                "in[password=wrong1]=passed in[https://***@h]=passed a://***@h=passed "
                "Test/with_ghp_***=passed get[/v1?token=***]=passed");
    ck_assert_ptr_null(strstr(saved_text(test_run("P t|group=ftp://a:pw@h|suite=ftp://a:pw@h;"
                                                  "P u|full_name=ftp://a:pw@h")),
                              "pw"));
}
END_TEST

START_TEST(source_files_and_selectors_are_masked)
{
    testodelta_options *options = with_secret("sesame");
    const testodelta_run *run;

    with_item(options, TESTODELTA_OPTION_EXCLUDE, "t[sesame]");
    with_item(options, TESTODELTA_OPTION_EXCLUDE, "t[ftp://a:pw@h]");
    run = finished(described(TESTODELTA_RUN_TEST, "F t[other]|source_file=http://a:pw@h/t.js"),
                   options);
    assert_text(outcomes(run), "t[other]=failed");
    ck_assert_ptr_null(strstr(saved_text(run), "sesame"));
    ck_assert_ptr_null(strstr(saved_text(run), "pw"));
}
END_TEST

START_TEST(an_error_that_quotes_the_input_is_masked)
{
    for (size_t shift = 0; shift < 2; shift++) {
        const char *path =
            write_file("a.jtl", formatted("timeStamp,elapsed,label,success\n"
                                          "1700000000000,ftp://a:QQ@h %s ZZZZZZZZZZZZ,a,true\n",
                                          repeated("x", shift * 100)));
        testodelta_error *error = NULL;
        testodelta_run *run;
        uint64_t line;

        ck_assert_int_eq(testodelta_run_read(path, with_secret("ZZZZZZZZZZZZ"), &run, &error),
                         TESTODELTA_ERR_MALFORMED);
        assert_contains(testodelta_error_get_message(error), ":2:1: elapsed \"ftp://***@h ");
        assert_contains(testodelta_error_get_message(error), shift ? "x ***\u2026\"" : " ***\"");
        assert_text(testodelta_error_get_path(error), path);
        ck_assert(testodelta_error_get_line(error, &line) && line == 2);
        testodelta_error_free(error);
    }
}
END_TEST

START_TEST(tests_that_differ_only_in_a_secret_are_no_retries)
{
    const testodelta_run *run =
        finished(described(TESTODELTA_RUN_TEST, "F in[ftp://a:1@h]; P in[ftp://b:2@h]"),
                 options_with_flag(TESTODELTA_OPTION_RETRIES));

    assert_text(outcomes(run), "in[ftp://***@h]=failed in[ftp://***@h]=passed");
    /* Gradle writes a retry as a second case of the same name. */
    run = read_text("<testsuite name='s'><properties/>"
                    "<testcase name='in ftp://a:1@h'><failure/></testcase>"
                    "<testcase name='in ftp://b:2@h'/><system-out/><system-err/></testsuite>",
                    NULL);
    assert_text(outcomes(run), "in ftp://***@h=failed in ftp://***@h=passed");
    run = read_text(json("{'Action':'run','Package':'p','Test':'T/ftp://a:1@h'}\n"
                         "{'Action':'fail','Package':'p','Test':'T/ftp://a:1@h'}\n"
                         "{'Action':'run','Package':'p','Test':'T/ftp://b:2@h'}\n"
                         "{'Action':'pass','Package':'p','Test':'T/ftp://b:2@h'}\n"
                         "{'Action':'fail','Package':'p'}\n"),
                    NULL);
    assert_text(outcomes(run), "T/ftp://***@h=failed T/ftp://***@h=passed");
}
END_TEST

START_TEST(masking_any_text_twice_changes_nothing)
{
    static const char *const words[] = {
        "://",
        ":",
        "=",
        "@",
        "/",
        "?",
        "%3A%2F%2F",
        "%3F",
        "%3D",
        "%40",
        "&",
        " ",
        "\n",
        "'",
        "\"",
        "token",
        "cookie",
        "authorization",
        "Bearer ",
        "Digest ",
        "--token ",
        "', '",
        "...",
        "(",
        "a",
        "12ab34cd",
        "ghp_",
        "eyJ",
        BODY,
        "é",
        "BEGIN PRIVATE KEY-----",
    };
    uint64_t seed = 1;

    for (int round = 0; round < 2000; round++) {
        const char *text = "x";
        const testodelta_run *run;

        for (uint64_t count = random_below(&seed, 12); count; count--)
            text = formatted("%s%s", text, words[random_below(&seed, COUNT(words))]);
        run = failing("t", text, NULL, NULL);
        assert_text(masked(message_of(run), NULL), message_of(run));
    }
}
END_TEST

START_TEST(labels_stages_and_files_are_masked)
{
    testodelta_options *options = new_options();
    const char *text;

    assert_ok(testodelta_options_set_text(options, TESTODELTA_OPTION_ID, "ftp://a:QQ@h", NULL));
    assert_ok(testodelta_options_set_text(options, TESTODELTA_OPTION_TEST_KIND, "ghp_" BODY, NULL));
    ck_assert_ptr_null(strstr(
        render(compare(test_run("P t"), test_run("P t"), options), TESTODELTA_OUTPUT_JSON, NULL),
        "QQ"));
    text = saved_text(finished(described(TESTODELTA_RUN_TEST, "P t|stage=ftp://a:QQ@h"), options));
    ck_assert_msg(!strstr(text, "QQ") && !strstr(text, BODY), "%s", text);
    with_item(options, TESTODELTA_OPTION_SECRET, "sesame");
    assert_ok(testodelta_options_set_text(options, TESTODELTA_OPTION_ID, "sesame", NULL));
    write_file("run/sesame/junit.xml", "<testsuite><testcase name='t'/></testsuite>");
    ck_assert_ptr_null(strstr(saved_text(read_path(scratch_path("run"), options)), "sesame"));
    text = saved_text(
        read_text(json("{'run_id':'ftp://a:QQ@h','stage_health':[{'name':'ftp://a:QQ@h'},"
                       "{'name':'ftp://b:QQ@h'},{'name':'unit'}]}"),
                  NULL));
    ck_assert_msg(!strstr(text, "QQ") && strstr(text, "unit"), "%s", text);
}
END_TEST

SUITE("secrets", labels_stages_and_files_are_masked, secrets_are_masked_by_their_shape_or_name,
      ordinary_messages_stay_as_they_are, no_cap_leaves_a_part_of_a_secret,
      declared_values_are_masked_wherever_they_occur, a_comparison_masks_the_runs_that_it_is_given,
      a_run_saved_by_1_0_is_masked_as_it_is_read,
      names_lose_tokens_and_credentials_but_keep_their_parameters,
      source_files_and_selectors_are_masked, an_error_that_quotes_the_input_is_masked,
      tests_that_differ_only_in_a_secret_are_no_retries, masking_any_text_twice_changes_nothing)
