/* A history by itself. */
#ifndef TDI_RENDER_HISTORY_H
#define TDI_RENDER_HISTORY_H

#include "history/overview.h"
#include "render/render.h"

/* The subject of both is a struct tdi_overview. */
void tdi_describe_history(struct tdi_document *document, const void *subject);
void tdi_json_put_history(struct tdi_json_writer *json, const void *subject);

/* A shift or a drift, or null for NULL. `labels` are those of the runs. */
void tdi_json_put_level_change(struct tdi_json_writer *json, const char *name,
                               const struct tdi_level_change *change, const char *const *labels);

#endif
