/* What the files that read JSON need of each other. */
#ifndef TDI_JSON_INTERNAL_H
#define TDI_JSON_INTERNAL_H

#include "syntax/json.h"

static inline size_t tdi_json_depth_left(const struct tdi_json *json)
{
    return (size_t)json->stream->options->numbers[TESTODELTA_OPTION_MAX_DEPTH] - json->depth;
}

/* Scans the object that starts at `at`, and notes the wanted members on the way. */
const char *tdi_json_scan_members(struct tdi_json *json, const char *at,
                                  const struct tdi_json_wanted *wanted,
                                  struct tdi_json_fault *fault);
void tdi_json_close_decoder(struct tdi_json *json);

#endif
