/* What --help prints. The shells' completions read it, so each flag and verb starts its line. */
#ifndef HELP_H
#define HELP_H

#include "flags.h"

void help_print_overview(void);
void help_print_verb(enum verb verb);

#endif
