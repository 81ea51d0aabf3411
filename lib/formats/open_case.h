/* A case that is gathered over several XML events, whose strings do not last. */
#ifndef TDI_OPEN_CASE_H
#define TDI_OPEN_CASE_H

#include "formats/format.h"

/* All zeros is a closed one. */
struct tdi_open_case {
    size_t depth; /* of its element; 0 when closed */
    struct tdi_new_case fields;
    struct tdi_buffer class_name;
    struct tdi_buffer name;
    struct tdi_buffer message;
};

void tdi_open_case_start(struct tdi_open_case *test, size_t depth, struct tdi_text class_name,
                         struct tdi_text name);
/* Adds it to the run with `fields` and the three buffers; with the message only if it fails. */
void tdi_open_case_finish(struct tdi_open_case *test, struct tdi_reading *reading);
void tdi_open_case_free(struct tdi_open_case *test);

#endif
