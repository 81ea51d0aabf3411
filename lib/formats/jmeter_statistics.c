/* The statistics.json of JMeter's dashboard: an entry for each label, and one for the total. */
#include "formats/figures.h"
#include "formats/table.h"

#define KOREAN_TOTAL "\uCD1D\uACC4"

static const struct tdi_figure figures[] = {
    {"sampleCount", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"errorCount", TDI_TOTAL_ERRORS, TDI_FIGURE_REQUIRE, 0, 0},
    {"throughput", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {"medianResTime", TDI_LATENCY, TDI_FIGURE_ADD, 0, 50},
    {"pct1ResTime", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 90},
    {"pct2ResTime", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 95},
    {"pct3ResTime", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 99},
    {"meanResTime", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {"maxResTime", TDI_MAX_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {0},
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "*.transaction") && tdi_probe_has(probe, "*.sampleCount");
}

/* The labels do not add up to the total, because controllers are among them. */
static void read_value(struct tdi_reading *reading, struct tdi_json *json,
                       struct tdi_json_value root)
{
    struct tdi_draft *draft = reading->draft;
    /* Korean alone translates the word, and then "Total" can only be a label. */
    const char *total =
        tdi_json_is_set(tdi_json_member(json, root, KOREAN_TOTAL)) ? KOREAN_TOTAL : "Total";

    if (!tdi_json_is_set(tdi_json_member(json, root, total)))
        tdi_stream_fail(reading->stream, root.span.data,
                        "JMeter's statistics need the entry \"Total\"");
    for (struct tdi_json_walk walk = tdi_json_members(json, root); tdi_json_walk(json, &walk);)
        tdi_read_figures(reading, json, walk.value, figures,
                         tdi_text_is(walk.value.name, total)
                             ? &draft->run->whole
                             : tdi_draft_section(draft, walk.value.name));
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
