#include "formats/k6.h"

enum tdi_k6_metric tdi_k6_metric_named(struct tdi_text name)
{
    static const struct {
        struct tdi_text name;
        enum tdi_k6_metric metric;
    } builtin[] = {
        {TDI_LITERAL("checks"), TDI_K6_CHECKS},
        {TDI_LITERAL("data_sent"), TDI_K6_UNUSED},
        {TDI_LITERAL("data_received"), TDI_K6_UNUSED},
        {TDI_LITERAL("iterations"), TDI_K6_UNUSED},
        {TDI_LITERAL("vus"), TDI_K6_UNUSED},
        {TDI_LITERAL("vus_max"), TDI_K6_UNUSED},
        {TDI_LITERAL("dropped_iterations"), TDI_K6_DROPPED},
        {TDI_LITERAL("ws_connecting"), TDI_K6_TIMING},
        {TDI_LITERAL("ws_ping"), TDI_K6_TIMING},
    };

    if (tdi_text_is(name, "http_reqs"))
        return TDI_K6_REQUESTS;
    if (tdi_text_is(name, "http_req_duration"))
        return TDI_K6_LATENCY;
    if (tdi_text_is(name, "http_req_failed"))
        return TDI_K6_FAILED;
    if (name.size == 0 || tdi_text_starts(name, "http_req_"))
        return TDI_K6_UNUSED;
    for (size_t i = 0; i < TDI_COUNT(builtin); i++)
        if (tdi_text_equals(name, builtin[i].name))
            return builtin[i].metric;
    if (tdi_text_ends_any_case(name, "_duration"))
        return TDI_K6_TIMING;
    if (tdi_text_is(name, "ws_sessions") || tdi_text_starts(name, "ws_msgs_") ||
        tdi_text_starts(name, "grpc_streams") || tdi_text_starts(name, "browser_data_"))
        return TDI_K6_UNUSED;
    return TDI_K6_OTHER;
}

struct tdi_text tdi_k6_check_name(struct tdi_draft *draft, struct tdi_text group,
                                  struct tdi_text check)
{
    if (!tdi_text_starts(group, "::"))
        return check;
    tdi_buffer_set(&draft->scratch, tdi_text_after(group, strlen("::")));
    tdi_buffer_append_string(&draft->scratch, "::");
    tdi_buffer_append_text(&draft->scratch, check);
    return tdi_buffer_text(&draft->scratch);
}
