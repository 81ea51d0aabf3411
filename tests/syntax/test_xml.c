#include "support/inputs.h"

#define DECLARATION "<?xml version='1.0' encoding='UTF-8'?>"

static const char *malformed(const char *text)
{
    return refuse_text(text, NULL, TESTODELTA_ERR_MALFORMED);
}

START_TEST(colour_codes_lose_no_test_and_leave_the_message)
{
    static const char *const failures[] = {
        "<failure message='\033[31mred\033[0m'/>",
        "<failure message='&#27;[31mred&#x1b;[0m'/>",
        "<failure>\033[1;31mred&#x1B;[m</failure>",
        "<failure><![CDATA[\033[31mred\033[0m]]></failure>",
    };

    for (size_t i = 0; i < COUNT(failures); i++) {
        const testodelta_run *run = read_text(
            formatted("<testsuite><testcase name='a'>%s</testcase><testcase name='b'/></testsuite>",
                      failures[i]),
            NULL);

        ck_assert_str_eq(outcomes(run), "a=failed b=passed");
        ck_assert_str_eq(testodelta_case_get_message(case_named(run, "a")), "red");
    }
}
END_TEST

START_TEST(references_and_forbidden_characters_become_text)
{
    static const char *const names[][2] = {
        {"&lt;&gt;&amp;&quot;&apos;", "<>&\"'"},
        {"&#233;&#x1F600;&amp;#27;", "é😀&#27;"},
        {"a\001&#2;&#0;\010b", "a␁␂␀␈b"},
        {"\xEF\xBF\xBE&#xFFFF;&#xD83D;", "\uFFFD\uFFFD\uFFFD"},
    };

    for (size_t i = 0; i < COUNT(names); i++)
        ck_assert_str_eq(outcomes(read_text(junit_of(names[i][0]), NULL)),
                         formatted("%s=passed", names[i][1]));
}
END_TEST

START_TEST(anything_harmless_may_come_before_the_root)
{
    const char *const prologues[] = {
        "\r\n\n  " DECLARATION,
        "<?xml version='1.1' standalone='yes'?>",
        DECLARATION "<?xml-stylesheet href='a.xsl'?><!-- <project> -->",
        "<!DOCTYPE testsuite>",
        formatted("<!--%s-->", repeated("long ", WINDOW_SIZE)),
    };

    for (size_t i = 0; i < COUNT(prologues); i++)
        ck_assert_str_eq(outcomes(read_text(formatted("%s%s", prologues[i], junit_of("a")), NULL)),
                         "a=passed");
}
END_TEST

START_TEST(files_that_were_joined_are_all_read)
{
    static const char *const joints[] = {"",
                                         "\r\n\n",
                                         DECLARATION,
                                         "\uFEFF" DECLARATION,
                                         "\uFEFF",
                                         "<!-- next -->" DECLARATION,
                                         "<!DOCTYPE testsuite>"};

    for (size_t i = 0; i < COUNT(joints); i++) {
        const char *next = formatted("%s%s", joints[i], junit_of("!b"));

        assert_near(metric(read_text(formatted("%s%s", junit_of("a"), repeated(next, 2000)), NULL),
                           "failed"),
                    2000);
    }
}
END_TEST

START_TEST(what_follows_a_root_must_be_sound_too)
{
    static const char *const endings[] = {"<",    "<testsuite>",  DECLARATION, "<!-- cut",
                                          "text", "</testsuite>", "<project/>"};

    for (size_t i = 0; i < COUNT(endings); i++)
        assert_contains(malformed(formatted("%s%s", junit_of("a"), endings[i])), "memory:4:");
}
END_TEST

START_TEST(every_prefix_is_truncated)
{
    const char *text = DECLARATION "<!-- c --><testsuite><testcase name='&amp;&#27;'><failure>"
                                   "<![CDATA[é]]></failure></testcase></testsuite>";

    for (int size = 1; text[size]; size++)
        assert_contains(malformed(formatted("%.*s", size, text)), "the XML is truncated");
}
END_TEST

START_TEST(a_fault_is_named_with_its_position)
{
    static const char *const faults[][2] = {
        {"\n\n<testsuite>\n<testcase></testsuite>", "memory:4:13: invalid XML: mismatched tag"},
        {"<testsuite>\r\n<testcase name='a' name='b'/>", "memory:2:20: invalid XML: duplicate"},
        {"<testsuite>&nbsp;</testsuite>", "memory:1:12: invalid XML: undefined entity"},
        {"<testsuite/>\n<testsuite/>\n<testsuite>\n a & b", "memory:4:5: invalid XML"},
    };

    for (size_t i = 0; i < COUNT(faults); i++)
        assert_contains(malformed(faults[i][0]), faults[i][1]);
}
END_TEST

START_TEST(no_other_file_is_ever_opened)
{
    const char *other = write_file("other.dtd", "<!ATTLIST testcase name CDATA 'leaked'>");
    const testodelta_run *run = read_text(
        formatted("<!DOCTYPE testsuite SYSTEM '%s'><testsuite><testcase/></testsuite>", other),
        NULL);

    ck_assert_str_eq(outcomes(run), "(unnamed)=passed");
    assert_contains(malformed(formatted("<!DOCTYPE testsuite [<!ENTITY e SYSTEM '%s'>]>"
                                        "<testsuite>&e;</testsuite>",
                                        other)),
                    "DOCTYPE");
    assert_contains(malformed("<testsuite/><!DOCTYPE testsuite [<!ENTITY e 'x'>]><testsuite/>"),
                    "DOCTYPE");
}
END_TEST

START_TEST(a_namespace_prefix_is_dropped)
{
    ck_assert_str_eq(outcomes(read_text("<j:testsuite xmlns:j='urn:j'><j:testcase name='a'>"
                                        "<j:failure/></j:testcase></j:testsuite>",
                                        NULL)),
                     "a=failed");
}
END_TEST

START_TEST(skipped_output_changes_no_position)
{
    static const char *const lines[] = {"a]] >\n", "<![CDATA[ <a>\r\n"};
    static const size_t counts[] = {1, 30000};

    for (size_t i = 0; i < COUNT(lines) * COUNT(counts); i++) {
        const char *start =
            formatted("<testsuite><!-- <![CDATA[\n --><testcase "
                      "name='a'><system-out><![CDATA[%sxy]]></system-out></testcase>",
                      repeated(lines[i % 2], counts[i / 2]));

        ck_assert_str_eq(outcomes(read_text(formatted("%s</testsuite>", start), NULL)), "a=passed");
        assert_contains(refuse_text(formatted("%s<<", start), NULL, TESTODELTA_ERR_MALFORMED),
                        formatted("memory:%zu:31:", counts[i / 2] + 2));
    }
}
END_TEST

SUITE("xml", skipped_output_changes_no_position, colour_codes_lose_no_test_and_leave_the_message,
      references_and_forbidden_characters_become_text, anything_harmless_may_come_before_the_root,
      files_that_were_joined_are_all_read, what_follows_a_root_must_be_sound_too,
      every_prefix_is_truncated, a_fault_is_named_with_its_position, no_other_file_is_ever_opened,
      a_namespace_prefix_is_dropped)
