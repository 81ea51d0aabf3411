/* A history by itself. The subject of both functions is a struct tdi_overview. */
#ifndef TDI_RENDER_HISTORY_H
#define TDI_RENDER_HISTORY_H

#include "history/overview.h"
#include "render/render.h"

void tdi_describe_history(struct tdi_document *document, const void *subject);
void tdi_json_put_history(struct tdi_json_writer *json, const void *subject);

#endif
