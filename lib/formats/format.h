/*
 * What a format is to the rest of the library, and what its reader has to work with. To add one,
 * write a file that defines a tdi_format, and give it a row in table.c.
 */
#ifndef TDI_FORMAT_H
#define TDI_FORMAT_H

#include "io/stream.h"
#include "model/draft.h"

/* What is known of a file before it is read. */
struct tdi_probe {
    struct tdi_text name; /* without its folder; empty for memory and standard input */
    bool was_found;       /* in a folder or archive, among files that may not be results */
    struct tdi_text head; /* the first 60 KB or more; it may end within a line */
    bool is_whole;        /* the head is all there is */
    struct tdi_text root; /* XML only */
    struct tdi_text xmlns;
    struct tdi_text outline; /* JSON only; ask tdi_probe_has */
};

/*
 * Whether the file's first JSON value has a member "a", or "a.b" one level down. "[].b" is in an
 * array's first element, and "*.b" in any member.
 */
bool tdi_probe_has(const struct tdi_probe *probe, const char *path);

/* Neither XML nor JSON that starts well: the formats of lines and rows need look at nothing else.
 */
static inline bool tdi_probe_is_plain(const struct tdi_probe *probe)
{
    return probe->root.size == 0 && probe->outline.size <= 1;
}

/* Where a file lies. Any member may be NULL. */
struct tdi_origin {
    const char *file;   /* relative to the path that was read */
    const char *folder; /* the folders in that, without the names of archives */
    const char *stage;  /* as the caller named it */
};

/* The reading of one file. */
struct tdi_reading {
    struct tdi_stream *stream;
    struct tdi_draft *draft;
    const struct tdi_format *format;
    struct tdi_origin origin;
    /*
     * A load tool may write one run several times. Of two files from one tool that agree on their
     * counts, or have the same `run_name`, the one with more `detail` is kept. Samples have the
     * most.
     */
    int detail;
    const char *run_name;
    uint64_t long_name_bytes; /* for format.c */
};

struct tdi_format {
    const char *name;
    const char *description;
    const char *tool; /* shared by the load formats of one tool */
    testodelta_run_type type;
    /* A list of cases is added to a draft that other files share. Anything else gets its own. */
    bool lists_cases;
    /* Must never say yes to another format's file. Earlier rows of the table are asked first. */
    bool (*recognises)(const struct tdi_probe *probe);
    /*
     * Reads the stream to its end, or records a failure in it. A caller may force the format on any
     * file, so what is not in this format must fail, and not pass for an empty run.
     */
    void (*read)(struct tdi_reading *reading);
};

/* NULL past the last, and for an unknown name. */
const struct tdi_format *tdi_format_at(size_t index);
const struct tdi_format *tdi_format_named(const char *name);

/* Helpers for readers */

#define TDI_UNNAMED "(unnamed)"
/* How much of a message to keep for cleaning, which drops colour codes before it caps. */
#define TDI_RAW_MESSAGE_BYTES (4 * (size_t)TDI_MAX_MESSAGE_BYTES)

/* A place in this file, under the name `file`, but for its suite and framework. */
struct tdi_place tdi_reading_base_place(struct tdi_reading *reading, struct tdi_text file);
/* `suite` is whatever tells namesakes in this file apart. `framework` outlives the run, or is NULL.
 */
const struct tdi_place *tdi_reading_place(struct tdi_reading *reading, struct tdi_text suite,
                                          const char *framework);
/* Whether one more case fits beside those that a reader has `waiting`. If not, the stream fails. */
bool tdi_reading_has_room(struct tdi_reading *reading, size_t waiting);
/* tdi_draft_add_case, which also fails the stream past the limit and when memory runs out. */
testodelta_case *tdi_reading_add_case(struct tdi_reading *reading,
                                      const struct tdi_new_case *fields);
/* The one broken test that stands for a run, or a part of it, that was cut short. */
void tdi_reading_add_breakdown(struct tdi_reading *reading, const struct tdi_place *place,
                               struct tdi_text class_name, struct tdi_text name,
                               struct tdi_text message);
/* Adds to the run's wall-clock period something that took `duration_ns`, which may be unknown. */
void tdi_reading_add_time(struct tdi_reading *reading, int64_t start, int64_t duration_ns);
/* Takes the result of an allocation, or !buffer.failed; fails the stream if it is false. */
bool tdi_reading_allocated(struct tdi_reading *reading, bool succeeded);

/* A word that a format uses for a status. A table of them ends with a NULL word. */
struct tdi_status_word {
    const char *word;
    testodelta_case_status status;
};

/* In any letter case. */
testodelta_case_status tdi_status_of_word(const struct tdi_status_word *words, struct tdi_text word,
                                          testodelta_case_status otherwise);
/* The same for the library's own names of statuses; anything else is unknown. */
testodelta_case_status tdi_status_of_name(struct tdi_text name);
/* Seconds as tools write them; TDI_NO_DURATION if it is no duration. */
int64_t tdi_duration_of_seconds(struct tdi_text seconds);
/* A date and a time of day that stand in two attributes; TDI_NO_TIME if they are none. */
int64_t tdi_time_of_parts(struct tdi_text date, struct tdi_text clock);
/* The rank in "p95", "p(99.9)", "p97_5", "p999", "95th", "95%", "med" or "median"; else missing. */
double tdi_rank_of_name(struct tdi_text name);

#endif
