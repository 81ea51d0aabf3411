/* Gatling's global_stats.json, and stats.json, which has the same for each request in a tree. */
#include "formats/figures.h"
#include "formats/table.h"

/* Each level scans its part of the tree again. */
enum {
    DEEPEST_GROUP = 16
};

static const struct tdi_figure figures[] = {
    {"numberOfRequests/total", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"numberOfRequests/ko", TDI_TOTAL_ERRORS, TDI_FIGURE_REQUIRE, 0, 0},
    {"meanNumberOfRequestsPerSecond/total", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {"percentiles1/total", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 50},
    {"percentiles2/total", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 75},
    {"percentiles3/total", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 95},
    {"percentiles4/total", TDI_LATENCY, TDI_FIGURE_RANKED, 0, 99},
    {"meanResponseTime/total", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {"maxResponseTime/total", TDI_MAX_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {0},
};

enum {
    TYPE,
    NAME,
    PATH,
    STATS,
    CONTENTS,
    MEMBER_COUNT
};

static const struct tdi_text member_names[MEMBER_COUNT] = {
    TDI_LITERAL("type"),  TDI_LITERAL("name"),     TDI_LITERAL("path"),
    TDI_LITERAL("stats"), TDI_LITERAL("contents"),
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "numberOfRequests.total") ||
           tdi_probe_has(probe, "stats.numberOfRequests");
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_GROUP bounds it. */
static void read_contents(struct tdi_reading *reading, struct tdi_json *json,
                          struct tdi_json_value contents, size_t depth)
{
    for (struct tdi_json_walk walk = tdi_json_members(json, contents);
         depth < DEEPEST_GROUP && tdi_json_walk(json, &walk);) {
        struct tdi_json_value members[MEMBER_COUNT];
        struct tdi_text path;

        tdi_json_pick(json, walk.value, member_names, MEMBER_COUNT, members);
        path = tdi_json_string(json, members[PATH]);
        if (tdi_text_is(members[TYPE].span, "REQUEST"))
            tdi_read_figures(
                reading, json, members[STATS], figures,
                tdi_draft_section(reading->draft,
                                  path.size ? path : tdi_json_string(json, members[NAME])));
        else
            read_contents(reading, json, members[CONTENTS], depth + 1);
    }
}

static void read_value(struct tdi_reading *reading, struct tdi_json *json,
                       struct tdi_json_value root)
{
    struct tdi_json_value members[MEMBER_COUNT];

    tdi_json_pick(json, root, member_names, MEMBER_COUNT, members);
    reading->detail = tdi_json_is_set(members[STATS]) ? TDI_DETAIL_USUAL : TDI_DETAIL_BRIEF;
    tdi_read_figures(reading, json, tdi_json_is_set(members[STATS]) ? members[STATS] : root,
                     figures, &reading->draft->run->whole);
    read_contents(reading, json, members[CONTENTS], 0);
}

static void read_stats(struct tdi_reading *reading)
{
    tdi_read_summary_file(reading, read_value);
}

const struct tdi_format tdi_format_gatling = {
    .name = "gatling",
    .description = "Gatling stats.json or global_stats.json",
    .tool = "Gatling",
    .assertions_file = "assertions.xml",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises,
    .read = read_stats,
};
