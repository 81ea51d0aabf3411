/* The renderers. Each appends to the sink's buffer, and makes that fail if memory runs out. */
#ifndef TDI_RENDERERS_H
#define TDI_RENDERERS_H

#include "base/sink.h"
#include "model/options.h"

typedef void tdi_report_renderer(const testodelta_report *report, const testodelta_options *options,
                                 struct tdi_sink *sink);
typedef void tdi_run_renderer(const testodelta_run *run, const testodelta_options *options,
                              struct tdi_sink *sink);

tdi_report_renderer tdi_render_report_text;
tdi_report_renderer tdi_render_report_json;
tdi_report_renderer tdi_render_report_markdown;
tdi_report_renderer tdi_render_report_html;
tdi_report_renderer tdi_render_report_junit;

tdi_run_renderer tdi_render_run_text;
tdi_run_renderer tdi_render_run_json;

#endif
