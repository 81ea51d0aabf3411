/* Go fails a test whenever one of its subtests fails. */
#ifndef TDI_SUBTESTS_H
#define TDI_SUBTESTS_H

#include "compare/pairing.h"

static inline bool tdi_is_go_test(const testodelta_case *test)
{
    return tdi_string_order(test->place->framework, "go") == 0;
}

/* Whether it is a Go test that shows no failure of its own. */
static inline bool tdi_may_fail_through_subtest(const testodelta_case *test)
{
    return tdi_is_go_test(test) && !tdi_case_message(test);
}

/* The first of the changes, which are sorted by key, that is a subtest of `parent`; or NULL. */
const testodelta_change *tdi_find_subtest(const struct tdi_changes *changes,
                                          const testodelta_case *parent);

#endif
