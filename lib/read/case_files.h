/* The cases of a run that has just been read, grouped by the file that they came from. */
#ifndef TDI_CASE_FILES_H
#define TDI_CASE_FILES_H

#include "formats/format.h"

/* Where each case has a file of its own, their folder stands for the file. */
struct tdi_case_file {
    const struct tdi_format *format;
    testodelta_case *cases;
    size_t count; /* never 0 */
};

struct tdi_case_files {
    TDI_ARRAY(struct tdi_case_file) list;
};

/* False when memory runs out. Free the list's items either way. */
bool tdi_case_files_list(struct tdi_case_files *files, testodelta_run *run);

#endif
