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
    const char *path;     /* as in messages; a file in an archive cannot be opened by it */
    bool was_found;       /* in a folder or archive, among files that may not be results */
    struct tdi_text head; /* the first 60 KB or more, and a NUL; it may end within a line */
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
    /* As in tdi_case_origin. */
    const char *shard;
    const char *container;
    const char *file;
    const char *folder; /* the folders below the path that was read, through any archives */
    const char *stage;  /* as the caller named it */
};

/*
 * How much a file tells of its run, as a scale. Where a tool writes one run several times, the file
 * with the most detail counts.
 */
enum tdi_detail {
    TDI_DETAIL_SIDE_FILE = -2, /* no load run by itself: it adds to the file that it lies beside */
    TDI_DETAIL_BRIEF = -1,
    TDI_DETAIL_USUAL = 0,
    TDI_DETAIL_FULL = 1,
    TDI_DETAIL_SAMPLES = 2, /* no format states it: any file of samples has it */
};

/* The reading of one file. */
struct tdi_reading {
    struct tdi_stream *stream;
    struct tdi_draft *draft;
    const struct tdi_format *format;
    struct tdi_origin origin;
    enum tdi_detail detail; /* the format's, which a reader may correct for this file */
    const char *run_name;   /* what the files of one load run have in common, if they show it */
    bool wants_only_labels; /* the reader may stop once it has the id and the like */
    bool holds_no_results;  /* a reader found that out after all, so the file is passed over */
    /* For format.c. */
    uint64_t long_name_bytes;
    uint64_t counted_bytes;
};

struct tdi_format {
    const char *name;
    const char *description;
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

    /* The rest is optional. */

    /*
     * Asked of JSON whose name says that it is a result or a side file, before there is an outline.
     * It spares files that come by the thousand a second scan.
     */
    bool (*recognises_without_outline)(const struct tdi_probe *probe);
    /*
     * Asked first, of raw bytes with a NUL among the first few. If it says yes, the reader gets a
     * stream that `is_binary`.
     */
    bool (*recognises_binary)(struct tdi_text head);
    /*
     * For cases that are spread over several files. It is called once, when all files of a run have
     * been read. The cases of this format are those whose place has its `name` as the format.
     */
    void (*join_files)(struct tdi_draft *draft);

    /*
     * For samples on lines, of which any range can be read by itself and added to the others. Gives
     * the lines of `head` that each range needs in front, which `header` has as empty at first.
     */
    bool (*can_be_split)(struct tdi_text head, struct tdi_text *header);

    /* How its files relate to others in the same folder. */
    enum tdi_detail detail;
    const char *tool; /* only load files of one tool can be copies of each other */
    /* Beside its files, one whose name ends like this is damaged unless it is recognised. */
    const char *file_ending;
    /* A test report of this name beside it holds the outcomes of the load run's assertions. */
    const char *assertions_file;
    bool copies_have_other_keys; /* so they are told by how their tests' names end */
    bool copies_fail_its_skips;  /* a copy may show a failure where this format has a skip */
    bool is_saved_run;           /* it is never a copy, since it might be an old baseline */
};

/* NULL past the last, and for an unknown name. */
const struct tdi_format *tdi_format_at(size_t index);
const struct tdi_format *tdi_format_named(const char *name);

static inline size_t tdi_used_bytes(const struct tdi_draft *draft)
{
    return tdi_draft_size(draft) - draft->run->arena.room;
}

/* Counts what the draft has grown by since `counted_bytes` against the input; see tdi_bytes_keep.
 */
bool tdi_reading_count_memory(struct tdi_reading *reading);

/* Helpers for readers */

#define TDI_UNNAMED "(unnamed)"

/* A place without a suite or framework. `file` is the origin's file, or the start of that. */
struct tdi_place tdi_reading_base_place(struct tdi_reading *reading, struct tdi_text file);
/* `suite` is whatever tells namesakes in this file apart. `framework` outlives the run, or is NULL.
 */
const struct tdi_place *tdi_reading_place(struct tdi_reading *reading, struct tdi_text suite,
                                          const char *framework);
/* Prepares the draft for as many cases as a file of this size may have. */
void tdi_reading_expect_cases(struct tdi_reading *reading);
/* Whether one more case fits beside those that a reader has `waiting`. If not, the stream fails. */
bool tdi_reading_has_room(struct tdi_reading *reading, size_t waiting);
/* tdi_draft_add_case, which also fails the stream past the limit and when memory runs out. */
testodelta_case *tdi_reading_add_case(struct tdi_reading *reading,
                                      const struct tdi_new_case *fields);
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
