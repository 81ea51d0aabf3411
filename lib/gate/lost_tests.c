/* Fewer failures are no good news if a stage or a shard never reported. */
#include "base/names.h"
#include "gate/gate.h"

/* Names, each with whether any of its tests is still there. */
struct survey {
    struct tdi_names names;
    TDI_ARRAY(bool) survives;
    struct tdi_arena *arena;
};

static void note(struct survey *survey, struct tdi_text name, bool survives)
{
    size_t index = name.size ? tdi_names_add(&survey->names, survey->arena, name) : TDI_NO_INDEX;

    if (index == survey->survives.count && !TDI_ARRAY_PUSH(survey->survives, false))
        survey->arena->failed = true;
    if (index < survey->survives.count)
        survey->survives.items[index] |= survives;
}

/* A shard may be a file, or a folder, archive or saved run that holds several. */
static void note_with_folders(struct survey *survey, struct tdi_text path, bool survives)
{
    for (size_t size = 1; size <= path.size; size++)
        if (size == path.size || path.data[size] == '/')
            note(survey, (struct tdi_text){path.data, size}, survives);
}

static bool is_lost(const struct survey *survey, struct tdi_text name)
{
    size_t index = tdi_names_find(&survey->names, name);

    return index < survey->survives.count && !survey->survives.items[index];
}

static void free_survey(struct survey *survey)
{
    tdi_names_free(&survey->names);
    free(survey->survives.items);
}

/* `survives` is NULL for the current run. */
static void survey_run(const testodelta_run *run, const bool *survives, struct survey *stages,
                       struct survey *files)
{
    const struct tdi_place *last = NULL;
    bool last_survives = false;

    for (size_t i = 0; i < run->cases.count; i++) {
        const struct tdi_place *place = run->cases.items[i].place;
        bool is_there = !survives || survives[i];

        if (last && place->stage == last->stage && place->file == last->file &&
            (last_survives || !is_there))
            continue;
        if (stages)
            note(stages, tdi_text_of(place->stage), is_there);
        note_with_folders(files, tdi_text_of(place->file), is_there);
        last = place;
        last_survives = is_there;
    }
}

static void check_stages(const struct tdi_gate *gate, const struct survey *stages)
{
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < gate->delta->section_count; i++) {
        const struct tdi_section_delta *stage = &gate->delta->sections[i];
        struct tdi_text name = tdi_text_of(stage->name);
        bool has_cases = tdi_names_find(&stages->names, name) != TDI_NO_INDEX;

        if (has_cases ? is_lost(stages, name) : !stage->current)
            tdi_name_list_add(&list, name);
    }
    if (list.count)
        tdi_add_finding(gate->report, TESTODELTA_RULE_LOST_STAGE, "%s gone with all %s tests: %s.",
                        list.count == 1 ? "A stage is" : "Stages are",
                        list.count == 1 ? "its" : "their",
                        tdi_name_list_finish(&list, gate->report));
}

static struct tdi_text without_digits(struct tdi_text path, struct tdi_buffer *out)
{
    tdi_buffer_set(out, tdi_text_of("/"));
    for (size_t i = 0; i < path.size; i++)
        if (!tdi_is_digit(path.data[i]))
            tdi_buffer_append_char(out, path.data[i]);
    return tdi_buffer_text(out);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(((const struct tdi_text *)a)->data, ((const struct tdi_text *)b)->data);
}

static void check_shards(const struct tdi_gate *gate, const struct survey *stages,
                         const struct survey *files)
{
    struct survey remaining = {.arena = files->arena};
    struct survey shapes = {.arena = files->arena};
    TDI_ARRAY(struct tdi_text) lost = {0};
    struct tdi_buffer shape = {0};
    struct tdi_name_list list = {0};

    survey_run(gate->delta->current, NULL, NULL, &remaining);
    for (size_t i = 0; i < remaining.names.list.count; i++)
        note(&shapes, without_digits(remaining.names.list.items[i], &shape), true);
    /* The baseline's own names count too: the runs may be packed differently. */
    for (size_t i = 0; i < files->survives.count; i++)
        if (files->survives.items[i])
            note(&shapes, without_digits(files->names.list.items[i], &shape), true);
    for (size_t i = 0; i < files->survives.count; i++) {
        struct tdi_text path = files->names.list.items[i];
        struct tdi_text rest = path;

        if (!files->survives.items[i] && !is_lost(stages, tdi_text_split(&rest, '/')) &&
            tdi_names_find(&remaining.names, path) == TDI_NO_INDEX &&
            tdi_names_find(&shapes.names, without_digits(path, &shape)) != TDI_NO_INDEX)
            files->arena->failed |= !TDI_ARRAY_PUSH(lost, path);
    }
    TDI_ARRAY_SORT(lost, by_text);
    for (size_t i = 0; i < lost.count; i++)
        tdi_name_list_add(&list, lost.items[i]);
    if (list.count)
        tdi_add_finding(
            gate->report, TESTODELTA_RULE_LOST_SHARD, "%s to be lost with all %s tests: %s.",
            list.count == 1 ? "A shard seems" : "Shards seem", list.count == 1 ? "its" : "their",
            tdi_name_list_finish(&list, gate->report));
    files->arena->failed |= shape.failed;
    free(lost.items);
    tdi_buffer_free(&shape);
    free_survey(&remaining);
    free_survey(&shapes);
}

void tdi_apply_lost_test_rules(const struct tdi_gate *gate)
{
    struct tdi_arena arena = {0};
    struct survey stages = {.arena = &arena};
    struct survey files = {.arena = &arena};

    if (tdi_gate_allows_subset(gate))
        return;
    if (gate->pairing)
        survey_run(gate->delta->baseline, gate->pairing->survives, &stages, &files);
    check_stages(gate, &stages);
    if (files.survives.count && memchr(files.survives.items, false, files.survives.count))
        check_shards(gate, &stages, &files);
    gate->report->arena.failed |= arena.failed;
    free_survey(&stages);
    free_survey(&files);
    tdi_arena_free(&arena);
}
