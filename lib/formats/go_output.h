/* What a Go test or package printed. It stays JSON text, since most of it is never needed. */
#ifndef TDI_GO_OUTPUT_H
#define TDI_GO_OUTPUT_H

#include "model/draft.h"
#include "syntax/json.h"

/* All zeros is an empty one. */
struct tdi_go_output {
    struct tdi_buffer text; /* a quote, then the last lines; after a panic, its first lines */
    size_t message_start;   /* the message is the last two blocks of lines */
    size_t last_block;
    size_t later_half; /* what comes before it is dropped next */
    bool has_lost_start;
    bool has_panic;
};

/* `line` is as it stands between its quotes. Both return false when memory runs out. */
bool tdi_go_output_add(struct tdi_go_output *output, struct tdi_text line);
/* Sets the message and the detail, which last until the reader's next step, and empties it. */
bool tdi_go_output_take(struct tdi_go_output *output, struct tdi_json *json,
                        struct tdi_draft *draft, struct tdi_new_case *test);

/*
 * Half of all events only carry a line such as "=== RUN" or "--- PASS". If the stream is at one, in
 * exactly the layout that go test writes, this consumes it. Anything else is left to the JSON
 * reader.
 */
bool tdi_go_skip_status_event(struct tdi_stream *stream);

#endif
