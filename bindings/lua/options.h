/* From a table of options, or nil, to the library's options. They last as long as the call. */
#ifndef TDL_OPTIONS_H
#define TDL_OPTIONS_H

#include "call.h"

#pragma GCC visibility push(hidden)

const testodelta_options *tdl_options_at(struct tdl_call *call, int index);
/* The options for reading a baseline by itself, with its own labels. */
const testodelta_options *tdl_baseline_options_at(struct tdl_call *call, int index);

#pragma GCC visibility pop

#endif
