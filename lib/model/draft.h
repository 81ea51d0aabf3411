/*
 * A run in the making, which readers and the public builder fill. All text given to it is valid
 * UTF-8. Running out of memory is remembered: ask tdi_draft_is_sound, not each call.
 */
#ifndef TDI_DRAFT_H
#define TDI_DRAFT_H

#include "base/error.h"
#include "base/names.h"
#include "base/secrets.h"
#include "model/load_draft.h"
#include "model/options.h"
#include "model/run.h"

#define TDI_MAX_MESSAGE_BYTES 1000
/* Between the errors of one message. It is shaped like a colour code, so only a line break stays.
 */
#define TDI_ERROR_SEPARATOR "\n\x1B[30z"
#define TDI_MAX_TAGS_BYTES 1000
#define TDI_MAX_DETAIL_BYTES 4000
/* Once the details of a run add up to this, its later cases have none. */
#define TDI_MAX_DETAIL_BYTES_OF_RUN ((size_t)4 << 20)
/* How much of an error or a trace is worth handing over. Cause and location are found before a cut.
 */
#define TDI_RAW_TEXT_BYTES ((size_t)64 << 10)
#define TDI_LAST_SOURCE_LINE INT32_MAX

struct tdi_draft {
    testodelta_run *run;
    struct tdi_names strings;
    struct tdi_names section_names; /* numbered as run->sections */
    TDI_ARRAY(struct tdi_place *) places;
    struct tdi_table place_table;
    struct tdi_buffer scratch;
    struct tdi_buffer masked;        /* a second scratch, for text that is made from the first */
    TDI_ARRAY(const char *) secrets; /* the caller's */
    /* The next case often has the same. */
    struct tdi_text latest_group;
    struct tdi_rare_fields *latest_rare_fields;
    uint64_t hash_seed;
    size_t detail_bytes;
    unsigned disputed_properties; /* a bit for each on which merged runs disagreed */
    bool has_unordered_cases;
    bool has_absolute_source_files;
    bool has_results_without_status; /* a saved or finished run that was added had some */
};

/* What a reader knows of a case. Start from TDI_NEW_CASE. */
struct tdi_new_case {
    /* The key is the first of these three that is not blank, else class_name::name. */
    struct tdi_text id;
    struct tdi_text full_name;
    struct tdi_text last_resort_id;
    struct tdi_text class_name;
    struct tdi_text name;
    struct tdi_text group; /* if empty, the class name */
    /* Both are cleaned, masked and capped on the way in. Only a failing test keeps a detail. */
    struct tdi_text message;
    struct tdi_text detail;
    /* Where the test is declared. Without TDI_CASE_LOCATED, a trace may tell where it failed. */
    struct tdi_text source_file;
    uint64_t source_line;
    struct tdi_text tags; /* see tdi_tags_append */
    struct tdi_text parameters;
    const struct tdi_place *place;
    testodelta_case_status status;
    int64_t duration_ns;
    int64_t start;
    uint64_t attempts;
    unsigned flags;
};

/* An object and no literal, because compilers copy this much faster than they clear it. */
extern const struct tdi_new_case tdi_blank_case;
#define TDI_NEW_CASE tdi_blank_case

/* Adds a tag to those of a case. A blank one is ignored. */
void tdi_tags_append(struct tdi_buffer *tags, struct tdi_text tag);

/* What a reader of cases can change in a draft, as it was at one moment. */
struct tdi_draft_mark {
    size_t case_count;
    size_t note_count;
    size_t detail_bytes;
    enum tdi_content content;
    struct tdi_period period;
};

/* Both accept NULL; the first gives it when memory runs out. */
struct tdi_draft *tdi_draft_new(testodelta_run_type type);
void tdi_draft_free(struct tdi_draft *draft);

struct tdi_draft_mark tdi_draft_mark(const struct tdi_draft *draft);
/* Forgets the cases, notes and times that were added since the mark. */
void tdi_draft_rollback(struct tdi_draft *draft, const struct tdi_draft_mark *mark);

static inline bool tdi_draft_is_sound(const struct tdi_draft *draft)
{
    return !draft->run->arena.failed && !draft->scratch.failed && !draft->masked.failed;
}

/* Roughly how many bytes its strings, cases, places and sections take. */
static inline size_t tdi_draft_size(const struct tdi_draft *draft)
{
    const testodelta_run *run = draft->run;
    size_t index_entries = draft->strings.list.count + draft->places.count;

    return run->arena.total_size + (run->cases.count + run->lost.count) * sizeof(testodelta_case) +
           run->sections.count * sizeof(struct tdi_section) +
           index_entries * (sizeof(struct tdi_text) + 2 * sizeof(struct tdi_table_slot));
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

/* Gives the place an origin, whose strings it imports, and the path that they add up to. */
void tdi_draft_set_origin(struct tdi_draft *draft, struct tdi_place *place,
                          struct tdi_case_origin origin);
/* The run's one copy of a place whose strings it holds already. Never NULL. */
const struct tdi_place *tdi_draft_place(struct tdi_draft *draft, struct tdi_place place);
/* A copy, which the case before may share; NULL if all the fields are missing. */
struct tdi_rare_fields *tdi_draft_rare_fields(struct tdi_draft *draft,
                                              struct tdi_rare_fields fields);
/* A failure message without colour codes, secrets or surrounding space, and capped. */
const char *tdi_draft_message(struct tdi_draft *draft, struct tdi_text message);

/* The code of a message's cause, as in tdi_cause_code. */
uint32_t tdi_draft_cause_code(struct tdi_draft *draft, struct tdi_text message, const char *name);

/* The new case, valid until the next is added; NULL when memory runs out. */
testodelta_case *tdi_draft_add_case(struct tdi_draft *draft, const struct tdi_new_case *fields);
/* Replaces the message, detail, location and tags of a case whose status is final. */
void tdi_draft_describe_case(struct tdi_draft *draft, testodelta_case *test,
                             const struct tdi_new_case *fields);
/* Holds the details of drafts that were merged to the limit of one run. */
void tdi_draft_cap_details(struct tdi_draft *draft);
/* The text without its secrets, valid until the next call. */
struct tdi_text tdi_draft_mask(struct tdi_draft *draft, struct tdi_text text);
/* The same for a name or a path. If it changes, it stays valid as long as the run. */
static TDI_HOT struct tdi_text tdi_draft_mask_name(struct tdi_draft *draft, struct tdi_text name)
{
    struct tdi_text masked = name.size ? tdi_mask_secrets_in_name(&draft->masked, name) : name;

    return masked.data == name.data ? name : tdi_text_of(tdi_draft_share(draft, masked));
}

/* Blank text removes the property. */
void tdi_draft_set_property(struct tdi_draft *draft, testodelta_property property,
                            struct tdi_text value);
void tdi_draft_note(struct tdi_draft *draft, enum tdi_note_kind kind, const char *format, ...)
    TDI_PRINTF(3, 4);
/* `format` is a name that outlives the run. */
void tdi_draft_count_source(struct tdi_draft *draft, const char *format, size_t file_count);

/*
 * The stage or endpoint of that name, valid until the next is added. NULL when memory runs out,
 * and for an empty name.
 */
struct tdi_section *tdi_draft_section(struct tdi_draft *draft, struct tdi_text name);
/* States a metric of `section`, which may be NULL. Returns why that is refused, or NULL. */
const char *tdi_draft_state(struct tdi_draft *draft, struct tdi_section *section,
                            struct tdi_metric metric);
const char *tdi_draft_state_named(struct tdi_draft *draft, struct tdi_section *section,
                                  const char *name, double value);

#endif
