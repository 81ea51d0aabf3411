#include <glob.h>
#include <stdio.h>

#include "support/support.h"
#include "targets.h"

/* Every target gets every file, so that one input guards all the ways in. */
static void replay(const char *pattern)
{
    glob_t found;

    ck_assert_int_eq(glob(data_path(pattern), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        const char *bytes = read_file(found.gl_pathv[i], &size);

        (void)fprintf(stderr, "%s\n", found.gl_pathv[i]);
        for (const struct fuzz_target *target = fuzz_targets; target->name; target++)
            target->run(bytes, size);
    }
    globfree(&found);
}

START_TEST(the_seeds_keep_every_promise)
{
    replay("../fuzz/seeds/*/*");
    replay("sample/*/*/*");
}
END_TEST

START_TEST(what_the_fuzzers_found_stays_fixed)
{
    replay("../fuzz/findings/*");
}
END_TEST

SUITE("replay", the_seeds_keep_every_promise, what_the_fuzzers_found_stays_fixed)
