#include "model/draft.h"

#include "base/hash.h"
#include "base/system.h"
#include "base/utf8.h"

const struct tdi_new_case tdi_blank_case = {.duration_ns = TDI_NO_DURATION, .attempts = 1};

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
    draft->hash_seed = tdi_process_seed();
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
    tdi_buffer_free(&draft->masked);
    free(draft->secrets.items);
    free(draft);
}

struct tdi_draft_mark tdi_draft_mark(const struct tdi_draft *draft)
{
    const testodelta_run *run = draft->run;

    return (struct tdi_draft_mark){run->cases.count, run->notes.count, draft->detail_bytes,
                                   run->content, run->period};
}

void tdi_draft_rollback(struct tdi_draft *draft, const struct tdi_draft_mark *mark)
{
    testodelta_run *run = draft->run;

    run->cases.count = mark->case_count;
    run->notes.count = mark->note_count;
    draft->detail_bytes = mark->detail_bytes;
    run->content = mark->content;
    run->period = mark->period;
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

void tdi_draft_set_origin(struct tdi_draft *draft, struct tdi_place *place,
                          struct tdi_case_origin origin)
{
    struct tdi_buffer *path = &draft->scratch;

    place->origin.shard = tdi_draft_import(draft, origin.shard);
    place->origin.container = tdi_draft_import(draft, origin.container);
    place->origin.file = tdi_draft_import(draft, origin.file);
    tdi_buffer_set(path, tdi_text_of(place->origin.shard));
    tdi_buffer_append_path(path, tdi_text_of(place->origin.container));
    tdi_buffer_append_path(path, tdi_text_of(place->origin.file));
    place->file = tdi_draft_share(draft, tdi_buffer_text(path));
}

static const struct tdi_place *find_place(const struct tdi_draft *draft,
                                          const struct tdi_place *place, uint64_t hash)
{
    struct tdi_lookup lookup = tdi_table_lookup(&draft->place_table, hash);

    while (tdi_table_next(&draft->place_table, &lookup))
        if (memcmp(draft->places.items[lookup.item], place, sizeof *place) == 0)
            return draft->places.items[lookup.item];
    return NULL;
}

const struct tdi_place *tdi_draft_place(struct tdi_draft *draft, struct tdi_place place)
{
    static const struct tdi_place nowhere;
    const struct tdi_place *known;
    uint64_t hash;
    struct tdi_place *copy;

    /* A suite may hold the parameters of its tests. */
    place.suite = tdi_draft_mask_name(draft, tdi_text_of(place.suite)).data;
    hash = tdi_hash(draft->hash_seed, &place, sizeof place);
    known = find_place(draft, &place, hash);
    if (known)
        return known;
    copy = tdi_arena_new(&draft->run->arena, 1, sizeof *copy);
    if (!copy || !tdi_draft_allocated(
                     draft, TDI_ARRAY_PUSH(draft->places, copy) &&
                                tdi_table_add(&draft->place_table, hash, draft->places.count - 1)))
        return &nowhere;
    *copy = place;
    return copy;
}

void tdi_draft_set_property(struct tdi_draft *draft, testodelta_property property,
                            struct tdi_text value)
{
    draft->run->properties[property] =
        tdi_text_is_blank(value) ? NULL : tdi_draft_share(draft, value);
    draft->disputed_properties &= ~(1U << property);
}

void tdi_draft_note(struct tdi_draft *draft, enum tdi_note_kind kind, const char *format, ...)
{
    struct tdi_note note = {.kind = kind};
    va_list arguments;

    va_start(arguments, format);
    note.text = tdi_arena_vprintf(&draft->run->arena, format, arguments);
    va_end(arguments);
    if (note.text && note.text[0])
        note.text = tdi_draft_share(draft, tdi_draft_mask(draft, tdi_text_of(note.text)));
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
    if (section && !objection)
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
