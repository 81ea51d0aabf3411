#include "git.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PARENT "parent "

struct family {
    struct commits commits;
    bool is_listed[ROOM_FOR_COMMITS];
    struct commits parents;
    size_t child_of[ROOM_FOR_COMMITS]; /* for each of the parents */
};

bool commits_add(struct commits *commits, const char *id)
{
    char *copy;

    if (commits->count == ROOM_FOR_COMMITS)
        return true;
    copy = strdup(id);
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
 * A record has the commit's id on one line, then the commit as it is stored. That names its parents
 * even where a shallow clone lacks them. The lines of its message are indented.
 */
static bool add_record(struct family *family, char *record)
{
    char *rest;
    char *line = strtok_r(record, "\n", &rest);
    size_t child = family->commits.count;

    if (!line)
        return true;
    if (!commits_add(&family->commits, line))
        return false;
    while ((line = strtok_r(NULL, "\n", &rest)) && family->parents.count < ROOM_FOR_COMMITS) {
        if (strncmp(line, PARENT, strlen(PARENT)) != 0)
            continue;
        family->child_of[family->parents.count] = child;
        if (!commits_add(&family->parents, line + strlen(PARENT)))
            return false;
    }
    return true;
}

static bool read_family(struct family *family)
{
    char command[128];
    char *record = NULL;
    size_t capacity = 0;
    bool has_memory = true;
    FILE *output;

    (void)snprintf(command, sizeof command,
                   "git rev-list --header --max-count=%d HEAD -- 2>/dev/null", MOST_COMMITS);
    output = popen(command, "r"); /* NOLINT(cert-env33-c): the command is a constant. */
    if (!output)
        return true;
    while (has_memory && getdelim(&record, &capacity, '\0', output) > 0)
        has_memory = add_record(family, record);
    pclose(output);
    free(record);
    return has_memory;
}

static bool has_waiting_child(const struct family *family, size_t commit)
{
    for (size_t i = 0; i < family->parents.count; i++)
        if (!family->is_listed[family->child_of[i]] &&
            strcmp(family->parents.ids[i], family->commits.ids[commit]) == 0)
            return true;
    return false;
}

/*
 * git lists by date, so with equal or skewed dates an old commit can precede a newer one. Its own
 * --date-order would mend that, but walks the whole history first.
 */
static bool list_children_first(struct family *family, struct commits *commits)
{
    for (size_t i = 0; i < family->commits.count;) {
        if (family->is_listed[i] || has_waiting_child(family, i)) {
            i++;
            continue;
        }
        if (!commits_add(commits, family->commits.ids[i]))
            return false;
        family->is_listed[i] = true;
        i = 0;
    }
    return true;
}

bool git_list_ancestors(struct commits *commits)
{
    struct family family = {0};
    bool has_memory = read_family(&family) && list_children_first(&family, commits);

    /* Most are repeats, which do no harm. The others lie beyond the end of a shallow clone. */
    for (size_t i = 0; has_memory && i < family.parents.count; i++)
        has_memory = commits_add(commits, family.parents.ids[i]);
    commits_free(&family.commits);
    commits_free(&family.parents);
    return has_memory;
}
