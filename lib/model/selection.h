/* The options ONLY and EXCLUDE, which select a slice of a run. */
#ifndef TDI_SELECTION_H
#define TDI_SELECTION_H

#include "base/buffer.h"
#include "base/patterns.h"
#include "model/options.h"

struct tdi_selector {
    const char *text; /* as it was given, but for secrets */
    bool excludes;
    bool matched;
};

/* What was selected from a run. All zeros is nothing. */
struct tdi_selection {
    TDI_ARRAY(struct tdi_selector) selectors; /* ONLY before EXCLUDE and by text, once finished */
    size_t left_out;                          /* tests or endpoints */
    size_t failing_left_out;
};

/* The first selector of ONLY that matched nothing, or NULL. */
const char *tdi_selection_unmatched(const struct tdi_selection *selection);

static inline bool tdi_options_select(const testodelta_options *options)
{
    return options->lists[TESTODELTA_OPTION_ONLY].list.count ||
           options->lists[TESTODELTA_OPTION_EXCLUDE].list.count;
}

/* What a selector looks at. It says so before a colon, as in "tag:smoke". */
enum tdi_selector_kind {
    TDI_SELECT_KEY,
    TDI_SELECT_STAGE,
    TDI_SELECT_TAG,
    TDI_SELECT_ENDPOINT,
    TDI_SELECT_SCENARIO,
    TDI_SELECTOR_KIND_COUNT,
};

/* A test or a request, by what it has of each kind. Tags are one on each line. */
struct tdi_selectable {
    const char *texts[TDI_SELECTOR_KIND_COUNT];
};

/* The selectors of some options, at work on one draft. */
struct tdi_selecting {
    struct tdi_draft *draft;
    bool has_only;
    struct {
        struct tdi_patterns patterns;
        TDI_ARRAY(size_t) selectors; /* for each pattern, its index in the run's selection */
    } kinds[TDI_SELECTOR_KIND_COUNT];
    struct tdi_buffer tag;
};

/* Adds the selectors to the run's selection. When memory runs out, the draft fails. */
void tdi_selection_begin(struct tdi_selecting *selecting, struct tdi_draft *draft,
                         const testodelta_options *options);
/* Whether to keep it. This marks the selectors that match; the caller counts what it leaves out. */
bool tdi_selection_keeps(struct tdi_selecting *selecting, const struct tdi_selectable *item);
void tdi_selection_end(struct tdi_selecting *selecting);

/* Leaves out the cases that the options do not select. */
void tdi_draft_select_cases(struct tdi_draft *draft, const testodelta_options *options);
/* Sorts the selectors, and lists once those that several merged runs had. */
void tdi_selection_complete(struct tdi_selection *selection);

#endif
