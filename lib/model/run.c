#include "model/run.h"

#include "base/error.h"

static void free_section(struct tdi_section *section)
{
    free(section->metrics.list.items);
}

static void destroy(void *object)
{
    testodelta_run *run = object;

    tdi_load_free(run);
    free_section(&run->whole);
    for (size_t i = 0; i < run->sections.count; i++)
        free_section(&run->sections.items[i]);
    for (size_t i = 0; i < run->lenders.count; i++)
        tdi_release(run->lenders.items[i]);
    free(run->sections.items);
    free(run->cases.items);
    free(run->notes.items);
    free(run->sources.items);
    free(run->lenders.items);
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

void testodelta_run_free(testodelta_run *run)
{
    tdi_release(run);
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

testodelta_status testodelta_run_get_text_column(const testodelta_run *run, testodelta_field field,
                                                 size_t offset, size_t count, const char **values,
                                                 testodelta_error **error)
{
    struct tdi_column column = {field, offset, count, values, .is_text = true};
    testodelta_status status;

    if (!run)
        return TDI_REFUSE_NULL(error);
    status = tdi_column_check(column, run->cases.count, false, error);
    for (size_t i = 0; status == TESTODELTA_OK && i < count; i++)
        values[i] = tdi_case_text(&run->cases.items[offset + i], field);
    return status;
}

testodelta_status testodelta_run_get_number_column(const testodelta_run *run,
                                                   testodelta_field field, size_t offset,
                                                   size_t count, double *values,
                                                   testodelta_error **error)
{
    struct tdi_column column = {field, offset, count, values, .is_text = false};
    testodelta_status status;

    if (!run)
        return TDI_REFUSE_NULL(error);
    status = tdi_column_check(column, run->cases.count, false, error);
    for (size_t i = 0; status == TESTODELTA_OK && i < count; i++)
        values[i] = tdi_case_number(&run->cases.items[offset + i], field);
    return status;
}
