/* One testcase element of JUnit XML. `signs` are those of its suite; see junit_retries.h. */
#ifndef TDI_JUNIT_CASE_H
#define TDI_JUNIT_CASE_H

#include "formats/open_case.h"

struct tdi_junit_case {
    struct tdi_open_case open;
    bool has_outcome_child;
    bool may_fail;          /* a skip has said that its failure is expected */
    bool has_empty_message; /* the failure's attribute says nothing of the cause */
};

void tdi_junit_start_case(struct tdi_junit_case *test, const struct tdi_xml_element *element,
                          unsigned signs);
/* An error on a suite is read as a broken test of the suite's name. */
void tdi_junit_start_suite_error(struct tdi_junit_case *test, struct tdi_xml *xml,
                                 const struct tdi_xml_element *element, const char *suite_name);
/* For each element within the case. It may add to `signs`. */
void tdi_junit_start_in_case(struct tdi_junit_case *test, struct tdi_reading *reading,
                             struct tdi_xml *xml, const struct tdi_xml_element *element,
                             unsigned *signs);
/* Settles the message and the detail of a failing case, before it is finished. */
void tdi_junit_describe_failure(struct tdi_junit_case *test, unsigned signs,
                                const char *suite_name);

#endif
