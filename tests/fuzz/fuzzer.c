/* libFuzzer's entry points. The environment's FUZZ_TARGET picks the target. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const struct fuzz_target *chosen_target(void)
{
    const char *name = getenv("FUZZ_TARGET");

    for (const struct fuzz_target *target = fuzz_targets; name && target->name; target++)
        if (strcmp(target->name, name) == 0)
            return target;
    (void)fputs("FUZZ_TARGET must name a target in targets.c\n", stderr);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const struct fuzz_target *target;

    if (!target)
        target = chosen_target();
    target->run((const char *)bytes, size);
    return 0;
}
