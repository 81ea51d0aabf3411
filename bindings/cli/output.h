/* Writing what a verb has made to where the arguments say. Each says why if it returns false. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "arguments.h"

/* Whether no output would replace an input or another output. */
bool output_is_safe(const struct arguments *arguments);

bool output_report(const struct arguments *arguments, const testodelta_report *report);
bool output_run(const struct arguments *arguments, const testodelta_run *run);
bool output_history(const struct arguments *arguments, const testodelta_history *history);

/* Whether standard output has taken everything. */
bool output_flush(void);

#endif
