/* What the readers of test formats share in describing a failure. */
#ifndef TDI_FAILURES_H
#define TDI_FAILURES_H

#include "formats/format.h"

/*
 * A path, or a list of tags, that a file states once and that many tests then take. What goes
 * beyond this is left out, or a small file could take much time and memory.
 */
#define TDI_MAX_REPEATED_BYTES 1000

/* The name of a case that stands for a failure of the run as a whole. */
#define TDI_WHOLE_RUN "(test run)"

/* A line's number as a tool wrote it; 0 if it is none. */
uint64_t tdi_line_number(struct tdi_text digits);
/* Leaves the file of "file:line" or "file:line:column", and returns the line; 0 if there is none.
 */
uint64_t tdi_cut_line_number(struct tdi_text *location);

/*
 * The last three parts of a script's path. They tell it from others of its name, and are mostly the
 * same in every checkout.
 */
struct tdi_text tdi_end_of_path(struct tdi_text path);

/* The part of a test's output that says why it failed: from the first error on, else its last line.
 */
struct tdi_text tdi_message_in_output(struct tdi_text output);

/*
 * Adds one of a test's errors to its message, unless that ends with it. All of them make up the
 * cause, so that an old failure cannot hide a further one.
 */
void tdi_append_error(struct tdi_buffer *message, struct tdi_text error);
/* The message of a test that is a whole program. It is built in `message`, and may be empty. */
struct tdi_text tdi_message_of_program(struct tdi_buffer *message, struct tdi_text output,
                                       bool died_of_signal);
/* The message, source and tags of a case, for a reader that describes it again. */
struct tdi_new_case tdi_description_of(const testodelta_case *test);
/* Appends each tag of a list such as "slow,gas". */
void tdi_tags_append_list(struct tdi_buffer *tags, struct tdi_text list, char separator);

/*
 * GoogleTest writes the tests that it never started, as after a failed SetUpTestSuite, as skips at
 * time 0 in the local zone. That may be all that tells of the failure, so they are unknown.
 */
void tdi_mark_if_never_started(struct tdi_new_case *test, struct tdi_text result,
                               struct tdi_text timestamp);

/*
 * Some tools write a failing test in place of tests that they could not load or start. This knows
 * them by their names and messages, and marks them as cut short.
 */
void tdi_mark_if_cut_short(struct tdi_new_case *test);

/* Adds the one broken test that stands for a run, or a part of it, that was cut short. */
void tdi_reading_add_cut_short(struct tdi_reading *reading, struct tdi_new_case test);

#endif
