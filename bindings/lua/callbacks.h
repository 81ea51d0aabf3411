/* Lua functions as the library's callbacks. Their data is the tdl_call. */
#ifndef TDL_CALLBACKS_H
#define TDL_CALLBACKS_H

#include "call.h"

#pragma GCC visibility push(hidden)

/* Calls the function at call->progress. */
bool tdl_report_progress(void *data, uint64_t files_read, uint64_t bytes_read);

/* Takes a function, or an object with a read method, and returns the callback that drains it. */
testodelta_read_fn tdl_reader_at(struct tdl_call *call, int index);

/* Takes a function, or an object with a write method, and returns the callback that feeds it. */
testodelta_write_fn tdl_writer_at(struct tdl_call *call, int index);

#pragma GCC visibility pop

#endif
