/* Who owns the source files of the tests. */
#include "gate/gate.h"

static void assign_files(testodelta_report *report, const testodelta_run *run,
                         struct tdi_codeowners *codeowners)
{
    for (size_t i = 0; i < run->cases.count && !report->arena.failed; i++) {
        const char *file = testodelta_case_get_source_file(&run->cases.items[i]);

        if (file && tdi_names_add_if_new(&report->source_files, &report->arena, tdi_text_of(file)))
            report->arena.failed |=
                !TDI_ARRAY_PUSH(report->file_owners, tdi_codeowners_find(codeowners, file));
    }
}

/* Some tools name the source file only of a test that fails, so either case may have it. */
static const struct tdi_owners *owners_of(const testodelta_report *report,
                                          const testodelta_change *change)
{
    const char *file;
    size_t index;

    if (!report || !change)
        return NULL;
    file = testodelta_case_get_source_file(change->current);
    if (!file)
        file = testodelta_case_get_source_file(change->baseline);
    index = tdi_names_find(&report->source_files, tdi_text_of(file));
    return index < report->file_owners.count ? report->file_owners.items[index] : NULL;
}

static void label_by_owners(const void *report, const testodelta_change *change,
                            struct tdi_buffer *label)
{
    const struct tdi_owners *owners = owners_of(report, change);

    tdi_buffer_set(label, tdi_text_of(owners ? owners->all : NULL));
}

void tdi_assign_owners(const struct tdi_gate *gate, struct tdi_failure *failure)
{
    testodelta_report *report = gate->report;
    const char *path = gate->options->texts[TESTODELTA_OPTION_CODEOWNERS];
    struct tdi_codeowners codeowners = {.arena = &report->arena};

    if (!path)
        return;
    tdi_codeowners_read(&codeowners, path, failure);
    assign_files(report, gate->delta->baseline, &codeowners);
    assign_files(report, gate->delta->current, &codeowners);
    tdi_codeowners_free(&codeowners);
    tdi_group_failures(&report->owner_groups, &report->topics[TESTODELTA_TOPIC_NEWLY_FAILING],
                       label_by_owners, report, &report->arena);
}

size_t testodelta_report_get_owner_count(const testodelta_report *report,
                                         const testodelta_change *change)
{
    const struct tdi_owners *owners = owners_of(report, change);

    return owners ? owners->count : 0;
}

const char *testodelta_report_get_owner(const testodelta_report *report,
                                        const testodelta_change *change, size_t index)
{
    const struct tdi_owners *owners = owners_of(report, change);

    return owners && index < owners->count ? owners->names[index] : NULL;
}
