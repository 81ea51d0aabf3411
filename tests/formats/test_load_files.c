/* What holds for the files of every load format, and for summary JSON. */
#include "formats/load.h"

enum layout {
    DOCUMENT,
    LINES
};

/* Each lies in the folder that is named for its format. */
static const struct {
    const char *path;
    enum layout layout;
} files[] = {
    {"artillery/report.json", DOCUMENT},
    {"artillery/version-1.json", DOCUMENT},
    {"autocannon/errors.json", DOCUMENT},
    {"gatling/global_stats.json", DOCUMENT},
    {"gatling/stats.json", DOCUMENT},
    {"jmeter-csv/results.jtl", LINES},
    {"jmeter-statistics/statistics.json", DOCUMENT},
    {"jmeter-xml/results.jtl", DOCUMENT},
    {"k6-csv/samples.csv", LINES},
    {"k6-json/samples.ndjson", LINES},
    {"k6-summary/export.json", DOCUMENT},
    {"k6-summary/handle-summary.json", DOCUMENT},
    {"k6-summary/machine-readable.json", DOCUMENT},
    {"load-summary/summary.json", DOCUMENT},
    {"locust-csv/run_stats.csv", LINES},
    {"locust-history/run_stats_history.csv", LINES},
    {"locust-json/run.json", DOCUMENT},
    {"oha/report.json", DOCUMENT},
    {"test-summary/summary.json", DOCUMENT},
    {"vegeta/report.json", DOCUMENT},
};

static const char *format_of(const char *path)
{
    return formatted("%.*s", (int)strcspn(path, "/"), path);
}

static bool is_refused(const char *text, size_t size, const testodelta_options *options)
{
    testodelta_run *run;
    testodelta_status status = testodelta_run_read_memory(text, size, options, &run, NULL);

    testodelta_run_free(run);
    return status != TESTODELTA_OK;
}

/* The fixtures are ASCII. `low` is the place of the byte that is not zero. */
static const char *write_utf16(const char *text, size_t low)
{
    size_t size = 2 * strlen(text) + 2;
    unsigned char *bytes = keep_until_end(calloc(size, 1), free);

    bytes[low] = 0xFF;
    bytes[1 - low] = 0xFE;
    for (size_t i = 0; text[i]; i++)
        bytes[2 + 2 * i + low] = (unsigned char)text[i];
    return write_bytes("wide", bytes, size);
}

START_TEST(each_is_recognised_alone_and_in_a_folder)
{
    for (size_t i = 0; i < COUNT(files); i++) {
        const char *text = fixture(files[i].path);

        write_file("folder/data", text);
        ck_assert_str_eq(testodelta_run_get_source_format(read_text(text, NULL), 0),
                         format_of(files[i].path));
        ck_assert_str_eq(
            testodelta_run_get_source_format(read_path(scratch_path("folder"), NULL), 0),
            format_of(files[i].path));
    }
}
END_TEST

START_TEST(no_other_format_can_be_forced_on_them)
{
    for (size_t i = 0; i < COUNT(files); i++) {
        const char *text = fixture(files[i].path);
        const char *format;

        for (size_t j = 0; (format = testodelta_format_get_name(j)); j++)
            ck_assert_msg(is_refused(text, strlen(text), forcing(format)) ==
                              (strcmp(format, format_of(files[i].path)) != 0),
                          "%s as %s", files[i].path, format);
    }
}
END_TEST

START_TEST(their_formats_cannot_be_forced_on_other_files)
{
    static const char *const others[] = {"{}",
                                         "null",
                                         "7",
                                         "[{}]",
                                         "{\"metrics\": {}}",
                                         "{\"results\": {\"metrics\": []}}",
                                         "a,b\n1,2\n",
                                         "1..1\nok 1\n",
                                         "<testsuite/>"};

    for (size_t i = 0; i < COUNT(files); i++)
        for (size_t j = 0; j < COUNT(others); j++)
            ck_assert_msg(
                is_refused(others[j], strlen(others[j]), forcing(format_of(files[i].path))),
                "%s as %s", others[j], format_of(files[i].path));
}
END_TEST

START_TEST(no_part_of_a_document_is_a_shorter_run)
{
    for (size_t i = 0; i < COUNT(files); i++) {
        const char *text = fixture(files[i].path);
        const testodelta_options *forced = forcing(format_of(files[i].path));
        size_t size = files[i].layout == DOCUMENT ? strlen(text) : 0;

        while (size && text[size - 1] == '\n')
            size--;
        while (size--)
            if (!is_refused(text, size, NULL) || !is_refused(text, size, forced))
                ck_abort_msg("%zu bytes of %s were read", size, files[i].path);
    }
}
END_TEST

START_TEST(encodings_and_line_ends_make_no_difference)
{
    for (size_t i = 0; i < COUNT(files); i++) {
        const char *text = formatted("%s\n", fixture(files[i].path));
        const char *want = contents(read_text(text, NULL));

        ck_assert_str_eq(contents(read_text(formatted("\xEF\xBB\xBF%s", text), NULL)), want);
        ck_assert_str_eq(contents(read_text(replaced(text, "\n", "\r\n"), NULL)), want);
        ck_assert_str_eq(contents(read_text(formatted("\n\n%s", text), NULL)), want);
        ck_assert_str_eq(contents(read_path(write_utf16(text, 0), NULL)), want);
        ck_assert_str_eq(contents(read_path(write_utf16(text, 1), NULL)), want);
    }
}
END_TEST

START_TEST(a_saved_copy_compares_as_the_original)
{
    for (size_t i = 0; i < COUNT(files); i++) {
        const testodelta_run *run = read_fixture(files[i].path);
        const testodelta_run *baseline = read_fixture(
            testodelta_run_get_type(run) == TESTODELTA_RUN_TEST ? files[i].path
                                                                : "k6-summary/callbacks.json");
        const testodelta_run *copy;

        assert_ok(testodelta_run_save(run, scratch_path("saved.json"), NULL));
        copy = read_path(scratch_path("saved.json"), NULL);
        ck_assert_str_eq(contents(copy), contents(run));
        ck_assert_str_eq(own_verdict(copy), own_verdict(run));
        ck_assert_str_eq(judgement(compare(baseline, copy, NULL)),
                         judgement(compare(baseline, run, NULL)));
    }
}
END_TEST

SUITE("load files", each_is_recognised_alone_and_in_a_folder, no_other_format_can_be_forced_on_them,
      their_formats_cannot_be_forced_on_other_files, no_part_of_a_document_is_a_shorter_run,
      encodings_and_line_ends_make_no_difference, a_saved_copy_compares_as_the_original)
