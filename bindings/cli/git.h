/* Asking git which commit is under test, and what came before it. */
#ifndef GIT_H
#define GIT_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MOST_COMMITS = 250,
    ROOM_FOR_COMMITS = 4 * MOST_COMMITS
};

/* Ids, nearest first. All zeros is none. */
struct commits {
    char *ids[ROOM_FOR_COMMITS];
    size_t count;
};

/* Appends a copy, if there is room. False when memory runs out. */
bool commits_add(struct commits *commits, const char *id);
void commits_free(struct commits *commits);

/*
 * Appends the commit that is checked out and its ancestors; nothing without git or outside a
 * repository. False when memory runs out.
 */
bool git_list_ancestors(struct commits *commits);

#endif
