/* The builder's calls for load runs. */
#include "model/builder.h"

testodelta_status testodelta_builder_set_endpoint_metric(testodelta_builder *builder,
                                                         const char *endpoint, const char *name,
                                                         double value, testodelta_error **error)
{
    struct tdi_section *section = tdi_builder_section_of(builder, TESTODELTA_RUN_LOAD, endpoint);

    if (section)
        tdi_builder_state_metric(builder, section, name, value);
    return tdi_builder_conclude(builder, error);
}

testodelta_status testodelta_builder_add_sample(testodelta_builder *builder, const char *endpoint,
                                                double start_ms, double latency_ms, bool success,
                                                testodelta_error **error)
{
    int64_t latency_ns = tdi_duration_of_ms(latency_ms);
    int64_t start = tdi_time_of_ms(start_ms);
    struct tdi_sample sample = {1, !success, latency_ms, start, start + latency_ns / 1000};

    if (tdi_builder_is_open_for(builder, TESTODELTA_RUN_LOAD) &&
        tdi_builder_require(builder, latency_ns != TDI_NO_DURATION,
                            "a sample's latency must be from 0 to a year") &&
        tdi_builder_require(builder, isfinite(start_ms),
                            "a sample's start must be a finite number"))
        tdi_draft_add_sample(builder->draft, tdi_builder_import(builder, endpoint), &sample);
    return tdi_builder_conclude(builder, error);
}
