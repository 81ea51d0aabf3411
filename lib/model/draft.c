#include "model/draft.h"

#include "base/hash.h"
#include "base/utf8.h"

struct tdi_draft *tdi_draft_new(testodelta_run_type type)
{
    struct tdi_draft *draft = calloc(1, sizeof *draft);

    if (!draft)
        return NULL;
    draft->run = tdi_run_new(type);
    if (!draft->run) {
        free(draft);
        return NULL;
    }
    return draft;
}

void tdi_draft_free(struct tdi_draft *draft)
{
    if (!draft)
        return;
    tdi_release(draft->run);
    tdi_names_free(&draft->strings);
    tdi_names_free(&draft->section_names);
    free(draft->places.items);
    tdi_table_free(&draft->place_table);
    tdi_buffer_free(&draft->scratch);
    free(draft);
}

const char *tdi_draft_share(struct tdi_draft *draft, struct tdi_text text)
{
    return tdi_names_share(&draft->strings, &draft->run->arena, text);
}

const char *tdi_draft_import_text(struct tdi_draft *draft, struct tdi_text text)
{
    draft->scratch.size = 0;
    tdi_utf8_append_repaired(&draft->scratch, text);
    return tdi_draft_share(draft, tdi_buffer_text(&draft->scratch));
}

const struct tdi_place *tdi_draft_place(struct tdi_draft *draft, struct tdi_place place)
{
    static const struct tdi_place nowhere;
    uint64_t hash = tdi_hash(0, &place, sizeof place);
    struct tdi_lookup lookup = tdi_table_lookup(&draft->place_table, hash);
    struct tdi_place *copy;

    while (tdi_table_next(&draft->place_table, &lookup))
        if (memcmp(draft->places.items[lookup.item], &place, sizeof place) == 0)
            return draft->places.items[lookup.item];
    copy = tdi_arena_new(&draft->run->arena, 1, sizeof *copy);
    if (!copy || !tdi_draft_allocated(
                     draft, TDI_ARRAY_PUSH(draft->places, copy) &&
                                tdi_table_add(&draft->place_table, hash, draft->places.count - 1)))
        return &nowhere;
    *copy = place;
    return copy;
}

/* The size of the colour code that `text` starts with, or 0. In XML, ESC has become its symbol. */
static size_t colour_code_size(struct tdi_text text)
{
    size_t size = tdi_text_starts(text, "\x1B[") ? 2 : tdi_text_starts(text, "\u241B[") ? 4 : 0;

    if (size == 0)
        return 0;
    while (size < text.size && (tdi_is_digit(text.data[size]) || text.data[size] == ';'))
        size++;
    return size < text.size && tdi_is_letter(text.data[size]) ? size + 1 : 0;
}

const char *tdi_draft_message(struct tdi_draft *draft, struct tdi_text message)
{
    static const char ellipsis[] = "\u2026";
    struct tdi_buffer *clean = &draft->scratch;

    message = tdi_text_trim(message);
    if (message.size == 0 || !tdi_buffer_reserve(clean, TDI_MAX_MESSAGE_BYTES + 1))
        return NULL;
    for (clean->size = 0; message.size && clean->size <= TDI_MAX_MESSAGE_BYTES;) {
        size_t dropped = tdi_text_starts(message, "\r\n") ? 1 : colour_code_size(message);

        if (!dropped)
            clean->data[clean->size++] = message.data[0];
        message = tdi_text_after(message, dropped ? dropped : 1);
    }
    if (clean->size > TDI_MAX_MESSAGE_BYTES) {
        clean->size =
            tdi_utf8_prefix(tdi_buffer_text(clean), TDI_MAX_MESSAGE_BYTES - strlen(ellipsis)).size;
        tdi_buffer_append_string(clean, ellipsis);
    }
    return tdi_draft_share(draft, tdi_text_trim(tdi_buffer_text(clean)));
}

static bool is_blank(struct tdi_text text)
{
    return tdi_text_trim(text).size == 0;
}

static char *put(char *at, struct tdi_text text)
{
    return text.size ? mempcpy(at, text.data, text.size) : at;
}

/* Stores class::name once, with the name as its tail. */
static void derive_key(struct tdi_arena *arena, const struct tdi_new_case *fields,
                       testodelta_case *test)
{
    struct tdi_text prefix =
        tdi_text_equals(fields->class_name, fields->name) ? TDI_NO_TEXT : fields->class_name;
    struct tdi_text separator = prefix.size ? tdi_text_of(TDI_KEY_SEPARATOR) : TDI_NO_TEXT;
    size_t size = prefix.size + separator.size + fields->name.size;
    char *key = tdi_arena_bytes(arena, size + 1);

    if (!key)
        return;
    *put(put(put(key, prefix), separator), fields->name) = '\0';
    test->key = key;
    test->name = key + size - fields->name.size;
    test->key_hash = (uint32_t)tdi_hash(0, key, size);
}

static void set_names(struct tdi_arena *arena, const struct tdi_new_case *fields,
                      testodelta_case *test)
{
    struct tdi_text key = fields->id;

    if (!is_blank(fields->full_name))
        test->full_name = tdi_arena_copy(arena, fields->full_name);
    if (is_blank(key))
        key = test->full_name ? fields->full_name : fields->last_resort_id;
    if (is_blank(key)) {
        derive_key(arena, fields, test);
        return;
    }
    test->key =
        tdi_text_equals(key, fields->full_name) ? test->full_name : tdi_arena_copy(arena, key);
    test->key_hash = (uint32_t)tdi_hash_text(0, key);
    test->name = fields->name.size ? tdi_arena_copy(arena, fields->name)
                 : test->full_name ? test->full_name
                                   : test->key;
}

testodelta_case *tdi_draft_add_case(struct tdi_draft *draft, const struct tdi_new_case *fields)
{
    testodelta_run *run = draft->run;
    testodelta_case test = {
        .group = tdi_draft_share(draft, fields->group.size ? fields->group : fields->class_name),
        .message = tdi_draft_message(draft, fields->message),
        .place = fields->place,
        .duration_ns = fields->duration_ns,
        .start = fields->start,
        .attempts = (uint16_t)TDI_MIN(TDI_MAX(fields->attempts, 1), UINT16_MAX),
        .status = (uint8_t)fields->status,
        .flags = (uint8_t)fields->flags,
    };

    if (test.status != TESTODELTA_CASE_PASSED)
        test.flags &= (uint8_t)~TDI_CASE_FLAKY;
    set_names(&run->arena, fields, &test);
    if (!tdi_draft_is_sound(draft) || !tdi_draft_allocated(draft, TDI_ARRAY_PUSH(run->cases, test)))
        return NULL;
    run->content = TDI_CONTENT_RECORDS;
    draft->has_unordered_cases |= (test.flags & TDI_CASE_UNORDERED) != 0;
    return &run->cases.items[run->cases.count - 1];
}

void tdi_draft_set_property(struct tdi_draft *draft, testodelta_property property,
                            struct tdi_text value)
{
    draft->run->properties[property] = is_blank(value) ? NULL : tdi_draft_share(draft, value);
    draft->disputed_properties &= ~(1U << property);
}

void tdi_draft_import_property(struct tdi_draft *draft, testodelta_property property,
                               const char *value)
{
    struct tdi_text text = tdi_text_of(tdi_draft_import(draft, value));
    int64_t number;

    tdi_draft_set_property(draft, property, text);
    if (property == TESTODELTA_PROPERTY_ID)
        draft->run->id_is_integer =
            draft->run->type == TESTODELTA_RUN_LOAD && tdi_integer_parse(text, &number) &&
            (text.size == 1 || !(tdi_text_starts(text, "0") || tdi_text_starts(text, "-0")));
}

void tdi_draft_note(struct tdi_draft *draft, enum tdi_note_kind kind, const char *format, ...)
{
    struct tdi_note note = {.kind = kind};
    va_list arguments;

    va_start(arguments, format);
    note.text = tdi_arena_vprintf(&draft->run->arena, format, arguments);
    va_end(arguments);
    tdi_draft_allocated(draft, note.text && TDI_ARRAY_PUSH(draft->run->notes, note));
}

void tdi_draft_count_source(struct tdi_draft *draft, const char *format, size_t file_count)
{
    testodelta_run *run = draft->run;

    for (size_t i = 0; i < run->sources.count; i++) {
        if (tdi_string_order(run->sources.items[i].format, format) == 0) {
            run->sources.items[i].file_count += file_count;
            return;
        }
    }
    tdi_draft_allocated(draft,
                        TDI_ARRAY_PUSH(run->sources, (struct tdi_source){format, file_count}));
}

struct tdi_section *tdi_draft_section(struct tdi_draft *draft, struct tdi_text name)
{
    testodelta_run *run = draft->run;
    size_t index = tdi_names_find(&draft->section_names, name);

    if (index != TDI_NO_INDEX)
        return &run->sections.items[index];
    if (name.size == 0 || !tdi_draft_allocated(draft, TDI_ARRAY_RESERVE(run->sections, 1)))
        return NULL;
    if (run->type == TESTODELTA_RUN_LOAD)
        name = tdi_load_new_endpoint_name(draft, name);
    index = tdi_names_add(&draft->section_names, &run->arena, name);
    if (index == run->sections.count)
        run->sections.items[run->sections.count++] =
            (struct tdi_section){.name = draft->section_names.list.items[index].data};
    return TDI_ARRAY_AT(run->sections, index);
}

const char *tdi_draft_state(struct tdi_draft *draft, struct tdi_section *section,
                            struct tdi_metric metric)
{
    const char *objection = section ? tdi_metrics_objection(&section->metrics, &metric) : NULL;

    metric.stated = true;
    /* Figures of single endpoints do not add up to those of the rest. */
    if (section && !objection && tdi_string_order(section->name, TDI_OTHER_ENDPOINTS) != 0)
        tdi_metrics_put(&section->metrics, &draft->run->arena, metric);
    return objection;
}

const char *tdi_draft_state_named(struct tdi_draft *draft, struct tdi_section *section,
                                  const char *name, double value)
{
    struct tdi_metric metric = {.name = name, .value = value};

    metric.id = tdi_metric_identify(draft->run->type, tdi_text_of(name), &metric.rank);
    return tdi_draft_state(draft, section, metric);
}
