/* TAP 12 to 14. A parent may come after its subtests, so points become cases at the end. */
#include "formats/failures.h"
#include "formats/table.h"
#include "formats/tap_line.h"

enum {
    INDENT_PER_LEVEL = 4,
    LEVEL_COUNT = 64
};

struct point {
    const char *name;
    const char *message;
    const char *detail;
    const char *source_file;
    uint64_t source_line;
    int64_t duration_ns;
    size_t parent;
    uint8_t level;
    uint8_t status;
    bool has_children;
    bool has_failing_child;
};

/* The plans and points of one level, since its parent began. cmocka writes several plans. */
struct level {
    bool has_plan;
    double planned;
    double seen;
    /* The numbers of the points should be those of the plans, each once. */
    double planned_sum;
    double number_sum;
    double highest_number;
    bool has_unnumbered_point;
    bool has_failure;
    size_t last_point;
};

enum details {
    NO_DETAILS,
    DETAILS_MAY_FOLLOW,
    IN_COMMENTS,
    IN_YAML,
    IN_YAML_MESSAGE
};

struct tap {
    struct tdi_reading *reading;
    TDI_ARRAY(struct point) points;
    TDI_ARRAY(size_t) parentless; /* the points that have no parent yet */
    struct level levels[LEVEL_COUNT];
    struct tdi_arena arena;
    const char *why_cut_short;
    size_t open_braces;
    bool has_tap;
    bool has_bailed_out;
    /* About the last point */
    enum details details;
    size_t yaml_indent;
    size_t key_indent;
    struct tdi_buffer text;   /* its message */
    struct tdi_buffer detail; /* its comments or its YAML block, if it fails */
};

/* A build log may quote TAP, so among other files it has to start as TAP does or be named so. */
static bool recognises(const struct tdi_probe *probe)
{
    bool is_meant = !probe->was_found || tdi_text_ends_any_case(probe->name, ".tap");
    bool is_first = true;
    bool has_point = false;
    bool has_plan = false;

    if (!tdi_probe_is_plain(probe))
        return false;
    for (struct tdi_text rest = probe->head; rest.size;) {
        struct tdi_tap_line line = tdi_tap_parse_line(tdi_text_next_line(&rest));

        /* npm prints the script that it runs after "> ". */
        if (line.kind == TDI_TAP_BLANK || line.kind == TDI_TAP_COMMENT ||
            tdi_text_starts(line.text, "> "))
            continue;
        has_point |= line.kind == TDI_TAP_POINT;
        has_plan |= line.kind == TDI_TAP_PLAN;
        if (line.kind == TDI_TAP_VERSION || (has_plan && (has_point || is_first)) ||
            (line.kind == TDI_TAP_POINT && line.number == 1))
            return true;
        if (!is_meant && line.kind != TDI_TAP_POINT)
            return false;
        if (line.kind == TDI_TAP_BAIL_OUT)
            return true;
        is_first = false;
    }
    return false;
}

static struct point *last_point(const struct tap *tap)
{
    return &tap->points.items[tap->points.count - 1];
}

static void end_details(struct tap *tap)
{
    if (tap->details != NO_DETAILS && tdi_is_failing(last_point(tap)->status)) {
        last_point(tap)->message =
            tdi_draft_message(tap->reading->draft, tdi_buffer_text(&tap->text));
        last_point(tap)->detail = tdi_arena_copy(&tap->arena, tdi_buffer_text(&tap->detail));
    }
    tap->details = NO_DETAILS;
    tap->text.size = tap->detail.size = 0;
}

static void add_to_detail(struct tap *tap, struct tdi_text line)
{
    if (tdi_is_failing(last_point(tap)->status) && tap->detail.size < TDI_RAW_TEXT_BYTES) {
        tdi_buffer_append_text(&tap->detail, line);
        tdi_buffer_append_char(&tap->detail, '\n');
    }
}

static void add_to_message(struct tap *tap, struct tdi_text line)
{
    if (tap->text.size < TDI_RAW_TEXT_BYTES) {
        tdi_buffer_append_text(&tap->text, line);
        tdi_buffer_append_char(&tap->text, '\n');
    }
}

static struct tdi_text unquoted(struct tdi_text value)
{
    bool is_quoted = value.size >= 2 && strchr("'\"", value.data[0]) &&
                     value.data[value.size - 1] == value.data[0];

    return is_quoted ? (struct tdi_text){value.data + 1, value.size - 2} : value;
}

static void read_yaml_line(struct tap *tap, const struct tdi_tap_line *line, struct tdi_text raw)
{
    struct tdi_text value = tdi_text_trim(raw);
    struct tdi_text key = tdi_text_split(&value, ':');

    add_to_detail(tap,
                  tdi_text_after(raw, TDI_MIN(tap->yaml_indent, tdi_text_span(raw, tdi_is_space))));
    if (tap->details == IN_YAML_MESSAGE && line->indent > tap->key_indent) {
        add_to_message(tap, tdi_text_trim(raw));
        return;
    }
    tap->details = IN_YAML;
    value = tdi_text_trim(value);
    if (tdi_text_is(key, "duration_ms") && line->indent <= tap->yaml_indent + 2) {
        last_point(tap)->duration_ns = tdi_duration_of_ms(tdi_number_parse(value));
    } else if (tdi_text_is(key, "location") && line->indent == tap->yaml_indent) {
        struct tdi_text file = unquoted(value);

        last_point(tap)->source_line = tdi_cut_line_number(&file);
        last_point(tap)->source_file = tdi_arena_copy(&tap->arena, file);
    } else if ((tdi_text_is(key, "error") || tdi_text_is(key, "message")) && value.size &&
               tap->text.size == 0) {
        tap->details = IN_YAML_MESSAGE;
        tap->key_indent = line->indent;
        if (value.data[0] != '|' && value.data[0] != '>')
            add_to_message(tap, unquoted(value));
    }
}

/* A comment, or text that is indented otherwise than a subtest is. */
static bool is_diagnostic(const struct tdi_tap_line *line)
{
    if (line->kind == TDI_TAP_COMMENT)
        return !tdi_tap_is_framing_comment(line->text);
    return line->kind == TDI_TAP_OTHER && line->indent % INDENT_PER_LEVEL != 0;
}

static void read_diagnostic(struct tap *tap, struct tdi_text text)
{
    struct point *point = last_point(tap);
    struct tdi_text file;
    struct tdi_text line;

    add_to_message(tap, text);
    add_to_detail(tap, text);
    if (tdi_is_failing(point->status) && !point->source_line &&
        tdi_tap_find_location(text, &file, &line)) {
        point->source_file = tdi_arena_copy(&tap->arena, file);
        point->source_line = tdi_line_number(line);
    }
}

/* Whether the line was about the last point. A YAML block may hold what looks like points. */
static bool read_details(struct tap *tap, const struct tdi_tap_line *line, struct tdi_text raw)
{
    bool is_in_yaml = tap->details == IN_YAML || tap->details == IN_YAML_MESSAGE;

    if (is_in_yaml && line->indent >= tap->yaml_indent) {
        if (line->indent == tap->yaml_indent && tdi_text_is(line->text, "..."))
            end_details(tap);
        else
            read_yaml_line(tap, line, raw);
        return true;
    }
    if (tap->details == DETAILS_MAY_FOLLOW && tdi_text_is(line->text, "---") &&
        line->indent > (size_t)last_point(tap)->level * INDENT_PER_LEVEL) {
        tap->details = IN_YAML;
        tap->yaml_indent = line->indent;
        return true;
    }
    if ((tap->details == DETAILS_MAY_FOLLOW || tap->details == IN_COMMENTS) &&
        is_diagnostic(line)) {
        tap->details = IN_COMMENTS;
        read_diagnostic(tap, line->text);
        return true;
    }
    end_details(tap);
    return false;
}

static bool is_misnumbered(const struct level *level)
{
    if (level->highest_number > level->planned)
        return true;
    /* Mocha gives a failed hook the number of a test. */
    return !level->has_unnumbered_point && !level->has_failure &&
           level->number_sum != level->planned_sum;
}

static void check_plan(struct tap *tap, struct level *level)
{
    if (level->has_plan && !tap->why_cut_short) {
        if (level->planned != level->seen)
            tap->why_cut_short =
                tdi_arena_printf(&tap->arena, "The plan is for %.0f tests, and %.0f were reported.",
                                 level->planned, level->seen);
        else if (is_misnumbered(level))
            tap->why_cut_short = tdi_arena_printf(
                &tap->arena, "The plan is for tests 1 to %.0f, and other numbers were reported.",
                level->planned);
    }
    *level = (struct level){0};
}

/* Makes the deeper points so far the subtests of `parent`. */
static void attach_subtests(struct tap *tap, size_t parent)
{
    struct point *points = tap->points.items;
    size_t child_level = points[parent].level + 1U;

    for (size_t level = child_level; level < LEVEL_COUNT; level++) {
        if (level > child_level && tap->levels[level].seen == 0)
            break;
        check_plan(tap, &tap->levels[level]);
    }
    while (tap->parentless.count &&
           points[tap->parentless.items[tap->parentless.count - 1]].level > points[parent].level) {
        struct point *child = &points[tap->parentless.items[--tap->parentless.count]];

        child->parent = parent;
        points[parent].has_children = true;
        points[parent].has_failing_child |=
            child->has_failing_child || tdi_is_failing(child->status);
    }
}

static const char *unescaped(struct tap *tap, struct tdi_text description)
{
    tap->text.size = 0;
    for (size_t i = 0; i < description.size; i++) {
        if (description.data[i] == '\\' && i + 1 < description.size &&
            strchr("\\#", description.data[i + 1]))
            i++;
        tdi_buffer_append_char(&tap->text, description.data[i]);
    }
    return tdi_arena_copy(&tap->arena,
                          tap->text.size ? tdi_buffer_text(&tap->text) : tdi_text_of(TDI_UNNAMED));
}

static void count_point(struct level *level, const struct tdi_tap_line *line)
{
    level->seen++;
    level->number_sum += (double)line->number;
    level->highest_number = TDI_MAX(level->highest_number, (double)line->number);
    level->has_unnumbered_point |= line->number < 0;
    level->has_failure |= tdi_is_failing(line->status);
}

static void count_plan(struct level *level, double count)
{
    level->has_plan = true;
    level->planned += count;
    level->planned_sum += count * (count + 1) / 2;
}

static void add_point(struct tap *tap, const struct tdi_tap_line *line, size_t level)
{
    struct point point = {
        .name = unescaped(tap, line->description),
        .source_file =
            line->source_file.size ? tdi_arena_copy(&tap->arena, line->source_file) : NULL,
        .duration_ns = line->duration_ns,
        .parent = TDI_NO_INDEX,
        .level = (uint8_t)level,
        .status = (uint8_t)line->status,
    };
    size_t index = tap->points.count;

    if (!tdi_reading_has_room(tap->reading, index) ||
        !tdi_reading_allocated(tap->reading, point.name && TDI_ARRAY_PUSH(tap->points, point)))
        return;
    attach_subtests(tap, index);
    tdi_reading_allocated(tap->reading, TDI_ARRAY_PUSH(tap->parentless, index));
    tap->open_braces += line->opens_braces;
    count_point(&tap->levels[level], line);
    tap->levels[level].last_point = index;
    tap->details = DETAILS_MAY_FOLLOW;
    tdi_buffer_set(&tap->text, line->message);
}

static void read_line(struct tap *tap, struct tdi_text raw)
{
    struct tdi_tap_line line = tdi_tap_parse_line(raw);
    size_t level = TDI_MIN(line.indent / INDENT_PER_LEVEL, LEVEL_COUNT - 1);

    if (line.kind == TDI_TAP_BLANK || tap->has_bailed_out || read_details(tap, &line, raw))
        return;
    tap->has_tap |= line.kind != TDI_TAP_OTHER && line.kind != TDI_TAP_COMMENT;
    if (line.kind == TDI_TAP_POINT) {
        add_point(tap, &line, level);
    } else if (line.kind == TDI_TAP_PLAN) {
        count_plan(&tap->levels[level], (double)line.number);
    } else if (line.kind == TDI_TAP_BAIL_OUT) {
        tap->why_cut_short = tdi_arena_copy(&tap->arena, line.text);
        tap->has_bailed_out = true;
    } else if (tdi_text_is(line.text, "}") && line.kind == TDI_TAP_OTHER && tap->points.items &&
               tap->levels[level].seen > 0) {
        /* vitest writes the parent first, and its subtests in braces. */
        attach_subtests(tap, tap->levels[level].last_point);
        if (tap->open_braces)
            tap->open_braces--;
    }
}

/* node names a file by its absolute path, which differs between checkouts. */
static struct tdi_text without_script_folder(const char *name)
{
    struct tdi_text text = tdi_text_of(name);

    return tdi_text_is_absolute_path(text) &&
                   (tdi_text_matches(text, "*.*js") || tdi_text_matches(text, "*.ts"))
               ? tdi_text_file_name(text)
               : text;
}

/* Only bats ends every description with the time that the test took. */
static bool has_timings(const struct tap *tap)
{
    for (size_t i = 0; i < tap->points.count; i++) {
        struct tdi_text name = tdi_text_of(tap->points.items[i].name);

        if (tdi_tap_cut_timing(&name) == TDI_NO_DURATION &&
            tap->points.items[i].status == TESTODELTA_CASE_PASSED)
            return false;
    }
    return true;
}

static void write_ancestors(struct tap *tap, const struct point *point)
{
    const char *names[LEVEL_COUNT];
    size_t count = 0;

    for (size_t at = point->parent; at != TDI_NO_INDEX; at = tap->points.items[at].parent)
        names[count++] = tap->points.items[at].name;
    for (tap->text.size = 0; count--;) {
        tdi_buffer_append_text(&tap->text, without_script_folder(names[count]));
        tdi_buffer_append_string(&tap->text, count ? TDI_SUITE_SEPARATOR : "");
    }
}

/* Only leaves count, and a parent that fails although none of its subtests does. */
static void add_cases(struct tap *tap, const struct tdi_place *place)
{
    bool is_timed = has_timings(tap);

    for (size_t i = 0; i < tap->points.count && !tdi_stream_failed(tap->reading->stream); i++) {
        const struct point *point = &tap->points.items[i];
        struct tdi_new_case test = TDI_NEW_CASE;

        if (point->has_children && (point->has_failing_child || !tdi_is_failing(point->status)))
            continue;
        write_ancestors(tap, point);
        test.class_name = tdi_buffer_text(&tap->text);
        test.name = without_script_folder(point->name);
        test.message = tdi_text_of(point->message);
        test.status = point->status;
        test.duration_ns = is_timed && point->duration_ns == TDI_NO_DURATION
                               ? tdi_tap_cut_timing(&test.name)
                               : point->duration_ns;
        test.detail = tdi_text_of(point->detail);
        test.place = place;
        test.source_file = tdi_text_of(point->source_file);
        test.source_line = point->source_line;
        tdi_mark_if_cut_short(&test);
        tdi_reading_add_case(tap->reading, &test);
    }
}

static void add_cut_short_case(struct tap *tap, const struct tdi_place *place)
{
    if (tap->open_braces && !tap->why_cut_short)
        tap->why_cut_short = "The output ends within a block of subtests.";
    if (!tap->levels[0].has_plan && !tap->why_cut_short)
        tap->why_cut_short = "There is no plan, so the run may have stopped early.";
    for (size_t level = 0; level < LEVEL_COUNT; level++)
        check_plan(tap, &tap->levels[level]);
    if (tap->why_cut_short)
        tdi_reading_add_cut_short(tap->reading, (struct tdi_new_case){
                                                    .name = tdi_text_of(TDI_WHOLE_RUN),
                                                    .message = tdi_text_of(tap->why_cut_short),
                                                    .place = place,
                                                });
}

static void read_tap(struct tdi_reading *reading)
{
    struct tap tap = {.reading = reading};
    const struct tdi_place *place = tdi_reading_place(reading, TDI_NO_TEXT, NULL);
    struct tdi_text line;

    /* A report may quote TAP as a test's output. */
    if (tdi_text_starts(tdi_text_trim(tdi_stream_text(reading->stream)), "<"))
        tdi_stream_fail(reading->stream, NULL, "the file is XML, not TAP");
    while (tdi_stream_line(reading->stream, &line))
        read_line(&tap, line);
    end_details(&tap);
    if (!tap.has_tap)
        tdi_stream_fail(reading->stream, NULL, "there is no TAP in the file");
    add_cases(&tap, place);
    add_cut_short_case(&tap, place);
    tdi_reading_allocated(reading, !tap.arena.failed && !tap.text.failed && !tap.detail.failed);
    free(tap.points.items);
    free(tap.parentless.items);
    tdi_arena_free(&tap.arena);
    tdi_buffer_free(&tap.text);
    tdi_buffer_free(&tap.detail);
}

const struct tdi_format tdi_format_tap = {
    .name = "tap",
    .description = "Test Anything Protocol",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_tap,
};
