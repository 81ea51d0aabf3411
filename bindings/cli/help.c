#include "help.h"

#include <stdio.h>

enum {
    FLAG_WIDTH = 30
};

void help_print_overview(void)
{
    puts("Usage: testodelta VERB [OPTION]... [PATH]...\n"
         "Tells what changed between a baseline run and the current one, and whether it\n"
         "may ship.\n");
    for (enum verb verb = 0; verb < VERB_COUNT; verb++)
        printf("  %-9s %s\n", verbs[verb].name, verbs[verb].summary);
    puts("\nFor example:\n"
         "    testodelta run --store .testodelta results -- make test\n"
         "    testodelta diff baseline.json results\n\n"
         "testodelta VERB --help lists the options. To learn more: man testodelta-tutorial");
}

static void print_flag(const struct flag *flag)
{
    int width = printf("  ");

    if (flag->letter)
        width += printf("-%c, ", flag->letter);
    width += printf("--%s %s", flag->name, flag->value ? flag->value : "");
    printf("%*s%s\n", FLAG_WIDTH - width, "", flag->help);
}

void help_print_verb(enum verb verb)
{
    const struct verb_description *description = &verbs[verb];
    const char *heading = NULL;

    printf("Usage: testodelta %s [OPTION]... %s\nUse it to %s.\n%s", description->name,
           description->operands, description->summary, description->remark);
    for (size_t i = 0; i < flag_count; i++) {
        if (flags[i].action == ACTION_HEADING)
            heading = flags[i].help;
        if (!flag_suits(&flags[i], verb))
            continue;
        if (heading)
            printf("\n%s:\n", heading);
        heading = NULL;
        print_flag(&flags[i]);
    }
}
