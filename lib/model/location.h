/* Where in the source a test is, or failed. */
#ifndef TDI_LOCATION_H
#define TDI_LOCATION_H

#include "model/draft.h"

/* Anything longer is no path. */
#define TDI_MAX_SOURCE_FILE_BYTES 1024

struct tdi_location {
    struct tdi_text file;
    size_t line;             /* or 0 */
    struct tdi_text package; /* the JVM gives this in place of the folder */
};

/*
 * Looks through a trace for the innermost frame in the test's own file, else for the innermost one
 * that is not a framework's or a dependency's. If `location` has a file, that is the test's own and
 * no other will do. Returns whether it found a frame, which then replaces `location`.
 */
bool tdi_locate_failure(struct tdi_text trace, const testodelta_case *test,
                        struct tdi_location *location);

/* The run's copy of the location's path, with forward slashes. The file may be a file: URL. */
const char *tdi_draft_source_file(struct tdi_draft *draft, struct tdi_location location);

#endif
