/* What the files that read and write saved runs share. */
#ifndef TDI_SAVED_PARTS_H
#define TDI_SAVED_PARTS_H

#include "formats/format.h"
#include "syntax/json.h"
#include "syntax/json_writer.h"

struct tdi_saved_reader {
    struct tdi_reading *reading;
    struct tdi_draft *draft;
    struct tdi_json json;
    uint64_t version;
    struct tdi_place base; /* where the saved run lies */
    size_t highest_part;   /* that a row of cases named */
};

void tdi_saved_reject_member(struct tdi_saved_reader *saved, struct tdi_json_value member);

/* Takes the next object, which may have only these members. */
void tdi_saved_take_members(struct tdi_saved_reader *saved, const struct tdi_text *names,
                            size_t count, struct tdi_json_value *values);

/* An integer from 0 to `most`; `otherwise` for nothing. */
int64_t tdi_saved_read_integer(struct tdi_saved_reader *saved, struct tdi_json_value value,
                               int64_t most, int64_t otherwise);
int64_t tdi_saved_read_time(struct tdi_saved_reader *saved, struct tdi_json_value value);

/* The position of the word among `choices`, which end with NULL. */
unsigned tdi_saved_read_choice(struct tdi_saved_reader *saved, struct tdi_json_value value,
                               const char *const *choices);

/* False unless an array starts here. */
bool tdi_saved_enter_array(struct tdi_saved_reader *saved);
/* The path of the saved run among the other files, and then `name`. */
const char *tdi_saved_shard(struct tdi_saved_reader *saved, struct tdi_text name);

/* The rows of a list of cases. The reader adds them to the draft's cases. */
void tdi_saved_read_cases(struct tdi_saved_reader *saved);
void tdi_saved_write_cases(struct tdi_json_writer *json, const char *name,
                           const testodelta_run *run, const struct tdi_cases *cases);

void tdi_saved_write_time(struct tdi_json_writer *json, const char *name, int64_t time);

/* Only the stated ones. */
void tdi_saved_write_metrics(struct tdi_json_writer *json, const testodelta_metrics *metrics);

/* A member of a load run, or of one of its endpoints, that test runs do not have. */
void tdi_saved_read_load_member(struct tdi_saved_reader *saved, struct tdi_json_value member,
                                struct tdi_section *section);
void tdi_saved_write_load_run(struct tdi_json_writer *json, const testodelta_run *run);

typedef void (*tdi_saved_element_fn)(struct tdi_saved_reader *saved);

/* What reads an element of the array of that name, if only load runs have one; else NULL. */
tdi_saved_element_fn tdi_saved_load_list(struct tdi_text name);

#endif
