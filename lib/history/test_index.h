/* The tests that the runs of a history had, each with a number that lasts from run to run. */
#ifndef TDI_TEST_INDEX_H
#define TDI_TEST_INDEX_H

#include "base/names.h"
#include "model/keys.h"
#include "model/run.h"

/* A test as the first run that had it called it. Any text but the key may be NULL. */
struct tdi_indexed_test {
    uint64_t identity;
    const char *key;
    const char *name;
    const char *group;
    const char *stage;
};

/* All zeros is an empty index. */
struct tdi_test_index {
    TDI_ARRAY(struct tdi_indexed_test) list;
    struct tdi_table table;
    struct tdi_names shared_texts;
    struct tdi_arena arena;
};

void tdi_test_index_free(struct tdi_test_index *index);
/* What each case is known by from run to run. The caller frees it; NULL when memory runs out. */
uint64_t *tdi_identify_cases(const testodelta_run *run);
/* The number of a test, or TDI_NO_CASE. It is found fastest if it is `guess`. */
uint32_t tdi_test_index_find(const struct tdi_test_index *index, uint64_t identity, uint32_t guess);
/* The same, but a new test is added. TDI_NO_CASE when memory runs out. */
uint32_t tdi_test_index_add(struct tdi_test_index *index, uint64_t identity, uint32_t guess,
                            const testodelta_case *test);

#endif
