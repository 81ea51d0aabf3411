#include "git.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PARENT "parent "

bool commits_add(struct commits *commits, const char *id)
{
    char *copy;

    if (commits->count == sizeof commits->ids / sizeof commits->ids[0])
        return true;
    copy = strndup(id, strcspn(id, "\n"));
    if (copy)
        commits->ids[commits->count++] = copy;
    return copy != NULL;
}

void commits_free(struct commits *commits)
{
    while (commits->count)
        free(commits->ids[--commits->count]);
}

/*
 * A record has the commit's id and those of its parents on one line, then the commit as it is
 * stored. Where a shallow clone ends, the first line has no parents but the commit still names
 * them.
 */
static bool add_record(struct commits *commits, struct commits *beyond_clone, char *record)
{
    char *rest;
    char *line = strtok_r(record, "\n", &rest);
    char *parents = line ? strchr(line, ' ') : NULL;

    if (!line)
        return true;
    if (parents)
        *parents = '\0';
    if (!commits_add(commits, line))
        return false;
    /* The lines of its message are indented. */
    while (!parents && (line = strtok_r(NULL, "\n", &rest)))
        if (strncmp(line, PARENT, strlen(PARENT)) == 0 &&
            !commits_add(beyond_clone, line + strlen(PARENT)))
            return false;
    return true;
}

bool git_list_ancestors(struct commits *commits)
{
    struct commits beyond_clone = {0};
    char command[128];
    char *record = NULL;
    size_t capacity = 0;
    bool has_memory = true;
    FILE *output;

    /* In this order no commit comes before one of its descendants, whatever their dates are. */
    (void)snprintf(
        command, sizeof command,
        "git rev-list --date-order --parents --header --max-count=%d HEAD -- 2>/dev/null",
        MOST_COMMITS);
    output = popen(command, "r"); /* NOLINT(cert-env33-c): the command is a constant. */
    if (!output)
        return true;
    while (has_memory && getdelim(&record, &capacity, '\0', output) > 0)
        has_memory = add_record(commits, &beyond_clone, record);
    pclose(output);
    for (size_t i = 0; has_memory && i < beyond_clone.count; i++)
        has_memory = commits_add(commits, beyond_clone.ids[i]);
    commits_free(&beyond_clone);
    free(record);
    return has_memory;
}
