/* A run, as a builder fills it and the later rooms read it. */
#ifndef TDI_RUN_H
#define TDI_RUN_H

#include "base/shared.h"
#include "model/case.h"
#include "model/load.h"

#define TDI_PROPERTY_COUNT (TESTODELTA_PROPERTY_OWN_VERDICT + 1)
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
    TDI_NOTE_KIND_COUNT,
};

/* Every note is shown as a warning; the gate also heeds the last two kinds. */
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

struct testodelta_run {
    struct tdi_shared shared;
    testodelta_run_type type;
    enum tdi_content content;
    const char *properties[TDI_PROPERTY_COUNT];
    bool id_is_integer;
    struct tdi_section whole;
    TDI_ARRAY(struct tdi_section) sections; /* by name, once finished */
    TDI_ARRAY(testodelta_case) cases;
    struct tdi_period period;
    struct tdi_load load;
    TDI_ARRAY(struct tdi_note) notes;
    TDI_ARRAY(struct tdi_source) sources;
    struct tdi_file_identity identity;
    TDI_ARRAY(const testodelta_run *) lenders; /* runs whose strings and places this one uses */
    struct tdi_arena arena;
};

/* NULL when memory runs out. */
testodelta_run *tdi_run_new(testodelta_run_type type);

static inline double tdi_run_metric(const testodelta_run *run, enum tdi_metric_id id)
{
    return tdi_metrics_get(&run->whole.metrics, id);
}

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

#endif
