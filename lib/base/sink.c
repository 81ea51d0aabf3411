#include "base/sink.h"

enum {
    CHUNK_SIZE = 64 * 1024
};

static bool pass_on(struct tdi_sink *sink, size_t at_least)
{
    if (sink->write && sink->buffer.size >= at_least) {
        if (!sink->refused && !sink->buffer.failed)
            sink->refused = !sink->write(sink->data, sink->buffer.data, sink->buffer.size);
        sink->buffer.size = 0;
    }
    return !sink->refused && !sink->buffer.failed;
}

bool tdi_sink_offer(struct tdi_sink *sink)
{
    return pass_on(sink, CHUNK_SIZE);
}

bool tdi_sink_finish(struct tdi_sink *sink, struct tdi_failure *failure)
{
    if (pass_on(sink, 1))
        return true;
    if (sink->buffer.failed)
        return tdi_fail_memory(failure);
    return tdi_fail(failure, TESTODELTA_ERR_IO, "the write callback refused the output");
}
