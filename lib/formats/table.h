/* The formats. Each is defined in the file of its name. */
#ifndef TDI_FORMAT_TABLE_H
#define TDI_FORMAT_TABLE_H

#include "formats/format.h"

extern const struct tdi_format tdi_format_saved;

/* Tests */
extern const struct tdi_format tdi_format_allure;
extern const struct tdi_format tdi_format_junit;

/* Summaries in the library's own names */
extern const struct tdi_format tdi_format_load_summary;
extern const struct tdi_format tdi_format_test_summary;

#endif
