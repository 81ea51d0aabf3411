/* What Cucumber's two formats share, so that either can be the baseline of the other. */
#ifndef TDI_CUCUMBER_H
#define TDI_CUCUMBER_H

#include "formats/format.h"

testodelta_case_status tdi_cucumber_status(struct tdi_text word);
/* The class, group, source file and place of the scenarios of one feature. */
struct tdi_new_case tdi_cucumber_case_in(struct tdi_reading *reading, struct tdi_text path,
                                         struct tdi_text title);

#endif
