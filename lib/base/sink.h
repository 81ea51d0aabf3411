/* Buffered output to a write callback. Append to `buffer`, and call tdi_sink_offer now and then. */
#ifndef TDI_SINK_H
#define TDI_SINK_H

#include "base/buffer.h"
#include "base/error.h"

/* Without a callback, everything stays in the buffer. */
struct tdi_sink {
    struct tdi_buffer buffer;
    testodelta_write_fn write;
    void *data;
    bool refused;
};

/* Passes the buffer on if it has grown large. False once writing on is pointless. */
bool tdi_sink_offer(struct tdi_sink *sink);
/* Passes the rest on, and says whether all went well. The buffer is still to be freed. */
bool tdi_sink_finish(struct tdi_sink *sink, struct tdi_failure *failure);

#endif
