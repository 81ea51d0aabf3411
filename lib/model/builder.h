/* What the builder's calls for test runs and for load runs share. */
#ifndef TDI_BUILDER_H
#define TDI_BUILDER_H

#include "model/fields.h"

struct testodelta_builder {
    struct tdi_draft *draft; /* NULL once finished */
    struct tdi_failure first_failure;
    /* The last case stays open, because a later call may change its key. */
    bool has_open_case;
    struct tdi_new_case open_case;
    struct tdi_buffer texts[TDI_FIELD_COUNT]; /* of the open case */
};

/* Ends every call: once anything has failed, that failure is the answer. */
testodelta_status tdi_builder_conclude(testodelta_builder *builder, testodelta_error **error);

/* Ends the building, and hands over the draft. NULL if the builder has failed. */
struct tdi_draft *tdi_builder_take_draft(testodelta_builder *builder);

/* These two fail the builder if they return false. */
bool tdi_builder_require(testodelta_builder *builder, bool condition, const char *complaint);
bool tdi_builder_is_open_for(testodelta_builder *builder, testodelta_run_type type);

/* A caller's string as valid text, which lasts until the next call. For load runs only. */
struct tdi_text tdi_builder_import(testodelta_builder *builder, const char *value);

/* The stage or endpoint of that name; NULL if the builder has failed. */
struct tdi_section *tdi_builder_section_of(testodelta_builder *builder, testodelta_run_type type,
                                           const char *name);

/* Whether it is exactly `count` strings, each ending in NUL. */
bool tdi_column_holds_texts(struct tdi_text column, size_t count);

void tdi_builder_state_metric(testodelta_builder *builder, struct tdi_section *section,
                              const char *name, double value);

#endif
