#include "model/draft.h"

/* The endpoint for all others takes no place, or a saved run would come back with one less. */
static bool is_full_of_endpoints(const struct tdi_draft *draft)
{
    size_t count = draft->run->sections.count;

    if (count < TDI_MAX_ENDPOINTS)
        return false;
    return count > TDI_MAX_ENDPOINTS ||
           tdi_names_find(&draft->section_names, tdi_text_of(TDI_OTHER_ENDPOINTS)) == TDI_NO_INDEX;
}

struct tdi_text tdi_load_new_endpoint_name(struct tdi_draft *draft, struct tdi_text name)
{
    return is_full_of_endpoints(draft) ? tdi_text_of(TDI_OTHER_ENDPOINTS) : name;
}

static void count_sample(struct tdi_draft *draft, struct tdi_samples *samples,
                         const struct tdi_sample *sample)
{
    samples->requests += sample->requests;
    samples->errors += sample->errors;
    tdi_period_include(&samples->period, sample->start, sample->stop);
    if (tdi_present(sample->latency_ms))
        tdi_draft_allocated(draft, tdi_histogram_add(&samples->latencies, sample->latency_ms, 1));
}

void tdi_draft_add_sample(struct tdi_draft *draft, struct tdi_text endpoint,
                          const struct tdi_sample *sample)
{
    struct tdi_section *section = tdi_draft_section(draft, endpoint);

    draft->run->content = TDI_CONTENT_RECORDS;
    count_sample(draft, &draft->run->whole.samples, sample);
    if (section)
        count_sample(draft, &section->samples, sample);
}

void tdi_load_end_file(struct tdi_draft *draft, const char *name)
{
    (void)draft;
    (void)name;
}

bool tdi_load_merge(struct tdi_draft *draft, const testodelta_run *other, const char *at,
                    struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;

    (void)at;
    tdi_draft_allocated(draft, tdi_samples_merge(&run->whole.samples, &other->whole.samples));
    for (size_t i = 0; i < other->sections.count; i++) {
        const struct tdi_section *theirs = &other->sections.items[i];
        struct tdi_section *ours = tdi_draft_section(draft, tdi_text_of(theirs->name));

        if (ours)
            tdi_draft_allocated(draft, tdi_samples_merge(&ours->samples, &theirs->samples));
    }
    run->load.quantile_rule = TDI_MAX(run->load.quantile_rule, other->load.quantile_rule);
    return !failure->status;
}

static void derive_load_section(testodelta_run *run, struct tdi_section *section)
{
    double requests;
    double errors;

    section->samples.errors_unknown |= run->whole.samples.errors_unknown;
    if (run->content == TDI_CONTENT_RECORDS &&
        (section == &run->whole || section->samples.requests))
        tdi_samples_summarise(&section->samples, run->load.quantile_rule, &section->metrics,
                              &run->arena);
    else
        tdi_histogram_sort(&section->samples.latencies); /* or they would be saved in hash order */
    requests = tdi_metrics_get(&section->metrics, TDI_TOTAL_REQUESTS);
    errors = tdi_metrics_get(&section->metrics, TDI_TOTAL_ERRORS);
    if (requests > 0 && tdi_present(errors)) {
        double rate = TDI_MAX(requests - errors, 0) * 100 / requests;

        tdi_metrics_put(&section->metrics, &run->arena,
                        (struct tdi_metric){.id = TDI_SUCCESS_RATE, .value = rate});
    }
}

bool tdi_load_finish(struct tdi_draft *draft, const testodelta_options *options,
                     struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;

    derive_load_section(run, &run->whole);
    for (size_t i = 0; i < run->sections.count; i++)
        derive_load_section(run, &run->sections.items[i]);
    tdi_period_include(&run->period, run->whole.samples.period.start,
                       run->whole.samples.period.stop);
    if (run->sections.count > TDI_MAX_ENDPOINTS)
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "only the first %d endpoints are listed by name; the totals cover all",
                       TDI_MAX_ENDPOINTS);
    (void)options;
    return !failure->status;
}
