/* A case that is gathered over several XML events, whose strings do not last. */
#ifndef TDI_OPEN_CASE_H
#define TDI_OPEN_CASE_H

#include "formats/format.h"
#include "syntax/xml.h"

/* All zeros is a closed one. */
struct tdi_open_case {
    size_t depth; /* of its element; 0 when closed */
    struct tdi_new_case fields;
    struct tdi_buffer class_name;
    struct tdi_buffer name;
    struct tdi_buffer source_file;
    struct tdi_buffer tags;
    struct tdi_buffer message; /* of the failure, or of the last failed attempt of a flaky test */
    struct tdi_buffer trace;
    struct tdi_buffer output;
};

void tdi_open_case_start(struct tdi_open_case *test, size_t depth, struct tdi_text class_name,
                         struct tdi_text name);
/* Where the test is declared. Either may be absent. */
void tdi_open_case_set_source(struct tdi_open_case *test, struct tdi_text file,
                              struct tdi_text line);
/* For a start handler. These append the element's text if the test fails, and else skip it. */
void tdi_open_case_capture_trace(struct tdi_open_case *test, struct tdi_xml *xml);
void tdi_open_case_capture_output(struct tdi_open_case *test, struct tdi_xml *xml);
/* Adds it to the run. A message or detail that is set in `fields` outranks the buffers. */
void tdi_open_case_finish(struct tdi_open_case *test, struct tdi_reading *reading);
void tdi_open_case_free(struct tdi_open_case *test);

#endif
