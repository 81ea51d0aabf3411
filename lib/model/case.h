/* One test of a run. */
#ifndef TDI_CASE_H
#define TDI_CASE_H

#include <testodelta.h>

#include "base/compiler.h"
#include "base/number.h"

#define TDI_NO_DURATION INT64_C(-1)
#define TDI_STATUS_COUNT (TESTODELTA_CASE_SKIPPED + 1)
/* Between the class and the name in a derived key, and between enclosing suites. */
#define TDI_KEY_SEPARATOR "::"
#define TDI_SUITE_SEPARATOR " > "

/* Where cases ran. Many share one, and any member may be NULL. */
struct tdi_place {
    const char *stage;
    const char *file;  /* relative to the path that was read */
    const char *suite; /* enclosing suites, project or parameters */
    const char *framework;
    /* These matter only until the run is finished. */
    const char *folder; /* of the file; its first level is the stage if none was given */
    const char *host;
    const char *format;
};

enum tdi_case_flag {
    TDI_CASE_FLAKY = 1 << 0,
    /* The next two last until the run is finished. */
    TDI_CASE_UNORDERED = 1 << 1, /* it had a file of its own, so its position says nothing */
    TDI_CASE_ATTEMPT = 1 << 2,   /* namesakes from its folder and host are its retries */
};

struct testodelta_case {
    const char *key;
    const char *name; /* the end of the key, if that was derived */
    const char *group;
    const char *full_name;
    const char *message;
    const struct tdi_place *place;
    int64_t duration_ns;
    int64_t start; /* also orders retries */
    uint32_t key_hash;
    uint16_t attempts;
    uint8_t status;
    uint8_t flags;
};

static inline bool tdi_is_failing(unsigned status)
{
    return status == TESTODELTA_CASE_FAILED || status == TESTODELTA_CASE_BROKEN;
}

static inline bool tdi_same_key(const testodelta_case *a, const testodelta_case *b)
{
    return a->key_hash == b->key_hash && strcmp(a->key, b->key) == 0;
}

/* A case spans two cache lines. Accepts NULL. */
static TDI_HOT void tdi_case_prefetch(const testodelta_case *test)
{
    if (test) {
        __builtin_prefetch(&test->key);
        __builtin_prefetch(&test->flags);
    }
}

static TDI_HOT void tdi_case_prefetch_texts(const testodelta_case *test)
{
    enum {
        CACHE_LINE = 64
    };

    __builtin_prefetch(test->key);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the key's end. */
    __builtin_prefetch((const void *)((uintptr_t)test->key + CACHE_LINE));
    __builtin_prefetch(test->name);
    __builtin_prefetch(test->group);
    __builtin_prefetch(test->message);
    __builtin_prefetch(test->place);
}

/* Orders statuses from passed to failed, for when the worst must win. */
int tdi_status_severity(unsigned status);
/* TDI_NO_DURATION for a value that is missing, negative or longer than a year. */
int64_t tdi_duration_of_ms(double ms);
double tdi_case_duration_ms(const testodelta_case *test);

/* A field by its enum. Both accept NULL, and give NULL or TDI_MISSING for it. */
const char *tdi_case_text(const testodelta_case *test, testodelta_field field);
double tdi_case_number(const testodelta_case *test, testodelta_field field);

/* What a column function was asked for. */
struct tdi_column {
    testodelta_field field;
    size_t offset;
    size_t count;
    const void *values;
    bool is_text;
};

/* Checks a request against the `rows` there are. Only changes have TESTODELTA_FIELD_KIND. */
testodelta_status tdi_column_check(struct tdi_column column, size_t rows, bool of_changes,
                                   testodelta_error **error);

#endif
