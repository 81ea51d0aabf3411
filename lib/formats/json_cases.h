/* What the readers of test results in JSON share: stepping through a report, adding its cases. */
#ifndef TDI_JSON_CASES_H
#define TDI_JSON_CASES_H

#include "formats/failures.h"
#include "formats/json_facts.h"

/* Start from TDI_JSON_CASES. */
struct tdi_json_cases {
    struct tdi_reading *reading;
    struct tdi_json json;
    size_t failures; /* how many failing cases were added */
    /* For texts that a reader has to put together. */
    struct tdi_buffer key;
    struct tdi_buffer group;
    struct tdi_buffer tags;
    struct tdi_buffer source_file;
    struct tdi_buffer message;
    struct tdi_buffer detail;
};

#define TDI_JSON_CASES(of) ((struct tdi_json_cases){.reading = (of), .json.stream = (of)->stream})

enum tdi_json_shape {
    TDI_JSON_ONE_VALUE,
    TDI_JSON_LIST,        /* `read` is called for each element */
    TDI_JSON_NEEDED_LIST, /* the same, and an object without it is malformed */
};

/* What to do with a member. A table of them ends with a NULL name, and needs one list at most. */
struct tdi_json_handler {
    const char *name;
    enum tdi_json_shape shape;
    void (*read)(void *state); /* must enter, take or skip the next value */
};

/* Steps through the next value, which is an object. Members without a handler are passed over. */
void tdi_json_cases_read_object(struct tdi_json_cases *cases,
                                const struct tdi_json_handler *handlers, void *state);
/* The tags in a list, valid until the next call. */
struct tdi_text tdi_json_cases_tags(struct tdi_json_cases *cases, struct tdi_json_value list);
/* Adds a case, and its time to the run's. One without a name or a message gets what can be had. */
void tdi_json_cases_add(struct tdi_json_cases *cases, struct tdi_new_case *test);
/* Adds a broken test for a failure outside the tests. */
void tdi_json_cases_add_error(struct tdi_json_cases *cases, struct tdi_new_case error);
/* The same for a failure of the whole run, which was cut short. */
void tdi_json_cases_add_run_error(struct tdi_json_cases *cases, struct tdi_text message,
                                  struct tdi_text detail);
/* For a report which says that its run failed: notes a hidden failure if no case shows that. */
void tdi_json_cases_expect_failure(struct tdi_json_cases *cases);
/* Checks that the file ends here, and frees everything. */
void tdi_json_cases_close(struct tdi_json_cases *cases);

#endif
