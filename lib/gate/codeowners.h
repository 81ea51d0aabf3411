/* A CODEOWNERS file, matched by GitHub's rules. */
#ifndef TDI_CODEOWNERS_H
#define TDI_CODEOWNERS_H

#include "base/arena.h"
#include "base/error.h"
#include "base/patterns.h"

/* Those that one line names: at least one. */
struct tdi_owners {
    const char **names;
    size_t count;
    const char *all; /* with spaces between them */
};

/* Start from {.arena = arena}. The owners stay in the arena, which fails if memory runs out. */
struct tdi_codeowners {
    struct tdi_arena *arena;
    TDI_ARRAY(struct tdi_owner_rule) rules;
    struct tdi_patterns candidates; /* for each rule, a pattern that matches at least its paths */
};

/* Free it either way. */
void tdi_codeowners_read(struct tdi_codeowners *codeowners, const char *path,
                         struct tdi_failure *failure);
/* The owners of a path in the repository, or NULL. */
const struct tdi_owners *tdi_codeowners_find(struct tdi_codeowners *codeowners, const char *path);
void tdi_codeowners_free(struct tdi_codeowners *codeowners);

#endif
