/* The renderers. Each appends to the sink's buffer, and makes that fail if memory runs out. */
#ifndef TDI_RENDERERS_H
#define TDI_RENDERERS_H

#include "base/sink.h"
#include "model/options.h"

void tdi_render_report_json(const testodelta_report *report, const testodelta_options *options,
                            struct tdi_sink *sink);

void tdi_render_run_json(const testodelta_run *run, const testodelta_options *options,
                         struct tdi_sink *sink);

#endif
