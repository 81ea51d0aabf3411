/* What must hold for every fixture of the functional-test formats. */
#include <glob.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "results.h"

struct sample {
    const char *path;
    const char *format;
    const char *text;
    size_t size;
};

/* Each fixture lies under a folder that is named after its format. */
static void for_each_sample(void (*check)(const struct sample *sample))
{
    size_t root_size = strlen(fixture_path(""));
    glob_t found;

    ck_assert_int_eq(glob(fixture_path("*/*.*"), 0, NULL, &found), 0);
    ck_assert_int_eq(glob(fixture_path("*/*/*result*"), GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *folder = found.gl_pathv[i] + root_size;
        struct sample sample = {found.gl_pathv[i],
                                formatted("%.*s", (int)strcspn(folder, "/"), folder), NULL, 0};

        sample.text = read_file(sample.path, &sample.size);
        check(&sample);
    }
    globfree(&found);
}

/* All that a comparison can see of the cases. */
static const char *description(const testodelta_run *run)
{
    const char *text = formatted("%s %f", outcomes(run), metric(run, "wall_duration_ms"));
    const testodelta_case *test;

    for (size_t i = 0; (test = testodelta_run_get_case(run, i)); i++) {
        const char *suite = testodelta_case_get_suite(test);
        const char *message = testodelta_case_get_message(test);
        double ms = -1;

        testodelta_case_get_duration_ms(test, &ms);
        text = formatted("%s\n%s|%s|%s|%zu|%f", text, testodelta_case_get_key(test),
                         suite ? suite : "", message ? message : "",
                         testodelta_case_get_attempts(test), ms);
    }
    return text;
}

static void check_same(const struct sample *sample, const char *change, const char *path)
{
    const char *got = description(read_path(path, NULL));

    ck_assert_msg(strcmp(got, description(read_path(sample->path, NULL))) == 0,
                  "%s with %s: %.2000s", sample->path, change, got);
}

static void check_recognition(const struct sample *sample)
{
    const testodelta_run *run = read_text(sample->text, NULL);

    ck_assert_str_eq(testodelta_run_get_source_format(run, 0), sample->format);
    write_file("run/output.dat", sample->text);
    check_same(sample, "a neutral name", scratch_path("run"));
}

START_TEST(is_recognised_by_its_content)
{
    for_each_sample(check_recognition);
}
END_TEST

static void check_forcing(const struct sample *sample)
{
    for (size_t i = 0; i < testodelta_format_get_count(); i++) {
        const char *format = testodelta_format_get_name(i);
        testodelta_run *run;
        testodelta_status status = testodelta_run_read(sample->path, forcing(format), &run, NULL);

        ck_assert_msg((status == TESTODELTA_OK) == (strcmp(format, sample->format) == 0),
                      "%s as %s: %s", sample->path, format, testodelta_status_name(status));
        testodelta_run_free(run);
    }
}

START_TEST(is_refused_by_every_other_format)
{
    for_each_sample(check_forcing);
}
END_TEST

/* Streams of lines have tests of their own. Between two of cmocka's roots no cut can be seen. */
static void check_prefixes(const struct sample *sample)
{
    size_t size = sample->size;

    if (strstr(" tap gotest meson cucumber-messages ", formatted(" %s ", sample->format)))
        return;
    if (strstr(sample->path, "cmocka"))
        size = (size_t)(strstr(sample->text, "</testsuites>\n") - sample->text) +
               strlen("</testsuites>");
    while (strchr(" \n", sample->text[size - 1]))
        size--;
    for (size_t cut = 0; cut < size; cut++) {
        testodelta_run *run;

        if (testodelta_run_read_memory(sample->text, cut, NULL, &run, NULL) !=
            TESTODELTA_ERR_MALFORMED)
            ck_abort_msg("%s is not malformed after %zu bytes", sample->path, cut);
    }
}

START_TEST(is_malformed_when_cut_anywhere)
{
    for_each_sample(check_prefixes);
}
END_TEST

static const char *with_crlf(const char *text)
{
    char *copy = keep_until_end(calloc(strlen(text) * 2 + 1, 1), free);

    for (char *at = copy; *text; *at++ = *text++)
        if (*text == '\n')
            *at++ = '\r';
    return copy;
}

static const char *write_encoded(const char *text, const char *encoding)
{
    char *in = formatted("\uFEFF%s", text);
    size_t in_left = strlen(in);
    size_t size = in_left * 2;
    size_t out_left = size;
    char *bytes = keep_until_end(malloc(size), free);
    char *out = bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");

    ck_assert_uint_eq(iconv(converter, &in, &in_left, &out, &out_left), 0);
    iconv_close(converter);
    return write_bytes("encoded", bytes, size - out_left);
}

static void check_spellings(const struct sample *sample)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    size_t trimmed = sample->size - (sample->text[sample->size - 1] == '\n');

    for (size_t i = 0; i < COUNT(encodings); i++)
        check_same(sample, encodings[i], write_encoded(with_crlf(sample->text), encodings[i]));
    check_same(sample, "blank lines", write_file("padded", formatted("\n\n%s\n\n", sample->text)));
    check_same(sample, "no last line break", write_bytes("trimmed", sample->text, trimmed));
}

START_TEST(reads_the_same_however_it_was_saved)
{
    for_each_sample(check_spellings);
}
END_TEST

static void check_saved(const struct sample *sample)
{
    const testodelta_run *run = read_path(sample->path, NULL);
    const testodelta_run *other = fixture("junit/pytest.xml");
    const testodelta_run *copy;

    assert_ok(testodelta_run_save(run, scratch_path("saved.json"), NULL));
    check_same(sample, "saving", scratch_path("saved.json"));
    copy = read_path(scratch_path("saved.json"), NULL);
    ck_assert_str_eq(judgement(compare(run, copy, NULL)), judgement(compare(run, run, NULL)));
    ck_assert_str_eq(judgement(compare(other, copy, NULL)), judgement(compare(other, run, NULL)));
}

START_TEST(compares_the_same_when_saved)
{
    for_each_sample(check_saved);
}
END_TEST

static void check_limit(const struct sample *sample)
{
    if (testodelta_run_get_case_count(read_path(sample->path, NULL)) > 1)
        refuse_path(sample->path, options_with_number(TESTODELTA_OPTION_MAX_ENTRIES, 1),
                    TESTODELTA_ERR_LIMIT);
}

START_TEST(heeds_the_limit_on_tests)
{
    for_each_sample(check_limit);
}
END_TEST

START_TEST(look_alikes_are_no_empty_runs)
{
    static const char *const others[][2] = {
        {"trx", "<TestRun><FailedTests><FailedTest id='1'/></FailedTests></TestRun>"},
        {"nunit",
         "<a:test-suite xmlns:a='urn:model.allure.qatools.yandex.ru'><test-cases/></a:test-suite>"},
        {"xunit", "<assembly><id>bin</id></assembly>"},
        {"xunit", "<assembly xmlns='urn:schemas-microsoft-com:asm.v1'/>"},
        {"testng", "<suite name='s'><test name='t'/></suite>"},
        {"junit", "<coverage line-rate='1'/>"},
        {"ctrf", "{'results': [{'tests': []}]}"},
        {"cucumber", "[{'name': 'a', 'steps': []}]"},
        {"jest", "{'testResults': null}"},
        {"playwright", "{'config': {}, 'errors': []}"},
        {"mocha", "{'tests': [{'title': 'a'}]}"},
        {"rspec", "{'version': '1'}"},
        {"gtest", "{'tests': 1, 'name': 'AllTests', 'testsuites': [{'name': 'A'}]}"},
        {"meson", "{'name': 'a', 'command': []}"},
        {"cucumber-messages", "{'meta': {}}"},
        {"robot", "<robot name='arm'><link name='base'/></robot>"},
        {"gotest", "{'Version': '2012-10-17', 'Statement': {'Action': 'pass'}}"},
    };

    for (size_t i = 0; i < COUNT(others); i++) {
        const char *text = json(others[i][1]);

        refuse_text(text, NULL, TESTODELTA_ERR_NO_RESULTS);
        malformed(others[i][0], text);
        write_file(formatted("run/%zu.%s", i, text[0] == '<' ? "xml" : "json"), text);
    }
    refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_NO_RESULTS);
}
END_TEST

START_TEST(a_long_name_that_many_tests_repeat_is_refused)
{
    /* Before the name, after it, a test, and the end. */
    static const char *const parts[][4] = {
        {"1..1\nok 1 - ", " # time=1ms {\n", "    ok\n", "}\n"},
        {"<testsuite name='", "'>", "<testcase name='a'/>", "</testsuite>"},
        {"<testsuites xmlns='http://check.sourceforge.net/ns'><title>", "</title>", "<test/>",
         "</testsuites>"},
        {"<testng-results><suite name='", "'>", "<test-method/>", "</suite></testng-results>"},
        {"<TestRun xmlns='VisualStudio/TeamTest'><UnitTest id='1'><TestMethod className='",
         "'/></UnitTest>", "<UnitTestResult testId='1'/>", "</TestRun>"},
        {"[{'uri': '", "', 'elements': [", "{},", "{}]}]"},
    };
    const testodelta_options *options =
        options_with_number(TESTODELTA_OPTION_MAX_TOKEN_BYTES, 100000);

    for (size_t i = 0; i < COUNT(parts); i++) {
        const char *text = formatted("%s%0*d%s", parts[i][0], 5000, 0, parts[i][1]);

        read_text(json(formatted("%s%s%s", text, parts[i][2], parts[i][3])), options);
        for (int test = 0; test < 500; test++)
            text = formatted("%s%s", text, parts[i][2]);
        assert_contains(
            refuse_text(json(formatted("%s%s", text, parts[i][3])), options, TESTODELTA_ERR_LIMIT),
            "long class and suite names");
    }
}
END_TEST

SUITE("every_test_format", is_recognised_by_its_content, is_refused_by_every_other_format,
      is_malformed_when_cut_anywhere, reads_the_same_however_it_was_saved,
      compares_the_same_when_saved, heeds_the_limit_on_tests, look_alikes_are_no_empty_runs,
      a_long_name_that_many_tests_repeat_is_refused)
