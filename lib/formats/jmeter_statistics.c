/* The statistics.json of JMeter's dashboard: an entry for each label, and one for the total. */
#include "formats/figures.h"
#include "formats/table.h"

static const struct tdi_figure figures[] = {
    {"sampleCount", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"errorCount", TDI_TOTAL_ERRORS, TDI_FIGURE_REQUIRE, 0, 0},
    {"throughput", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {"medianResTime", TDI_LATENCY, TDI_FIGURE_ADD, 0, 50},
    {"pct1ResTime", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 90},
    {"pct2ResTime", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 95},
    {"pct3ResTime", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 99},
    {0},
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "*.transaction") && tdi_probe_has(probe, "*.sampleCount");
}

/* The labels do not add up to the total, because controllers are among them. Korean translates it.
 */
static void read_value(struct tdi_reading *reading, struct tdi_json *json,
                       struct tdi_json_value root)
{
    struct tdi_draft *draft = reading->draft;
    bool has_total = false;

    for (struct tdi_json_walk walk = tdi_json_members(json, root); tdi_json_walk(json, &walk);) {
        bool is_total = tdi_text_is_word(walk.value.name, "Total") ||
                        tdi_text_is(walk.value.name, "\uCD1D\uACC4");

        tdi_read_figures(reading, json, walk.value, figures,
                         is_total ? &draft->run->whole : tdi_draft_section(draft, walk.value.name));
        has_total |= is_total;
    }
    if (!has_total)
        tdi_stream_fail(reading->stream, root.span.data,
                        "JMeter's statistics need the entry \"Total\"");
}

static void read_statistics(struct tdi_reading *reading)
{
    tdi_read_summary_file(reading, read_value);
}

const struct tdi_format tdi_format_jmeter_statistics = {
    .name = "jmeter-statistics",
    .description = "JMeter dashboard statistics.json",
    .tool = "JMeter",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises,
    .read = read_statistics,
};
