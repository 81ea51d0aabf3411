/* A run, as a builder fills it and the later rooms read it. */
#ifndef TDI_RUN_H
#define TDI_RUN_H

#include "base/shared.h"
#include "model/case.h"
#include "model/load.h"
#include "model/parts.h"
#include "model/selection.h"

#define TDI_PROPERTY_COUNT (TESTODELTA_PROPERTY_EXIT_STATUS + 1)

enum tdi_content {
    TDI_CONTENT_NONE,    /* only while building */
    TDI_CONTENT_RECORDS, /* cases or samples, perhaps none; such runs can be merged */
    TDI_CONTENT_SUMMARY,
};

/* The whole run, or a part of it with a name: a stage of a test run, an endpoint of a load run. */
struct tdi_section {
    const char *name;
    const char *framework;
    testodelta_metrics metrics;
    struct tdi_samples samples;
};

enum tdi_note_kind {
    TDI_NOTE_WARNING,
    TDI_NOTE_UNREADABLE,     /* a file was skipped */
    TDI_NOTE_HIDDEN_FAILURE, /* a failure that no failing test shows */
    TDI_NOTE_UNREAD_RESULTS, /* the only results are in a format that is not read */
    TDI_NOTE_OLD_RESULTS,    /* the runner succeeded, and all results are from before it */
    TDI_NOTE_KIND_COUNT,
};

/* Every note is shown as a warning; the gate also acts on all but plain ones. */
struct tdi_note {
    enum tdi_note_kind kind;
    const char *text;
};

struct tdi_source {
    const char *format;
    size_t file_count;
};

/* The file or folder that a run was read from. An inode of 0 is none. */
struct tdi_file_identity {
    uint64_t device;
    uint64_t inode;
    uint64_t changed_ns; /* a file that was written again holds another run */
};

/* A TDI_ARRAY with a name, so that functions can take one. */
struct tdi_cases {
    testodelta_case *items;
    size_t count;
    size_t capacity;
};

struct testodelta_run {
    struct tdi_shared shared;
    _Atomic(struct tdi_keys *) keys; /* made by the first search for a case */
    /* Once the run is finished, nothing from here on changes. */
    testodelta_run_type type;
    enum tdi_content content;
    const char *properties[TDI_PROPERTY_COUNT];
    bool id_is_integer;
    struct tdi_section whole;
    TDI_ARRAY(struct tdi_section) sections; /* by name, once finished */
    struct tdi_cases cases;
    TDI_ARRAY(struct tdi_part)
    parts; /* once finished: one or more, and only the first can lack a status */
    struct tdi_selection selection;
    /* Only a run that a store recorded has these two. */
    struct tdi_cases lost; /* tests that it lost and that are still expected; in no metric */
    const char *baseline_id;
    struct tdi_period period;
    struct tdi_load load;
    TDI_ARRAY(struct tdi_note) notes;
    TDI_ARRAY(struct tdi_source) sources;
    struct tdi_file_identity identity;
    TDI_ARRAY(const testodelta_run *) lenders; /* runs whose strings and places this one uses */
    /*
     * A relabelled run shares all with its original, but for properties, parts and whole.metrics.
     */
    const testodelta_run *original;
    struct tdi_arena arena;
};

/* NULL when memory runs out. */
testodelta_run *tdi_run_new(testodelta_run_type type);

/* A shallow copy that, unlike an assignment, is safe while other threads use `run`. */
void tdi_run_copy_contents(testodelta_run *copy, const testodelta_run *run);

static inline double tdi_run_metric(const testodelta_run *run, enum tdi_metric_id id)
{
    return tdi_metrics_get(&run->whole.metrics, id);
}

/* Adds to the run's period something that took `duration_ns`, which may be unknown. */
static inline void tdi_run_include_time(testodelta_run *run, int64_t start, int64_t duration_ns)
{
    tdi_period_include(&run->period, start, start + TDI_MAX(duration_ns, 0) / 1000);
}

/* Whether the stage of a finished run says nothing that its cases do not. */
bool tdi_stage_follows_from_cases(const testodelta_run *run, const struct tdi_section *stage);
/* Of a finished run; NULL if there is none of that name. */
const struct tdi_section *tdi_run_find_section(const testodelta_run *run, const char *name);
/* The first note of a kind, or NULL. */
const char *tdi_run_find_note(const testodelta_run *run, enum tdi_note_kind kind);
bool tdi_run_created_at(const testodelta_run *run, struct tdi_instant *instant);
/* Whether both state the property, and differently. */
bool tdi_runs_disagree(const testodelta_run *a, const testodelta_run *b,
                       testodelta_property property);
bool tdi_same_file(struct tdi_file_identity a, struct tdi_file_identity b);
/* Whether a load tool's verdict, which may be NULL, is FAIL. */
bool tdi_verdict_is_fail(const char *own_verdict);

/* Missing if the section is NULL. */
static inline double tdi_section_metric(const struct tdi_section *section, enum tdi_metric_id id)
{
    return tdi_metrics_get(section ? &section->metrics : NULL, id);
}

#endif
