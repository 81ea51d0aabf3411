/* The output.xml of Robot Framework. Keywords make up most of it, and are passed over. */
#include "formats/failures.h"
#include "formats/open_case.h"
#include "formats/table.h"

struct suite {
    size_t depth;
    size_t outer_name_size;
    size_t first_case;
    const char *source_file;
    testodelta_case_status teardown;
};

struct robot {
    struct tdi_reading *reading;
    const struct tdi_place *place;
    TDI_ARRAY(struct suite) suites;
    struct tdi_buffer full_name; /* of the innermost suite, as in Robot's xUnit file */
    struct tdi_open_case test;
    struct tdi_buffer text; /* of a tag, or of a suite's status */
    bool is_from_rebot;     /* which has given the tests the outcomes of their suites' teardowns */
};

/* The description of a robot in URDF has the same root. */
static bool recognises(const struct tdi_probe *probe)
{
    return tdi_text_is(probe->root, "robot") && tdi_text_find(probe->head, "generator=") &&
           tdi_text_find(probe->head, "generated=");
}

static struct suite *innermost(struct robot *robot)
{
    return &robot->suites.items[robot->suites.count - 1];
}

static testodelta_case_status status_of(const struct tdi_xml_element *status)
{
    static const struct tdi_status_word words[] = {
        {"PASS", TESTODELTA_CASE_PASSED},
        {"FAIL", TESTODELTA_CASE_FAILED},
        {"SKIP", TESTODELTA_CASE_SKIPPED},
        {"NOT RUN", TESTODELTA_CASE_SKIPPED},
        {0},
    };

    return tdi_status_of_word(words, tdi_xml_attribute(status, "status"), TESTODELTA_CASE_UNKNOWN);
}

/* As "20210219 13:15:45.417". */
static int64_t old_time_of(struct tdi_text time)
{
    const char *digits = tdi_text_split(&time, ' ').data;
    char date[] = "YYYY-MM-DD";

    if (!time.data || time.data - digits != sizeof "YYYYMMDD")
        return TDI_NO_TIME;
    memcpy(date, digits, 4);
    memcpy(date + 5, digits + 4, 2);
    memcpy(date + 8, digits + 6, 2);
    return tdi_time_of_parts(tdi_text_of(date), time);
}

/* Before version 7 there was a start and an end. */
static void set_times(struct tdi_new_case *test, const struct tdi_xml_element *status)
{
    struct tdi_text elapsed = tdi_xml_attribute(status, "elapsed");
    int64_t end;

    if (elapsed.size) {
        test->start = tdi_time_parse(tdi_xml_attribute(status, "start"));
        test->duration_ns = tdi_duration_of_seconds(elapsed);
        return;
    }
    test->start = old_time_of(tdi_xml_attribute(status, "starttime"));
    end = old_time_of(tdi_xml_attribute(status, "endtime"));
    if (test->start != TDI_NO_TIME && end != TDI_NO_TIME)
        test->duration_ns = tdi_duration_of_ms((double)(end - test->start) / 1000);
}

static void start_in_test(struct robot *robot, struct tdi_xml *xml,
                          const struct tdi_xml_element *element)
{
    struct tdi_open_case *test = &robot->test;

    if (tdi_xml_is(element, "status")) {
        test->fields.status = status_of(element);
        set_times(&test->fields, element);
        tdi_xml_capture(xml, &test->message, TDI_RAW_TEXT_BYTES);
    } else if (tdi_xml_is(element, "tag")) {
        robot->text.size = 0;
        tdi_xml_capture(xml, &robot->text, TDI_MAX_TAGS_BYTES);
    } else if (!tdi_xml_is(element, "tags")) {
        tdi_xml_skip(xml);
    }
}

static void end_tag(struct robot *robot)
{
    struct tdi_text tag = tdi_buffer_text(&robot->text);

    /* Robot fails the tests that it gave up on, and tags them so. */
    if (tdi_text_is(tag, "robot:exit"))
        robot->test.fields.flags |= TDI_CASE_CUT_SHORT;
    tdi_tags_append(&robot->test.tags, tag);
}

/* rebot --merge writes the status and message of each attempt as HTML, the latest first. */
static void read_merged_attempts(struct tdi_open_case *test)
{
    struct tdi_text rest = tdi_buffer_text(&test->message);
    struct tdi_text latest = tdi_text_after_mark(rest, "message:</span>");

    if (!tdi_text_starts(rest, "*HTML*") || !tdi_text_find(rest, "re-executed"))
        return;
    if (tdi_text_find(rest, "<span class=\"fail\">FAIL"))
        test->fields.flags |= TDI_CASE_FLAKY;
    while ((rest = tdi_text_after_mark(rest, "Old status:")).size)
        test->fields.attempts++;
    test->fields.message = tdi_text_before_mark(latest, "<br>");
}

static void end_test(struct robot *robot)
{
    struct tdi_open_case *test = &robot->test;

    read_merged_attempts(test);
    if (!tdi_is_failing(test->fields.status))
        test->fields.flags &= ~(unsigned)TDI_CASE_CUT_SHORT;
    test->fields.place = robot->place;
    tdi_reading_add_time(robot->reading, test->fields.start, test->fields.duration_ns);
    tdi_open_case_finish(test, robot->reading);
}

static void start_suite(struct robot *robot, const struct tdi_xml_element *element)
{
    struct tdi_draft *draft = robot->reading->draft;
    struct tdi_text source = tdi_xml_attribute(element, "source");
    struct suite suite = {
        .depth = element->depth,
        .outer_name_size = robot->full_name.size,
        .first_case = draft->run->cases.count,
        .source_file =
            source.size <= TDI_MAX_REPEATED_BYTES ? tdi_draft_share(draft, source) : NULL,
        .teardown = TESTODELTA_CASE_PASSED,
    };

    tdi_buffer_append_string(&robot->full_name, robot->full_name.size ? "." : "");
    tdi_buffer_append_text(&robot->full_name, tdi_xml_attribute(element, "name"));
    tdi_reading_allocated(robot->reading,
                          TDI_ARRAY_PUSH(robot->suites, suite) && !robot->full_name.failed);
}

/* The tests were written before the teardown ran. Robot's own reports give them its outcome. */
static void apply_teardown(struct robot *robot, const struct suite *suite)
{
    struct tdi_draft *draft = robot->reading->draft;
    bool is_shown = false;

    for (size_t i = suite->first_case; i < draft->run->cases.count; i++) {
        testodelta_case *test = &draft->run->cases.items[i];
        struct tdi_new_case fields = tdi_description_of(test);

        if (test->status != TESTODELTA_CASE_PASSED)
            continue;
        is_shown = true;
        test->status = (uint8_t)suite->teardown;
        test->flags = 0;
        fields.message = tdi_buffer_text(&robot->text);
        tdi_draft_describe_case(draft, test, &fields);
    }
    if (!is_shown && suite->teardown == TESTODELTA_CASE_FAILED)
        tdi_draft_note(
            draft, TDI_NOTE_HIDDEN_FAILURE, "%s: the teardown of " TDI_TEXT_FORMAT " failed",
            robot->reading->stream->bytes->path, TDI_TEXT_ARGS(tdi_buffer_text(&robot->full_name)));
}

static void end_suite(struct robot *robot)
{
    const struct suite *suite = innermost(robot);

    if (suite->teardown != TESTODELTA_CASE_PASSED && !robot->is_from_rebot)
        apply_teardown(robot, suite);
    robot->full_name.size = suite->outer_name_size;
    robot->suites.count--;
}

/* The only other element that is entered is the teardown. */
static void start_in_suite(struct robot *robot, struct tdi_xml *xml,
                           const struct tdi_xml_element *element)
{
    struct suite *suite = innermost(robot);

    if (element->depth > suite->depth + 1) {
        if (tdi_xml_is(element, "status") &&
            !tdi_text_starts(tdi_xml_attribute(element, "status"), "NOT"))
            suite->teardown = status_of(element);
        tdi_xml_skip(xml);
    } else if (tdi_xml_is(element, "test")) {
        tdi_open_case_start(&robot->test, element->depth, tdi_buffer_text(&robot->full_name),
                            tdi_xml_attribute(element, "name"));
        tdi_open_case_set_source(&robot->test, tdi_text_of(suite->source_file),
                                 tdi_xml_attribute(element, "line"));
    } else if (tdi_xml_is(element, "status")) {
        robot->text.size = 0;
        tdi_xml_capture(xml, &robot->text, TDI_RAW_TEXT_BYTES);
    } else if (!tdi_text_is_any_case(tdi_xml_attribute(element, "type"), "teardown")) {
        tdi_xml_skip(xml);
    }
}

static void start_root(struct robot *robot, struct tdi_xml *xml, const struct tdi_xml_element *root)
{
    struct tdi_text generator = tdi_xml_attribute(root, "generator");

    if (generator.size == 0)
        tdi_xml_fail(xml, "the root of Robot Framework's output needs a generator");
    robot->is_from_rebot = tdi_text_starts(generator, "Rebot");
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct robot *robot = state;

    if (robot->test.depth)
        start_in_test(robot, xml, element);
    else if (tdi_xml_is(element, "suite"))
        start_suite(robot, element);
    else if (robot->suites.count)
        start_in_suite(robot, xml, element);
    else if (element->depth == 1)
        start_root(robot, xml, element);
    else
        tdi_xml_skip(xml);
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct robot *robot = state;

    (void)xml;
    if (element->depth == robot->test.depth)
        end_test(robot);
    else if (robot->test.depth && tdi_xml_is(element, "tag"))
        end_tag(robot);
    else if (robot->suites.count && element->depth == innermost(robot)->depth)
        end_suite(robot);
}

static void read_output(struct tdi_reading *reading)
{
    static const char *const roots[] = {"robot", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct robot robot = {.reading = reading,
                          .place = tdi_reading_place(reading, TDI_NO_TEXT, "robot")};

    tdi_xml_read(reading->stream, &reader, &robot);
    tdi_reading_allocated(reading, !robot.text.failed);
    free(robot.suites.items);
    tdi_buffer_free(&robot.full_name);
    tdi_buffer_free(&robot.text);
    tdi_open_case_free(&robot.test);
}

const struct tdi_format tdi_format_robot = {
    .name = "robot",
    .description = "Robot Framework's output.xml",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_output,
    .detail = TDI_DETAIL_FULL,
};
