/* Past a limit comes a refusal that names it, with little memory and work. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/inputs.h"

static const char *nested_xml(size_t depth)
{
    return formatted("%s%s", repeated("<testsuite>", depth), repeated("</testsuite>", depth));
}

static const char *nested_json(const char *members, size_t depth)
{
    return json(
        formatted("{%s,'x':%s%s}", members, repeated("[", depth - 1), repeated("]", depth - 1)));
}

START_TEST(nesting_is_allowed_up_to_the_limit_exactly)
{
    static const char *const members[] = {"'passed':1",
                                          "'uuid':'u','historyId':'h','status':'passed'"};
    static const size_t limits[] = {2, 256, 512};

    for (size_t i = 0; i < COUNT(limits); i++) {
        const testodelta_options *options =
            limits[i] == 256 ? NULL : options_with_number(TESTODELTA_OPTION_MAX_DEPTH, limits[i]);
        const char *message = formatted("limit of %zu (the option max_depth)", limits[i]);

        read_text(nested_xml(limits[i]), options);
        assert_contains(refuse_text(nested_xml(limits[i] + 1), options, TESTODELTA_ERR_LIMIT),
                        message);
        for (size_t j = 0; j < COUNT(members); j++) {
            read_text(nested_json(members[j], limits[i]), options);
            assert_contains(
                refuse_text(nested_json(members[j], limits[i] + 1), options, TESTODELTA_ERR_LIMIT),
                message);
        }
    }
}
END_TEST

START_TEST(a_million_levels_are_refused)
{
    const char *const texts[] = {nested_xml(1000000), nested_json("'passed':1", 1000000),
                                 repeated("[", 1000000), repeated("{\"a\":", 1000000)};

    cap_resources(16);
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_contains(refuse_text(texts[i], NULL, TESTODELTA_ERR_LIMIT), "max_depth");
}
END_TEST

START_TEST(entities_that_multiply_are_refused_unexpanded)
{
    const char *entities = "<!ENTITY e0 'ha'>";

    for (int i = 1; i < 30; i++)
        entities =
            formatted("%s<!ENTITY e%d '%s'>", entities, i, repeated(formatted("&e%d;", i - 1), 10));
    cap_resources(16);
    assert_contains(
        refuse_text(formatted("<!DOCTYPE testsuite [%s]><testsuite name='&e29;'/>", entities), NULL,
                    TESTODELTA_ERR_MALFORMED),
        "DOCTYPE");
}
END_TEST

static void write_without_end(int descriptor, const char *start, const char *part)
{
    const char *block = repeated(part, 4096);

    for (const char *text = start; write(descriptor, text, strlen(text)) > 0;)
        text = block;
    (void)raise(SIGKILL);
}

/* Only a limit can end this read. */
static const char *refuse_endless(const char *start, const char *part,
                                  const testodelta_options *options)
{
    const char *message;
    int ends[2];
    pid_t writer;

    ck_assert_int_eq(pipe(ends), 0);
    writer = fork();
    if (writer == 0) {
        close(ends[0]);
        write_without_end(ends[1], start, part);
    }
    close(ends[1]);
    message = refuse_path(formatted("/dev/fd/%d", ends[0]), options, TESTODELTA_ERR_LIMIT);
    close(ends[0]);
    ck_assert_int_eq(waitpid(writer, NULL, 0), writer);
    return message;
}

START_TEST(a_token_without_end_is_refused)
{
    static const char *const starts[] = {
        "<testsuite><testcase name='",
        "<testsuite><!--",
        "<testsuite",
        "<!--",
        "{\"passed\":1,\"run_id\":\"",
        "1..1\nok 1 - ",
        "timeStamp,elapsed,label,responseCode,success\n1,1,\"",
    };
    const testodelta_options *options =
        options_with_number(TESTODELTA_OPTION_MAX_TOKEN_BYTES, 1 << 18);

    cap_resources(16);
    for (size_t i = 0; i < COUNT(starts); i++)
        assert_contains(refuse_endless(starts[i], "x", options),
                        "262144 (the option max_token_bytes)");
}
END_TEST

START_TEST(a_tag_just_past_the_limit_is_refused)
{
    const testodelta_options *options =
        options_with_number(TESTODELTA_OPTION_MAX_TOKEN_BYTES, 200000);

    read_text(formatted("<testsuite><a b='%s'/></testsuite>", repeated("x", 199000)), options);
    refuse_text(formatted("<testsuite><a b='%s'/></testsuite>", repeated("x", 201000)), options,
                TESTODELTA_ERR_LIMIT);
}
END_TEST

START_TEST(tests_without_end_are_refused)
{
    const testodelta_options *options = options_with_number(TESTODELTA_OPTION_MAX_ENTRIES, 10000);

    cap_resources(16);
    assert_contains(refuse_endless("<testsuite>", "<testcase name='a'/>", options), "max_entries");
    assert_contains(refuse_endless("TAP version 13\n", "ok\n", options), "max_entries");
    assert_contains(refuse_endless(json("{'@testodelta':{'version':1,'type':'test'},'cases':["),
                                   json("['a','passed'],"), options),
                    "max_entries");
}
END_TEST

START_TEST(output_that_is_not_kept_takes_no_memory)
{
    const char *output = repeated("a line of output\n", 1 << 20);
    const char *text = formatted("<testsuite><testcase name='a'><failure>%s</failure><system-out>"
                                 "<![CDATA[%s]]></system-out></testcase></testsuite>",
                                 output, output);

    cap_resources(4);
    ck_assert_str_eq(outcomes(read_text(text, NULL)), "a=failed");
}
END_TEST

START_TEST(folders_have_limits_too_which_skipping_does_not_waive)
{
    testodelta_options *options = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);

    write_file("run/a/b/c/1.xml", junit_of("a b c d"));
    write_file("run/2.xml", junit_of("e f g h"));
    assert_ok(testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_ENTRIES, 4, NULL));
    assert_contains(refuse_path(scratch_path("run"), options, TESTODELTA_ERR_LIMIT),
                    "number of files");
    assert_ok(testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_ENTRIES, 7, NULL));
    assert_contains(refuse_path(scratch_path("run"), options, TESTODELTA_ERR_LIMIT),
                    "number of tests");
    assert_ok(testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_ENTRIES, 8, NULL));
    assert_near(metric(read_path(scratch_path("run"), options), "total_tests"), 8);
    assert_ok(testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_DEPTH, 2, NULL));
    assert_contains(refuse_path(scratch_path("run"), options, TESTODELTA_ERR_LIMIT),
                    "nesting of folders");
}
END_TEST

SUITE("limits", nesting_is_allowed_up_to_the_limit_exactly, a_million_levels_are_refused,
      entities_that_multiply_are_refused_unexpanded, a_token_without_end_is_refused,
      a_tag_just_past_the_limit_is_refused, tests_without_end_are_refused,
      output_that_is_not_kept_takes_no_memory,
      folders_have_limits_too_which_skipping_does_not_waive)
