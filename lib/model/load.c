#include "model/run.h"

void tdi_load_free(testodelta_run *run)
{
    tdi_histogram_free(&run->whole.samples.latencies);
    for (size_t i = 0; i < run->sections.count; i++)
        tdi_histogram_free(&run->sections.items[i].samples.latencies);
}
