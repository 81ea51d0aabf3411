/* The names near the top of a JSON document, for telling formats apart. */
#ifndef TDI_JSON_OUTLINE_H
#define TDI_JSON_OUTLINE_H

#include "base/buffer.h"
#include "syntax/json_scan.h"

/*
 * Appends "\na" for each member a of the value at `at` and "\na.b" for each member b of those, then
 * "\n". An array stands for its first element, under the name "[]". Returns the end of the value,
 * or NULL with a fault; the outline then holds what came before that.
 */
const char *tdi_json_outline(const char *at, size_t max_depth, struct tdi_buffer *outline,
                             struct tdi_json_fault *fault);

#endif
