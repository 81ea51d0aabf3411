#include "model/run.h"

#include "base/hash.h"
#include "model/keys.h"

static void free_keys(struct tdi_keys *keys)
{
    if (keys)
        tdi_keys_free(keys);
    free(keys);
}

/* All that a relabelled run shares. */
static void free_results(testodelta_run *run)
{
    tdi_load_free(run);
    for (size_t i = 0; i < run->sections.count; i++)
        free(run->sections.items[i].metrics.list.items);
    for (size_t i = 0; i < run->lenders.count; i++)
        tdi_release(run->lenders.items[i]);
    free(run->sections.items);
    free(run->cases.items);
    free(run->lost.items);
    free(run->selection.selectors.items);
    free(run->notes.items);
    free(run->sources.items);
    free(run->lenders.items);
    free_keys(run->keys);
}

static void destroy(void *object)
{
    testodelta_run *run = object;

    if (run->original)
        tdi_release(run->original);
    else
        free_results(run);
    free(run->whole.metrics.list.items);
    free(run->parts.items);
    tdi_arena_free(&run->arena);
    free(run);
}

testodelta_run *tdi_run_new(testodelta_run_type type)
{
    testodelta_run *run = calloc(1, sizeof *run);

    if (run) {
        tdi_shared_init(&run->shared, destroy);
        run->type = type;
    }
    return run;
}

void tdi_run_copy_contents(testodelta_run *copy, const testodelta_run *run)
{
    size_t start = offsetof(testodelta_run, type);

    memcpy((char *)copy + start, (const char *)run + start, sizeof *run - start);
}

void testodelta_run_free(testodelta_run *run)
{
    tdi_release(run);
}

bool tdi_stage_follows_from_cases(const testodelta_run *run, const struct tdi_section *stage)
{
    for (size_t i = 0; i < stage->metrics.list.count; i++)
        if (stage->metrics.list.items[i].stated)
            return false;
    return testodelta_run_has_cases(run) && stage->metrics.list.count;
}

static int name_against_section(const void *name, const void *section)
{
    return strcmp(name, ((const struct tdi_section *)section)->name);
}

const struct tdi_section *tdi_run_find_section(const testodelta_run *run, const char *name)
{
    if (run->sections.count == 0)
        return NULL;
    return bsearch(name, run->sections.items, run->sections.count, sizeof *run->sections.items,
                   name_against_section);
}

const char *tdi_run_find_note(const testodelta_run *run, enum tdi_note_kind kind)
{
    for (size_t i = 0; i < run->notes.count; i++)
        if (run->notes.items[i].kind == kind)
            return run->notes.items[i].text;
    return NULL;
}

bool tdi_run_created_at(const testodelta_run *run, struct tdi_instant *instant)
{
    return tdi_instant_parse(tdi_text_of(run->properties[TESTODELTA_PROPERTY_CREATED_AT]), instant);
}

bool tdi_runs_disagree(const testodelta_run *a, const testodelta_run *b,
                       testodelta_property property)
{
    return a->properties[property] && b->properties[property] &&
           strcmp(a->properties[property], b->properties[property]) != 0;
}

bool tdi_same_file(struct tdi_file_identity a, struct tdi_file_identity b)
{
    return a.inode && a.inode == b.inode && a.device == b.device && a.changed_ns == b.changed_ns;
}

bool tdi_verdict_is_fail(const char *own_verdict)
{
    struct tdi_text word = tdi_text_trim(tdi_text_of(own_verdict));

    return tdi_text_is_any_case(word, "FAIL") || tdi_text_is_any_case(word, "FAILED");
}

testodelta_run_type testodelta_run_get_type(const testodelta_run *run)
{
    return run ? run->type : TESTODELTA_RUN_TEST;
}

const char *testodelta_run_get_property(const testodelta_run *run, testodelta_property property)
{
    return run && testodelta_property_name(property) ? run->properties[property] : NULL;
}

const testodelta_metrics *testodelta_run_get_metrics(const testodelta_run *run)
{
    return run ? &run->whole.metrics : NULL;
}

bool testodelta_run_has_cases(const testodelta_run *run)
{
    return run && run->type == TESTODELTA_RUN_TEST && run->content == TDI_CONTENT_RECORDS;
}

size_t testodelta_run_get_case_count(const testodelta_run *run)
{
    return run ? run->cases.count : 0;
}

const testodelta_case *testodelta_run_get_case(const testodelta_run *run, size_t index)
{
    return run ? TDI_ARRAY_AT(run->cases, index) : NULL;
}

/* Threads may race to make the index; one of them keeps it. NULL when memory runs out. */
static const struct tdi_keys *keys_of(const testodelta_run *run)
{
    _Atomic(struct tdi_keys *) *slot = (void *)&run->keys;
    struct tdi_keys *found = *slot;
    struct tdi_keys *keys;

    if (found)
        return found;
    keys = malloc(sizeof *keys);
    if (keys && tdi_keys_index(keys, run->cases.items, run->cases.count)) {
        tdi_keys_prefer_worst(keys, run->cases.count);
        if (atomic_compare_exchange_strong(slot, &found, keys))
            return keys;
    }
    free_keys(keys);
    return found;
}

static const testodelta_case *find_without_index(const testodelta_run *run,
                                                 const testodelta_case *like)
{
    const testodelta_case *worst = NULL;

    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];

        if (tdi_same_key(test, like) &&
            (!worst || tdi_status_is_worse(test->status, worst->status)))
            worst = test;
    }
    return worst;
}

const testodelta_case *testodelta_run_find_case(const testodelta_run *run, const char *key)
{
    testodelta_case like = {.key = key, .key_hash = (uint32_t)tdi_hash_string(0, key)};
    const struct tdi_keys *keys;
    uint32_t first;

    if (!run || !key)
        return NULL;
    while (run->original)
        run = run->original;
    keys = keys_of(run);
    if (!keys)
        return find_without_index(run, &like);
    tdi_keys_find(keys, &like, 1, &first);
    return first == TDI_NO_CASE ? NULL : &run->cases.items[keys->leaders[first]];
}

size_t testodelta_run_get_stage_count(const testodelta_run *run)
{
    return run && run->type == TESTODELTA_RUN_TEST ? run->sections.count : 0;
}

/* Stages and endpoints are both sections; only the public types tell them apart. */
const testodelta_stage *testodelta_run_get_stage(const testodelta_run *run, size_t index)
{
    return index < testodelta_run_get_stage_count(run) ? (const void *)&run->sections.items[index]
                                                       : NULL;
}

size_t testodelta_run_get_endpoint_count(const testodelta_run *run)
{
    return run && run->type == TESTODELTA_RUN_LOAD ? run->sections.count : 0;
}

const testodelta_endpoint *testodelta_run_get_endpoint(const testodelta_run *run, size_t index)
{
    return index < testodelta_run_get_endpoint_count(run)
               ? (const void *)&run->sections.items[index]
               : NULL;
}

size_t testodelta_run_get_warning_count(const testodelta_run *run)
{
    return run ? run->notes.count : 0;
}

const char *testodelta_run_get_warning(const testodelta_run *run, size_t index)
{
    return index < testodelta_run_get_warning_count(run) ? run->notes.items[index].text : NULL;
}

size_t testodelta_run_get_source_count(const testodelta_run *run)
{
    return run ? run->sources.count : 0;
}

const char *testodelta_run_get_source_format(const testodelta_run *run, size_t index)
{
    return index < testodelta_run_get_source_count(run) ? run->sources.items[index].format : NULL;
}

size_t testodelta_run_get_source_file_count(const testodelta_run *run, size_t index)
{
    return index < testodelta_run_get_source_count(run) ? run->sources.items[index].file_count : 0;
}

const char *testodelta_stage_get_name(const testodelta_stage *stage)
{
    return stage ? ((const struct tdi_section *)stage)->name : NULL;
}

const char *testodelta_stage_get_framework(const testodelta_stage *stage)
{
    return stage ? ((const struct tdi_section *)stage)->framework : NULL;
}

const testodelta_metrics *testodelta_stage_get_metrics(const testodelta_stage *stage)
{
    return stage ? &((const struct tdi_section *)stage)->metrics : NULL;
}

const char *testodelta_endpoint_get_name(const testodelta_endpoint *endpoint)
{
    return testodelta_stage_get_name((const testodelta_stage *)endpoint);
}

const testodelta_metrics *testodelta_endpoint_get_metrics(const testodelta_endpoint *endpoint)
{
    return testodelta_stage_get_metrics((const testodelta_stage *)endpoint);
}
