/*
 * CI runners obey commands in a job's log. GitHub and its likes take a line that starts with "::".
 * GitHub, Azure, TeamCity and Octopus take "##[" or "##word[" anywhere. GitLab, Travis and Jenkins
 * need a control character, and Buildkite the first column; users' text never gets either.
 */
#ifndef TDI_CI_COMMANDS_H
#define TDI_CI_COMMANDS_H

#include "base/buffer.h"

/* What is written in place of the character that would make a command. */
struct tdi_ci_escapes {
    const char *bracket;
    const char *colon; /* the first of the two; NULL leaves such lines alone */
};

/* For plain text, which has no escapes, so that the change shows. */
#define TDI_CI_PLAIN_ESCAPES ((struct tdi_ci_escapes){" [", "\\:"})

/* The bracket of the first "##word[" in `text`, or NULL. */
const char *tdi_find_ci_bracket(struct tdi_text text);
/* Appends whole lines so that none of them is or holds a command. */
void tdi_append_without_ci_commands(struct tdi_buffer *out, struct tdi_text lines,
                                    struct tdi_ci_escapes escapes);

#endif
