/*
 * A run in the making, which readers and the public builder fill. All text given to it is valid
 * UTF-8. Running out of memory is remembered: ask tdi_draft_is_sound, not each call.
 */
#ifndef TDI_DRAFT_H
#define TDI_DRAFT_H

#include "base/error.h"
#include "base/names.h"
#include "model/load_draft.h"
#include "model/options.h"
#include "model/run.h"

#define TDI_MAX_MESSAGE_BYTES 1000

struct tdi_draft {
    testodelta_run *run;
    struct tdi_names strings;
    struct tdi_names section_names; /* numbered as run->sections */
    TDI_ARRAY(struct tdi_place *) places;
    struct tdi_table place_table;
    struct tdi_buffer scratch;
    unsigned disputed_properties; /* a bit for each on which merged runs disagreed */
    bool has_unordered_cases;
};

/* What a reader knows of a case. Start from TDI_NEW_CASE. */
struct tdi_new_case {
    /* The key is the first of these three that is not blank, else class_name::name. */
    struct tdi_text id;
    struct tdi_text full_name;
    struct tdi_text last_resort_id;
    struct tdi_text class_name;
    struct tdi_text name;
    struct tdi_text group;   /* if empty, the class name */
    struct tdi_text message; /* cleaned and capped on the way in */
    const struct tdi_place *place;
    testodelta_case_status status;
    int64_t duration_ns;
    int64_t start;
    uint64_t attempts;
    unsigned flags;
};

#define TDI_NEW_CASE ((struct tdi_new_case){.duration_ns = TDI_NO_DURATION, .attempts = 1})

/* Both accept NULL; the first gives it when memory runs out. */
struct tdi_draft *tdi_draft_new(testodelta_run_type type);
void tdi_draft_free(struct tdi_draft *draft);

static inline bool tdi_draft_is_sound(const struct tdi_draft *draft)
{
    return !draft->run->arena.failed && !draft->scratch.failed;
}

/* Takes the result of an allocation, and returns it. */
static inline bool tdi_draft_allocated(struct tdi_draft *draft, bool succeeded)
{
    draft->run->arena.failed |= !succeeded;
    return succeeded;
}

/* The run's one copy of `text`; NULL if it is empty. */
const char *tdi_draft_share(struct tdi_draft *draft, struct tdi_text text);
/* The same for text that may not be UTF-8, such as a path. */
const char *tdi_draft_import_text(struct tdi_draft *draft, struct tdi_text text);

static inline const char *tdi_draft_import(struct tdi_draft *draft, const char *string)
{
    return string ? tdi_draft_import_text(draft, tdi_text_of(string)) : NULL;
}

/* The run's one copy of a place whose strings it holds already. Never NULL. */
const struct tdi_place *tdi_draft_place(struct tdi_draft *draft, struct tdi_place place);
/* A failure message without colour codes or surrounding space, and capped. */
const char *tdi_draft_message(struct tdi_draft *draft, struct tdi_text message);

/* The new case, valid until the next is added; NULL when memory runs out. */
testodelta_case *tdi_draft_add_case(struct tdi_draft *draft, const struct tdi_new_case *fields);
/* Blank text removes the property. */
void tdi_draft_set_property(struct tdi_draft *draft, testodelta_property property,
                            struct tdi_text value);
/* The same for a caller's string. A load run's id that is written as an integer is one. */
void tdi_draft_import_property(struct tdi_draft *draft, testodelta_property property,
                               const char *value);
void tdi_draft_note(struct tdi_draft *draft, enum tdi_note_kind kind, const char *format, ...)
    TDI_PRINTF(3, 4);
/* `format` is a name that outlives the run. */
void tdi_draft_count_source(struct tdi_draft *draft, const char *format, size_t file_count);

/*
 * The stage or endpoint of that name, valid until the next is added. NULL when memory runs out,
 * and for an empty name. Past TDI_MAX_ENDPOINTS, new endpoints share TDI_OTHER_ENDPOINTS.
 */
struct tdi_section *tdi_draft_section(struct tdi_draft *draft, struct tdi_text name);
/* States a metric of `section`, which may be NULL. Returns why that is refused, or NULL. */
const char *tdi_draft_state(struct tdi_draft *draft, struct tdi_section *section,
                            struct tdi_metric metric);
const char *tdi_draft_state_named(struct tdi_draft *draft, struct tdi_section *section,
                                  const char *name, double value);

#endif
