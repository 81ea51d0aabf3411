/* The documents of reports and runs, and the parts that they are made of. */
#ifndef TDI_DESCRIBE_H
#define TDI_DESCRIBE_H

#include "gate/gate.h"
#include "render/compose.h"

/* Whole documents. */
void tdi_describe_report(struct tdi_document *document, const void *subject);
void tdi_describe_run(struct tdi_document *document, const void *subject);
void tdi_describe_delta(struct tdi_document *document, const void *subject);
void tdi_describe_case_diff(struct tdi_document *document, const void *subject);

/* Their parts. Where one takes a delta and a report, that is NULL for a delta alone. */
void tdi_describe_notes(struct tdi_document *document, const struct tdi_note *notes, size_t count);
void tdi_describe_tests(struct tdi_document *document, const testodelta_report *report);
void tdi_describe_metrics(struct tdi_document *document, const testodelta_delta *delta,
                          const testodelta_report *report);
void tdi_describe_trends(struct tdi_document *document, const testodelta_report *report);
void tdi_describe_stages(struct tdi_document *document, const testodelta_delta *delta);
void tdi_describe_stages_of_run(struct tdi_document *document, const testodelta_run *run);
/* The endpoints, checks and other measures of load runs: those at fault, and the rest. */
void tdi_describe_faults(struct tdi_document *document, const testodelta_delta *delta,
                         const testodelta_report *report);
void tdi_describe_other_measures(struct tdi_document *document, const testodelta_delta *delta,
                                 const testodelta_report *report);
void tdi_describe_measures_of_run(struct tdi_document *document, const testodelta_run *run);
/* `baseline` is NULL for a run alone. */
void tdi_describe_inputs(struct tdi_document *document, const testodelta_run *baseline,
                         const testodelta_run *current);
void tdi_describe_load_charts(struct tdi_document *document, const testodelta_run *baseline,
                              const testodelta_run *current);

/* Adds "; at fault: 2 endpoints, 1 check" to the open line, if any are. */
void tdi_add_fault_counts(struct tdi_document *document, const testodelta_delta *delta,
                          const testodelta_report *report);
/* As "9 metrics compared: 2 worse, 1 better". */
const char *tdi_summarise_metrics(struct tdi_document *document, const testodelta_delta *delta,
                                  const testodelta_report *report);
/* The tone of the worst finding about the metric or the measure, whichever is given; else plain. */
enum tdi_tone tdi_tone_of_findings(const testodelta_report *report,
                                   const testodelta_metric_delta *metric,
                                   const struct tdi_section_delta *measure);

struct tdi_tally {
    size_t count;
    const char *words;
};

/* As "12 tests: 2 failed, 1 skipped". If all the counts are 0, it ends with `otherwise`. */
const char *tdi_summarise(struct tdi_document *document, size_t test_count,
                          const struct tdi_tally *tallies, size_t count, const char *otherwise);
/* How many tests were added, or removed, and are neither renamed nor lost. */
size_t tdi_count_unpaired(const testodelta_report *report, testodelta_change_kind kind);

/* "worse" or "better", in its tone; else empty. */
struct tdi_cell tdi_classification_cell(testodelta_classification classification);
/* What the gate believes of a row, or why it lets the row by; empty if there is nothing to say. */
struct tdi_cell tdi_judgement_cell(const testodelta_metric_delta *row);
/* As "+12%", or the absolute change where a percentage would not do. */
struct tdi_cell tdi_change_cell(struct tdi_document *document, const testodelta_metric_delta *row,
                                enum tdi_tone tone);
/* As "+9% to +14%"; empty if the row has no interval. */
struct tdi_cell tdi_interval_cell(struct tdi_document *document,
                                  const testodelta_metric_delta *row);
/* As "5 → 7", or just "5" if both read the same. */
struct tdi_cell tdi_from_to_cell(struct tdi_document *document, double baseline, double current,
                                 const char *unit);

static inline enum tdi_tone tdi_tone_of_finding(const testodelta_finding *finding)
{
    return finding->verdict == TESTODELTA_VERDICT_FAIL ? TDI_TONE_BAD : TDI_TONE_DOUBTFUL;
}

/* "p95" for latency_p95. */
static inline const char *tdi_short_metric_name(const testodelta_metric_delta *row)
{
    return row->metric.id == TDI_LATENCY ? strchr(row->metric.name, '_') + 1 : row->metric.name;
}

#endif
