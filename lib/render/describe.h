/* The documents of reports and runs, and the parts that they are made of. */
#ifndef TDI_DESCRIBE_H
#define TDI_DESCRIBE_H

#include "gate/gate.h"
#include "render/compose.h"

/* Whole documents. */
void tdi_describe_report(struct tdi_document *document, const void *subject);
void tdi_describe_run(struct tdi_document *document, const void *subject);

/* The parts of a report. */
void tdi_describe_tests(struct tdi_document *document, const testodelta_report *report);
void tdi_describe_metrics(struct tdi_document *document, const testodelta_report *report);
void tdi_describe_stages(struct tdi_document *document, const testodelta_delta *delta);
void tdi_describe_endpoints(struct tdi_document *document, const testodelta_delta *delta);
/* The stages or endpoints of a single run. */
void tdi_describe_sections(struct tdi_document *document, const testodelta_run *run);

/* A letter for each recent run. It needs only the track's marks and length, and sets the legend. */
struct tdi_cell tdi_strip_cell(struct tdi_document *document, const testodelta_track *track);
/* "worse" or "better", in its tone; else empty. */
struct tdi_cell tdi_classification_cell(testodelta_classification classification);
/* As "+12%", or the absolute change where a percentage would not do. */
struct tdi_cell tdi_change_cell(struct tdi_document *document, const testodelta_metric_delta *row);
/* As "5 → 7", or just "5" if both read the same. */
struct tdi_cell tdi_from_to_cell(struct tdi_document *document, double baseline, double current,
                                 const char *unit);

/* "p95" for latency_p95. */
static inline const char *tdi_short_metric_name(const testodelta_metric_delta *row)
{
    return row->metric.id == TDI_LATENCY ? strchr(row->metric.name, '_') + 1 : row->metric.name;
}

#endif
