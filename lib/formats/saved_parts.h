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
    struct tdi_place base;
    /* What the rows of cases share, until a row of its own changes it. */
    struct tdi_place place;
    struct tdi_new_case shared;
};

void tdi_saved_reject_member(struct tdi_saved_reader *saved, struct tdi_json_value member);

/* An integer from 0 to `most`; `otherwise` for nothing. */
int64_t tdi_saved_read_integer(struct tdi_saved_reader *saved, struct tdi_json_value value,
                               int64_t most, int64_t otherwise);
int64_t tdi_saved_read_time(struct tdi_saved_reader *saved, struct tdi_json_value value);

/* The position of the word among `choices`, which end with NULL. */
unsigned tdi_saved_read_choice(struct tdi_saved_reader *saved, struct tdi_json_value value,
                               const char *const *choices);

void tdi_saved_write_time(struct tdi_json_writer *json, const char *name, int64_t time);

/* A member of a load run, or of one of its endpoints, that test runs do not have. */
void tdi_saved_read_load_member(struct tdi_saved_reader *saved, struct tdi_json_value member,
                                struct tdi_section *section);
void tdi_saved_write_load_run(struct tdi_json_writer *json, const testodelta_run *run);
void tdi_saved_write_load_section(struct tdi_json_writer *json, const testodelta_run *run,
                                  const struct tdi_section *section);

#endif
