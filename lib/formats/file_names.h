/*
 * What a file's name says. Formats are recognised by content; a name only settles what to do with a
 * file in a folder whose content does not.
 */
#ifndef TDI_FILE_NAMES_H
#define TDI_FILE_NAMES_H

#include "base/text.h"

/* A store starts the name of a run with its time, in at least so many digits. */
#define TDI_RECORDED_TIME_DIGITS 16

/* A scale, from the weakest claim to be a result to the strongest. */
enum tdi_name_claim {
    TDI_NAME_NEVER_RESULT = -2, /* an attachment, say: passed over unopened, whatever it holds */
    TDI_NAME_SAYS_SIDE_FILE,    /* passed over, unless a format recognises it without an outline */
    TDI_NAME_SAYS_NOTHING,
    TDI_NAME_SAYS_DATA,    /* *.xml or *.json: an error if it is truncated */
    TDI_NAME_HINTS_RESULT, /* junit.xml: an error if it is damaged in any way */
    TDI_NAME_SAYS_RESULT,  /* TEST-*.xml: an error unless it can be read */
};

/* All zeros for what has no name. */
struct tdi_file_name {
    struct tdi_text text; /* without its folder */
    enum tdi_name_claim claim;
};

struct tdi_file_name tdi_file_name_of(struct tdi_text text);
/* Without the .gz or the like that ends it. */
struct tdi_text tdi_name_uncompressed(struct tdi_text name);

/* Whether a tool gives this name to a report that it merges from others. */
bool tdi_name_says_aggregate(struct tdi_text name);
/* Whether a store gives this name to a run that it records. */
bool tdi_name_says_recorded_run(struct tdi_text name);
/* Whether a folder's name says that it holds a rerun of the tests that failed. */
bool tdi_name_says_rerun(struct tdi_text name);

/* What a file's path says of the attempt at tests that it holds. */
struct tdi_earlier_attempt {
    bool is_earlier;
    bool was_repeated_whole;        /* and not only its failed tests */
    struct tdi_text numbered_name;  /* the name that has its number */
    struct tdi_text results_folder; /* where the last attempt is */
};

struct tdi_earlier_attempt tdi_earlier_attempt_at(struct tdi_text folder, struct tdi_text name);

#endif
