#include "formats/unread.h"

#include "syntax/csv.h"

/* A file must show every sign that is given. */
struct signs {
    const char *root;       /* of XML */
    const char *members[2]; /* of JSON, as tdi_probe_has takes them */
    const char *start;      /* of plain text, after any space */
    const char *text;       /* anywhere in the head */
    bool (*test)(const struct tdi_probe *probe);
};

/* A header alone may be the start of a file that was cut short, which is damage. */
static bool is_jtl(const struct tdi_probe *probe)
{
    static const char *const columns[] = {"threadName", "allThreads", "grpThreads", "timeStamp",
                                          "elapsed",    "label",      "success",    "Latency",
                                          "bytes",      "URL",        "Connect",    "responseCode"};
    const unsigned only_in_jtl = 7;
    bool is_named_jtl = tdi_text_ends_any_case(probe->name, ".jtl");
    unsigned found;

    if (!tdi_probe_is_plain(probe) || !tdi_text_find(tdi_text_trim(probe->head), "\n"))
        return false;
    found = tdi_csv_find_header(probe->head, columns, TDI_COUNT(columns)).found;
    if (__builtin_popcount(found) >= 2)
        return is_named_jtl || (found & only_in_jtl);
    /* Without a header, each row starts with Unix milliseconds. */
    return is_named_jtl && tdi_text_span(probe->head, tdi_is_digit) == strlen("1700000000000");
}

static bool is_old_locust(const struct tdi_probe *probe)
{
    static const char *const columns[] = {"Name", "# requests"};

    return tdi_probe_is_plain(probe) &&
           tdi_csv_find_header(probe->head, columns, TDI_COUNT(columns)).found == 3;
}

#define STATE_FIGURES "timings are compared only as the custom_metrics of a summary JSON"
#define RUST_JUNIT "run cargo test -- -Z unstable-options --format junit, or use nextest's JUnit"

static const struct {
    struct tdi_unread_format format;
    struct signs layouts[2];
} rows[] = {
    {{"CTest's Test.xml", "run ctest --output-junit FILE", true},
     {{.root = "Site", .text = "<Testing>"}}},
    {{"Catch2's XML", "run the tests with --reporter junit", false},
     {{.root = "Catch"}, {.root = "Catch2TestRun"}}},
    {{"Catch2's JSON", "run the tests with --reporter junit", false},
     {{.members = {"metadata.catch2-version"}}}},
    {{"Boost.Test's XML", "run the tests with --log_format=JUNIT", false},
     {{.root = "TestLog"}, {.root = "TestResult", .text = "assertions_passed="}}},
    {{"doctest's XML", "run the tests with --reporters=junit", false}, {{.root = "doctest"}}},
    {{"Qt Test's XML", "run the tests with -o FILE,junitxml", false},
     {{.root = "TestCase", .text = "<QTestVersion>"}}},
    {{"Open Test Reporting XML",
      "write JUnit XML: --reports-dir for JUnit's launcher, --log-junit for PHPUnit", true},
     {{.root = "events", .text = "opentest4j.org/reporting"},
      {.root = "execution", .text = "opentest4j.org/reporting"}}},
    {{"the JSON of dart test or flutter test",
      "pipe it through tojunit, of the package junitreport", false},
     {{.members = {"protocolVersion", "runnerVersion"}},
      {.start = "", .text = "\n{\"protocolVersion\":\"0."}}},
    {{"the JSON of Rust's libtest", RUST_JUNIT, false}, {{.members = {"event", "test_count"}}}},
    {{"the text of Rust's libtest", RUST_JUNIT, true}, {{.start = "running ", .text = "\ntest "}}},
    {{"the text of go test", "run go test -json", true}, {{.start = "=== RUN "}}},
    {{"the JSON of pytest-json-report or pytest-reportlog", "run pytest --junitxml=FILE", true},
     {{.members = {"exitcode", "summary.collected"}}, {.members = {"pytest_version"}}}},
    {{"Newman's JSON", "run newman with --reporters junit", false},
     {{.members = {"collection", "run.stats"}}}},
    {{"the output of go test -bench", STATE_FIGURES, true},
     {{.start = "goos: "}, {.start = "Benchmark", .text = " ns/op"}}},
    {{"Google Benchmark's JSON", STATE_FIGURES, true},
     {{.members = {"context.num_cpus", "benchmarks"}}}},
    {{"pytest-benchmark's JSON", STATE_FIGURES, true},
     {{.members = {"machine_info", "benchmarks"}}}},
    {{"JMH's JSON", STATE_FIGURES, true}, {{.members = {"[].benchmark", "[].primaryMetric"}}}},
    {{"BenchmarkDotNet's JSON", STATE_FIGURES, true},
     {{.members = {"HostEnvironmentInfo", "Benchmarks"}}}},
    {{"Criterion's estimates", STATE_FIGURES, true}, {{.members = {"mean.point_estimate"}}}},
    {{"hyperfine's JSON", STATE_FIGURES, true},
     {{.members = {"results"}, .text = "\"exit_codes\""}}},
    {{"Vegeta's list of requests", "pipe it through vegeta report -type=json", true},
     {{.members = {"attack", "latency"}}}},
    {{"a JMeter log without the columns that are needed",
      "run jmeter with -Jjmeter.save.saveservice.print_field_names=true, and with .time and "
      ".successful true as well",
      false},
     {{.test = is_jtl}}},
    {{"the CSV of a Locust before 1.0", "run Locust 1.0 or later with --csv", false},
     {{.test = is_old_locust}}},
};

static bool shows(const struct tdi_probe *probe, const struct signs *signs)
{
    if (signs->test)
        return signs->test(probe);
    if (signs->root && !tdi_text_is(probe->root, signs->root))
        return false;
    if (signs->start && !tdi_text_starts(tdi_text_trim(probe->head), signs->start))
        return false;
    for (size_t i = 0; i < TDI_COUNT(signs->members); i++)
        if (signs->members[i] && !tdi_probe_has(probe, signs->members[i]))
            return false;
    if (!signs->root && !signs->start && !signs->members[0])
        return false;
    return !signs->text || tdi_text_find(probe->head, signs->text);
}

const struct tdi_unread_format *tdi_unread_format_of(const struct tdi_probe *probe)
{
    for (size_t i = 0; i < TDI_COUNT(rows); i++)
        for (size_t j = 0; j < TDI_COUNT(rows[i].layouts); j++)
            if (shows(probe, &rows[i].layouts[j]))
                return &rows[i].format;
    return NULL;
}
