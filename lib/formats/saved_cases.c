/*
 * Reads and writes the cases of a saved run. An array is one test. An object between them says
 * what changes in the context, which is all that consecutive tests tend to share.
 */
#include "formats/saved_parts.h"
#include "model/fields.h"

enum context_text {
    STAGE,
    SHARD,
    CONTAINER,
    FILE_NAME,
    SUITE,
    FRAMEWORK,
    GROUP,
    CONTEXT_TEXT_COUNT
};

static const char *const context_names[CONTEXT_TEXT_COUNT] = {
    [STAGE] = "stage", [SHARD] = "shard",         [CONTAINER] = "container", [FILE_NAME] = "file",
    [SUITE] = "suite", [FRAMEWORK] = "framework", [GROUP] = "group",
};

struct context {
    const char *texts[CONTEXT_TEXT_COUNT];
    struct tdi_text class_name;
    int64_t start;
    size_t part;
};

/* Reading */

static void read_context_text(struct tdi_saved_reader *saved, struct tdi_json_value member,
                              struct context *context)
{
    const char *text = tdi_draft_share(saved->draft, tdi_json_string(&saved->json, member));

    for (enum context_text i = 0; i < CONTEXT_TEXT_COUNT; i++) {
        if (tdi_text_is(member.name, context_names[i])) {
            context->texts[i] = text;
            return;
        }
    }
    tdi_saved_reject_member(saved, member);
}

static void read_context(struct tdi_saved_reader *saved, struct context *context)
{
    struct tdi_json *json = &saved->json;
    struct tdi_json_value object = tdi_json_take(json);
    bool has_class = false;

    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);) {
        struct tdi_json_value member = walk.value;

        if (tdi_text_is(member.name, "start_us")) {
            context->start = tdi_saved_read_time(saved, member);
        } else if (tdi_text_is(member.name, "part")) {
            context->part = (size_t)tdi_saved_read_integer(saved, member, INT32_MAX, 0);
            saved->highest_part = TDI_MAX(saved->highest_part, context->part);
        } else if (tdi_text_is(member.name, "class")) {
            context->class_name =
                tdi_text_of(tdi_draft_share(saved->draft, tdi_json_string(json, member)));
            has_class = true;
        } else {
            read_context_text(saved, member, context);
            if (!has_class && tdi_text_is(member.name, context_names[GROUP]))
                context->class_name = tdi_text_of(context->texts[GROUP]);
        }
    }
}

static const struct tdi_place *place_of(struct tdi_saved_reader *saved,
                                        const struct context *context)
{
    const char *const *texts = context->texts;
    const char *shard = tdi_saved_shard(saved, tdi_text_of(texts[SHARD]));
    struct tdi_place place = saved->base;

    tdi_draft_set_origin(saved->draft, &place,
                         (struct tdi_case_origin){shard, texts[CONTAINER], texts[FILE_NAME]});
    if (!place.stage)
        place.stage = texts[STAGE];
    place.suite = texts[SUITE];
    place.framework = texts[FRAMEWORK];
    place.part = context->part;
    return tdi_draft_place(saved->draft, place);
}

static bool has_same_place(const struct context *a, const struct context *b)
{
    for (enum context_text i = 0; i < CONTEXT_TEXT_COUNT; i++)
        if (i != GROUP && a->texts[i] != b->texts[i])
            return false;
    return a->part == b->part;
}

static void read_field(struct tdi_saved_reader *saved, struct tdi_json_value member,
                       testodelta_field field, struct tdi_new_case *test)
{
    struct tdi_json *json = &saved->json;
    double number;

    if (tdi_field_is_text(field)) {
        *tdi_new_case_text(test, field) = tdi_json_string(json, member);
        return;
    }
    number = tdi_field(field)->type == TESTODELTA_VALUE_FLAG ? tdi_json_boolean(json, member)
                                                             : tdi_json_number(json, member);
    if (tdi_present(number) && !tdi_field(field)->set(test, number))
        tdi_json_reject(json, member, "is not a whole number in its range");
}

static void read_extra(struct tdi_saved_reader *saved, struct tdi_json_value member,
                       struct tdi_new_case *test)
{
    if (tdi_text_is(member.name, "key")) {
        test->id = tdi_json_string(&saved->json, member);
        return;
    }
    for (testodelta_field field = 0; field < TDI_FIELD_COUNT; field++) {
        if ((tdi_field(field)->uses & TDI_FIELD_SAVED) &&
            tdi_text_is(member.name, testodelta_field_name(field))) {
            read_field(saved, member, field, test);
            return;
        }
    }
    if (!tdi_text_is(member.name, "cut_short"))
        tdi_saved_reject_member(saved, member);
    else if (tdi_json_boolean(&saved->json, member))
        test->flags |= TDI_CASE_CUT_SHORT;
}

/* Format 1 has no mark for it, but 1.0 gave such tests names like "(test run)". */
static bool was_cut_short_in_format_1(const struct tdi_new_case *test)
{
    return test->status == TESTODELTA_CASE_BROKEN &&
           (tdi_text_matches(test->name, "(*)") ||
            tdi_text_is(test->message, "collection failure"));
}

/* Few rows have extras, so only those pay for a copy of the fields. */
static void add_with_extras(struct tdi_saved_reader *saved, struct tdi_new_case test,
                            struct tdi_json_value extras)
{
    struct tdi_json *json = &saved->json;

    for (struct tdi_json_walk walk = tdi_json_members(json, extras); tdi_json_walk(json, &walk);)
        read_extra(saved, walk.value, &test);
    if (saved->version > 1)
        test.flags |= TDI_CASE_LOCATED;
    else if (was_cut_short_in_format_1(&test))
        test.flags |= TDI_CASE_CUT_SHORT;
    tdi_reading_add_case(saved->reading, &test);
}

static void read_case(struct tdi_saved_reader *saved, struct tdi_new_case *test)
{
    enum {
        NAME,
        STATUS,
        DURATION,
        EXTRAS,
        CELL_COUNT
    };
    struct tdi_json *json = &saved->json;
    struct tdi_json_value row = tdi_json_take(json);
    struct tdi_json_walk walk = tdi_json_elements(json, row);
    struct tdi_json_value cells[CELL_COUNT] = {{0}};

    for (size_t i = 0; i < CELL_COUNT && tdi_json_walk(json, &walk); i++)
        cells[i] = walk.value;
    test->name = tdi_json_string(json, cells[NAME]);
    /* Looking up the usual status would take a twentieth of a comparison. */
    test->status = tdi_text_is(cells[STATUS].span, "passed")
                       ? TESTODELTA_CASE_PASSED
                       : tdi_status_of_name(tdi_json_string(json, cells[STATUS]));
    if (cells[NAME].type != TDI_JSON_STRING ||
        (test->status == TESTODELTA_CASE_UNKNOWN && !tdi_text_is(cells[STATUS].span, "unknown")))
        tdi_json_reject(json, row, "must start with a test's name and status");
    if (tdi_json_walk(json, &walk))
        tdi_json_reject(json, walk.value, "is one too many for a test");
    test->duration_ns =
        tdi_saved_read_integer(saved, cells[DURATION], INT64_MAX / 16, TDI_NO_DURATION);
    if (tdi_json_is_set(cells[EXTRAS]) || test->status == TESTODELTA_CASE_BROKEN)
        add_with_extras(saved, *test, cells[EXTRAS]);
    else
        tdi_reading_add_case(saved->reading, test);
}

void tdi_saved_read_cases(struct tdi_saved_reader *saved)
{
    struct tdi_new_case shared = TDI_NEW_CASE;
    struct context context = {0};

    if (!tdi_saved_enter_array(saved))
        return;
    shared.place = place_of(saved, &context);
    while (tdi_json_next_element(&saved->json)) {
        struct context previous;

        if (tdi_json_peek(&saved->json) != TDI_JSON_OBJECT) {
            read_case(saved, &shared);
            continue;
        }
        previous = context;
        read_context(saved, &context);
        if (!has_same_place(&context, &previous))
            shared.place = place_of(saved, &context);
        shared.group = tdi_text_of(context.texts[GROUP]);
        shared.class_name = context.class_name;
        shared.start = context.start;
    }
}

/* Writing */

/* Whether a class name would give the case its key. A derived key ends with the case's own name. */
static bool find_class_name(const testodelta_case *test, struct tdi_text *class_name)
{
    uintptr_t name_offset = (uintptr_t)test->name - (uintptr_t)test->key;

    if (test->full_name || name_offset > strlen(test->key))
        return false;
    *class_name =
        (struct tdi_text){test->key, name_offset ? name_offset - strlen(TDI_KEY_SEPARATOR) : 0};
    return true;
}

static void begin_change(struct tdi_json_writer *json, bool *has_begun)
{
    if (!*has_begun)
        tdi_json_open_row(json, NULL);
    *has_begun = true;
}

/* Returns whether the reader can now derive the case's key. */
static bool write_context(struct tdi_json_writer *json, const testodelta_case *test, size_t part,
                          struct context *previous)
{
    const struct tdi_place *place = test->place;
    struct context context = {{[STAGE] = place->stage,
                               [SHARD] = place->origin.shard,
                               [CONTAINER] = place->origin.container,
                               [FILE_NAME] = place->origin.file,
                               [SUITE] = place->suite,
                               [FRAMEWORK] = place->framework,
                               [GROUP] = test->group},
                              previous->class_name,
                              test->start,
                              part};
    struct tdi_text class_name;
    bool is_derived = find_class_name(test, &class_name);
    bool has_begun = false;

    for (enum context_text i = 0; i < CONTEXT_TEXT_COUNT; i++) {
        if (tdi_string_order(context.texts[i], previous->texts[i]) != 0) {
            begin_change(json, &has_begun);
            tdi_json_put_string(json, context_names[i], context.texts[i]);
            if (i == GROUP)
                context.class_name = tdi_text_of(test->group);
        }
    }
    if (is_derived && !tdi_text_equals(class_name, context.class_name)) {
        begin_change(json, &has_begun);
        tdi_json_put_text(json, "class", class_name);
        context.class_name = class_name;
    }
    if (context.start != previous->start) {
        begin_change(json, &has_begun);
        tdi_json_put_integer(json, "start_us", context.start);
    }
    if (context.part != previous->part) {
        begin_change(json, &has_begun);
        tdi_json_put_integer(json, "part", (int64_t)context.part);
    }
    if (has_begun)
        tdi_json_close_object(json);
    *previous = context;
    return is_derived;
}

static void write_field(struct tdi_json_writer *json, const testodelta_case *test,
                        testodelta_field field)
{
    const char *name = testodelta_field_name(field);
    double number;

    if (tdi_field_is_text(field)) {
        if (tdi_case_text(test, field))
            tdi_json_put_string(json, name, tdi_case_text(test, field));
        return;
    }
    number = tdi_case_number(test, field);
    if (!tdi_present(number) || number == tdi_field(field)->usual)
        return;
    if (tdi_field(field)->type == TESTODELTA_VALUE_FLAG)
        tdi_json_put_boolean(json, name, number != 0);
    else
        tdi_json_put_number(json, name, number);
}

static void write_extras(struct tdi_json_writer *json, const testodelta_case *test, bool needs_key)
{
    tdi_json_open_object(json, NULL);
    if (needs_key)
        tdi_json_put_string(json, "key", test->key);
    for (testodelta_field field = 0; field < TDI_FIELD_COUNT; field++)
        if (tdi_field(field)->uses & TDI_FIELD_SAVED)
            write_field(json, test, field);
    if (test->flags & TDI_CASE_CUT_SHORT)
        tdi_json_put_boolean(json, "cut_short", true);
    tdi_json_close_object(json);
}

static void write_case(struct tdi_json_writer *json, const testodelta_case *test, bool needs_key)
{
    tdi_json_open_array(json, NULL);
    tdi_json_stay_on_line(json);
    tdi_json_put_string(json, NULL, test->name);
    tdi_json_put_string(json, NULL, testodelta_case_status_name(test->status));
    if (test->duration_ns == TDI_NO_DURATION)
        tdi_json_put_raw(json, NULL, "null");
    else
        tdi_json_put_integer(json, NULL, test->duration_ns);
    if (needs_key || test->full_name || test->rare || test->attempts > 1 || test->flags)
        write_extras(json, test, needs_key);
    tdi_json_close_array(json);
}

void tdi_saved_write_cases(struct tdi_json_writer *json, const char *name,
                           const testodelta_run *run, const struct tdi_cases *cases)
{
    struct context context = {0};

    tdi_json_open_array(json, name);
    for (size_t i = 0; i < cases->count && tdi_sink_offer(json->sink); i++) {
        const testodelta_case *test = &cases->items[i];
        /* A lost test ran in no part of this run. */
        size_t part = cases == &run->lost ? 0 : tdi_part_number(run, test->place->part);
        bool is_derived = write_context(json, test, part, &context);

        write_case(json, test, !is_derived && test->key != test->full_name);
    }
    tdi_json_close_array(json);
}
