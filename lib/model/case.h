/* One test of a run. */
#ifndef TDI_CASE_H
#define TDI_CASE_H

#include <testodelta.h>

#include "base/compiler.h"
#include "base/number.h"

#define TDI_NO_DURATION INT64_C(-1)
#define TDI_NS_PER_MS 1000000
#define TDI_STATUS_COUNT (TESTODELTA_CASE_SKIPPED + 1)
/* Between the class and the name in a derived key, and between enclosing suites. */
#define TDI_KEY_SEPARATOR "::"
#define TDI_SUITE_SEPARATOR " > "

/* Where a case was read. Each member continues the path of the one before it, and may be NULL. */
struct tdi_case_origin {
    const char *shard;     /* one of several paths that were read together, or a saved run */
    const char *container; /* an archive that was found there */
    const char *file;
};

/* Where cases ran. Many share one, and any member may be NULL. It is hashed, so has no padding. */
struct tdi_place {
    const char *stage;
    struct tdi_case_origin origin;
    const char *file;  /* the origin as one path; tdi_draft_set_origin sets both */
    const char *suite; /* enclosing suites, project or parameters */
    const char *framework;
    size_t part; /* its index among the parts of the run */
    /* These matter only until the run is finished. */
    const char *folder; /* of the file; its first level is the stage if none was given */
    const char *host;
    const char *format;
    /* Not 0 in a file that only repeats tests: negative for earlier attempts, else later ones. */
    ptrdiff_t attempt;
    const char *attempt_scope; /* the folder whose tests it repeats; NULL for the whole run */
};

enum tdi_case_flag {
    TDI_CASE_FLAKY = 1 << 0,
    TDI_CASE_CUT_SHORT = 1 << 1, /* it shows that its run stopped early */
    /* The others last until the run is finished. */
    TDI_CASE_UNORDERED = 1 << 2, /* it had a file of its own, so its position says nothing */
    TDI_CASE_ATTEMPT = 1 << 3,   /* namesakes of its folder, host and parameters are retries */
    TDI_CASE_LOCATED = 1 << 4,   /* its source line is where it failed, not where it is declared */
};

#define TDI_LASTING_CASE_FLAGS (TDI_CASE_FLAKY | TDI_CASE_CUT_SHORT)

/* What most passing tests lack. Cases may share one. */
struct tdi_rare_fields {
    const char *message; /* of a test that passed on retry: that of its last failure */
    const char *detail;
    const char *tags; /* one on each line */
    const char *source_file;
    size_t source_line;     /* 0 if it is not known */
    const char *parameters; /* of a TDI_CASE_ATTEMPT; they matter only until the run is finished */
};

struct testodelta_case {
    const char *key;
    const char *name; /* the end of the key, if that was derived */
    const char *group;
    const char *full_name;
    struct tdi_rare_fields *rare; /* or NULL; read it through tdi_case_rare */
    const struct tdi_place *place;
    int64_t duration_ns;
    int64_t start; /* also orders retries */
    uint32_t key_hash;
    uint16_t attempts;
    uint8_t status;
    uint8_t flags;
};

/* Never NULL. */
static inline const struct tdi_rare_fields *tdi_case_rare(const testodelta_case *test)
{
    static const struct tdi_rare_fields none;

    return test->rare ? test->rare : &none;
}

static inline const char *tdi_case_message(const testodelta_case *test)
{
    return tdi_case_rare(test)->message;
}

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
    __builtin_prefetch(test->rare);
    __builtin_prefetch(test->place);
}

/* Orders statuses from passed to failed, for when the worst must win. */
int tdi_status_severity(unsigned status);

static inline bool tdi_status_is_worse(unsigned status, unsigned than)
{
    return tdi_status_severity(status) > tdi_status_severity(than);
}

/* TDI_NO_DURATION for a value that is missing, negative or longer than a year. */
int64_t tdi_duration_of_ms(double ms);
double tdi_case_duration_ms(const testodelta_case *test);

/* A readable field of that type. Both accept NULL, and give NULL or TDI_MISSING for it. */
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
