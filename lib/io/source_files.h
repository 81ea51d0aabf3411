/* Some tools name a source file without saying where in the repository it lies. */
#ifndef TDI_SOURCE_FILES_H
#define TDI_SOURCE_FILES_H

#include "model/draft.h"

/*
 * Completes the paths of failing tests whose file is found under the source root: in a Go package's
 * folder, or where build tools keep tests. No file is opened, and no folder is listed.
 */
void tdi_find_source_files(struct tdi_draft *draft, const testodelta_options *options);

#endif
