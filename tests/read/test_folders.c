#include <sys/stat.h>
#include <unistd.h>

#include "support/inputs.h"

static const testodelta_run *read_run(void)
{
    return read_path(scratch_path("run"), NULL);
}

static void link_at(const char *relative, const char *target)
{
    ck_assert_int_eq(symlink(target, scratch_path(relative)), 0);
}

START_TEST(the_first_level_of_folders_gives_the_stages)
{
    const char *expected = "api|api/deep/er/1.xml|a -|top.xml|b ui|ui|c";

    write_file("run/top.xml", junit_of("b"));
    write_file("run/api/deep/er/1.xml", junit_of("a"));
    write_file("run/ui/0a1b2c3d-result.json", allure_of("c", "passed"));
    ck_assert_str_eq(places(read_run()), expected);
    ck_assert_str_eq(places(read_path(scratch_path("run/api/..//"), NULL)), expected);
    ck_assert_str_eq(places(read_path(scratch_path("run/top.xml"), NULL)), "-|-|b");
    ck_assert_str_eq(
        places(read_path(scratch_path("run"), options_with_text(TESTODELTA_OPTION_STAGE, "all"))),
        "all|api/deep/er/1.xml|a all|top.xml|b all|ui|c");
}
END_TEST

/* Small files are fetched several at a time, and the last of those may be fetched in part. */
START_TEST(files_of_any_size_are_read_whole_and_in_order)
{
    const char *expected = "";
    uint64_t state = 1;

    for (int i = 0; i < 300; i++) {
        size_t size =
            i % 50 < 6 ? WINDOW_SIZE - 60 + (size_t)i % 7 : random_below(&state, WINDOW_SIZE / 2);

        write_file(
            formatted("run/%03d.xml", i),
            formatted("<testsuite>%s<testcase name='%03d'/></testsuite>", repeated(" ", size), i));
        expected = formatted("%s%s%03d=passed", expected, i ? " " : "", i);
    }
    ck_assert(strcmp(outcomes(read_run()), expected) == 0);
}
END_TEST

START_TEST(several_paths_are_one_run_with_the_stages_given)
{
    const char *const paths[] = {write_file("1.xml", junit_of("a")), scratch_path("more")};
    const char *const stages[] = {"unit", NULL};
    testodelta_run *run;

    write_file("more/api/2.xml", junit_of("b"));
    assert_ok(testodelta_run_read_many(paths, stages, 2, NULL, &run, NULL));
    ck_assert_str_eq(places(run), "unit|1.xml|a api|more/api/2.xml|b");
    testodelta_run_free(run);
}
END_TEST

START_TEST(paths_that_end_alike_stay_apart)
{
    const char *const paths[] = {scratch_path("ci/linux/results/"), scratch_path("ci/mac/results"),
                                 write_file("ci/1/junit.xml", junit_of("b")),
                                 write_file("ci/2/junit.xml", junit_of("c"))};
    testodelta_run *run;

    write_file("ci/linux/results/0a1b2c3d-result.json", allure_of("a", "failed"));
    write_file("ci/mac/results/1a1b2c3d-result.json", allure_of("a", "passed"));
    assert_ok(testodelta_run_read_many(paths, NULL, COUNT(paths), NULL, &run, NULL));
    ck_assert_str_eq(places(run),
                     "-|linux/results|a -|mac/results|a -|1/junit.xml|b -|2/junit.xml|c");
    testodelta_run_free(run);
}
END_TEST

START_TEST(a_run_inside_the_other_is_refused)
{
    const char *paths[] = {write_file("run/old/junit.xml", junit_of("a")),
                           scratch_path("run/old/..")};

    for (size_t i = 0; i < COUNT(paths); i++) {
        testodelta_error *error = NULL;
        testodelta_report *report;

        ck_assert_int_eq(testodelta_compare_paths(paths[i], paths[1 - i], NULL, &report, &error),
                         TESTODELTA_ERR_INVALID_ARGUMENT);
        assert_contains(testodelta_error_get_message(error), "junit.xml lies inside");
        testodelta_error_free(error);
    }
}
END_TEST

START_TEST(content_decides_and_other_files_are_passed_over)
{
    const char *const others[][2] = {
        {"0a1b2c3d-attachment.xml", junit_of("attached")},
        {"0a1b2c3d-attachment", junit_of("attached")},
        {"0a1b2c3d-container.json", "{"},
        {"node_modules/x/junit.xml", junit_of("foreign")},
        {".git/junit.xml", junit_of("foreign")},
        {".testodelta-12-0", "{\"@testodelta\":{"},
        {"._TEST-a.xml", "\5\26\7"},
        {"pom.xml", "<project><testsuite/></project>"},
        {"coverage-report.xml", "<!DOCTYPE coverage [<!ENTITY e 'x'>]><coverage/>"},
        {"package.json", "{\"name\":\"x\",\"version\":\"1\"}"},
        {"build.log", "[INFO] all ok\n"},
        {"index.html", "<html><p>"},
        {"empty.txt", ""},
    };
    const testodelta_run *run;

    for (size_t i = 0; i < COUNT(others); i++)
        write_file(formatted("run/%s", others[i][0]), others[i][1]);
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_NO_RESULTS),
                    "run: there is no result file");
    write_file("run/no-extension", junit_of("a"));
    write_file("run/misnamed.xml", allure_of("b", "failed"));
    run = read_run();
    ck_assert_str_eq(outcomes(run), "b=failed a=passed");
    ck_assert_str_eq(warnings_of(run), "");
    ck_assert_uint_eq(testodelta_run_get_source_count(run), 2);
    ck_assert_str_eq(testodelta_run_get_source_format(run, 1), "junit");
    ck_assert_uint_eq(testodelta_run_get_source_file_count(run, 1), 1);
}
END_TEST

START_TEST(a_forced_format_picks_among_the_files_and_is_imposed_on_one)
{
    const testodelta_options *allure = options_with_text(TESTODELTA_OPTION_INPUT_FORMAT, "allure");
    const char *file = write_file("run/1.xml", junit_of("a"));

    assert_contains(refuse_path(scratch_path("run"), allure, TESTODELTA_ERR_NO_RESULTS),
                    "no allure file");
    write_file("run/0a1b2c3d-result.json", allure_of("b", "passed"));
    ck_assert_str_eq(outcomes(read_path(scratch_path("run"), allure)), "b=passed");
    refuse_path(file, allure, TESTODELTA_ERR_MALFORMED);
    assert_contains(refuse_path(file, options_with_text(TESTODELTA_OPTION_INPUT_FORMAT, "yaml"),
                                TESTODELTA_ERR_INVALID_ARGUMENT),
                    "\"yaml\"");
}
END_TEST

START_TEST(a_named_file_that_is_no_result_says_why)
{
    assert_contains(refuse_path(scratch_path("absent"), NULL, TESTODELTA_ERR_NOT_FOUND), "absent");
    assert_contains(refuse_text("<project/>", NULL, TESTODELTA_ERR_NO_RESULTS), "<project>");
    assert_contains(refuse_text("{}", NULL, TESTODELTA_ERR_NO_RESULTS), "no known result format");
    assert_contains(refuse_text("```json\n{}", NULL, TESTODELTA_ERR_NO_RESULTS), "Markdown fence");
    assert_contains(refuse_text(" \n", NULL, TESTODELTA_ERR_MALFORMED), "empty");
    assert_near(metric(read_text("<testsuite/>", NULL), "total_tests"), 0);
}
END_TEST

START_TEST(links_are_followed_once_and_loops_not_at_all)
{
    write_file("run/api/1.xml", junit_of("a"));
    write_file("elsewhere/2.xml", junit_of("b"));
    write_file("single.xml", junit_of("c"));
    link_at("run/latest", "api");
    link_at("run/again.xml", "api/1.xml");
    link_at("run/api/up", "..");
    link_at("run/api/above", "../..");
    link_at("run/itself", "itself");
    link_at("run/dead", "nowhere");
    link_at("run/ui", "../elsewhere");
    link_at("run/web", "../elsewhere");
    link_at("elsewhere/back", "../run");
    link_at("elsewhere/here", ".");
    link_at("run/z.xml", "../single.xml");
    ck_assert_str_eq(places(read_run()), "api|api/1.xml|a ui|ui/2.xml|b -|z.xml|c");
    link_at("run/TEST-lost.xml", "nowhere");
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_NOT_FOUND), "TEST-lost");
}
END_TEST

START_TEST(a_fifo_is_never_waited_for)
{
    write_file("run/1.xml", junit_of("a"));
    ck_assert_int_eq(mkfifo(scratch_path("run/pipe"), S_IRWXU), 0);
    ck_assert_str_eq(outcomes(read_run()), "a=passed");
    assert_contains(warnings_of(read_run()), "pipe: it is not a regular file");
    ck_assert_int_eq(mkfifo(scratch_path("run/TEST-b.xml"), S_IRWXU), 0);
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_IO),
                    "TEST-b.xml: it is not a regular file");
}
END_TEST

static const struct {
    const char *name;
    struct bytes contents;
} damaged[] = {
    {"TEST-a.xml", {0}},
    {"0a1b2c3d-result.json", {0}},
    {"a.trx", {0}},
    {"junit.xml", {0}},
    {"TEST-a.xml", {(char *)"\0\0\0\0", 4}},
    {"TEST-a.xml", {(char *)"Killed\n", 7}},
    {"0a1b2c3d-result.json", {(char *)"{\"na", 4}},
    {"shard.xml", {(char *)"<?xml vers", 10}},
    {"shard.json", {(char *)"{\"resu", 6}},
    {"shard", {(char *)"<testsuite><testcase name='half'/><", 35}},
};

START_TEST(a_damaged_result_is_an_error_or_if_skipped_never_a_pass)
{
    const testodelta_options *skip = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);
    const testodelta_run *baseline = read_text(junit_of("a"), NULL);

    write_file("run/sound.xml", junit_of("a"));
    for (size_t i = 0; i < COUNT(damaged); i++) {
        struct bytes contents = damaged[i].contents;
        const char *path = write_bytes(formatted("run/%s", damaged[i].name),
                                       contents.size ? contents.data : "", contents.size);
        const testodelta_run *run = read_path(scratch_path("run"), skip);

        assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED), path);
        assert_contains(warnings_of(run), path);
        ck_assert_str_eq(outcomes(run), "a=passed");
        ck_assert_str_eq(judgement(compare(baseline, run, NULL)), "inconclusive unreadable_file");
        ck_assert_int_eq(unlink(path), 0);
    }
}
END_TEST

START_TEST(a_file_that_may_have_been_a_result_gets_a_warning)
{
    write_file("run/sound.xml", junit_of("a"));
    write_file("run/shard.xml", "");
    assert_contains(warnings_of(read_run()), "shard.xml: the file is empty");
    write_file("run/report.json",
               json(formatted("{'log':'%s','passed':1}", repeated("x", WINDOW_SIZE))));
    assert_contains(
        warnings_of(read_path(scratch_path("run"),
                              options_with_number(TESTODELTA_OPTION_MAX_TOKEN_BYTES, 1024))),
        "report.json: no known result format shows");
}
END_TEST

START_TEST(results_named_like_side_files_of_allure_are_read)
{
    write_file("run/mail-attachment.xml", junit_of("!a"));
    write_file("run/web-container.json",
               json("{'Action':'fail','Package':'web','Test':'TestStart'}\n"
                    "{'Action':'fail','Package':'web'}\n"));
    assert_near(metric(read_run(), "failed"), 2);
    write_file("run/web-container.json", "{");
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED), "truncated");
}
END_TEST

START_TEST(a_path_that_is_not_text_gives_valid_text)
{
    write_file("run/caf\xE9/1.xml", junit_of("a"));
    ck_assert_str_eq(places(read_run()), "caf\uFFFD|caf\uFFFD/1.xml|a");
    write_file("run/TEST-\033[2J\n.xml", "");
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED),
                    "TEST-\uFFFD[2J .xml");
}
END_TEST

SUITE("folders", the_first_level_of_folders_gives_the_stages,
      files_of_any_size_are_read_whole_and_in_order,
      several_paths_are_one_run_with_the_stages_given, paths_that_end_alike_stay_apart,
      a_run_inside_the_other_is_refused, content_decides_and_other_files_are_passed_over,
      a_forced_format_picks_among_the_files_and_is_imposed_on_one,
      a_named_file_that_is_no_result_says_why, links_are_followed_once_and_loops_not_at_all,
      a_fifo_is_never_waited_for, a_damaged_result_is_an_error_or_if_skipped_never_a_pass,
      a_file_that_may_have_been_a_result_gets_a_warning,
      results_named_like_side_files_of_allure_are_read, a_path_that_is_not_text_gives_valid_text)
