/*
 * Allure records a failed tear-down in a container file, and only some adapters also fail the test.
 * Files are read in any order, so failed tear-downs and failed results both leave a marker among
 * the cases. The markers are matched and removed once all files have been read.
 */
#ifndef TDI_ALLURE_FIXTURES_H
#define TDI_ALLURE_FIXTURES_H

#include "formats/format.h"

void tdi_allure_mark_failed_result(struct tdi_reading *reading, struct tdi_text uuid);
/* `only_child` is the uuid of the one result that the fixture served, if there is just one. */
void tdi_allure_mark_failed_teardown(struct tdi_reading *reading, struct tdi_text name,
                                     struct tdi_text message, struct tdi_text only_child);
/* Notes a hidden failure for each failed tear-down that no failing result accounts for. */
void tdi_allure_match_teardowns(struct tdi_draft *draft);

#endif
