/* The line charts of load runs. Those of a baseline and a current run lie over each other. */
#include "render/describe.h"

enum {
    MOST_TIME_STEPS = 5
};

/* The runs that are drawn, the baseline first. */
struct sides {
    const testodelta_run *runs[TDI_MAX_CURVES];
    size_t count;
};

static struct tdi_curve curve_of(struct sides sides, size_t side, const double *x, const double *y,
                                 size_t count)
{
    bool is_baseline = side + 1 < sides.count;
    const char *label = is_baseline ? "baseline" : "current";

    return (struct tdi_curve){sides.count > 1 ? label : NULL, x, y, count, is_baseline};
}

static double *new_numbers(struct tdi_document *document, size_t count)
{
    return tdi_arena_new(&document->arena, count, sizeof(double));
}

/* Each further nine is one step to the right, so that the tail has room. */
static double x_of_rank(double rank)
{
    return -log10(1 - rank / 100);
}

static bool have_rank(struct sides sides, double rank)
{
    for (size_t side = 0; side < sides.count; side++)
        if (!tdi_present(tdi_run_latency_at(sides.runs[side], rank)))
            return false;
    return true;
}

static void add_percentiles(struct tdi_document *document, struct sides sides)
{
    static const double ranks[] = {1,  10, 25, 40, 50, 60,   66,   75,   80,   85,  90,
                                   93, 95, 97, 98, 99, 99.3, 99.5, 99.7, 99.8, 99.9};
    static const double labelled_ranks[] = {50, 75, 90, 95, 99, 99.9};
    struct points {
        double x[TDI_COUNT(ranks)];
        double y[TDI_MAX_CURVES][TDI_COUNT(ranks)];
        const char *labels[TDI_COUNT(ranks)];
        struct tdi_tick ticks[TDI_COUNT(labelled_ranks)];
    } *points = tdi_arena_new(&document->arena, 1, sizeof *points);
    struct tdi_chart chart = {.unit = "ms"};
    size_t count = 0;

    for (size_t i = 0; points && i < TDI_COUNT(ranks); i++) {
        if (!have_rank(sides, ranks[i]))
            continue;
        points->x[count] = x_of_rank(ranks[i]);
        points->labels[count] = tdi_linef(document, "p%g", ranks[i]);
        for (size_t side = 0; side < sides.count; side++)
            points->y[side][count] = tdi_run_latency_at(sides.runs[side], ranks[i]);
        for (size_t j = 0; j < TDI_COUNT(labelled_ranks); j++)
            if (labelled_ranks[j] == ranks[i])
                points->ticks[chart.tick_count++] =
                    (struct tdi_tick){points->x[count], points->labels[count]};
        count++;
    }
    if (count < 2)
        return;
    for (size_t side = 0; side < sides.count; side++)
        chart.curves[side] = curve_of(sides, side, points->x, points->y[side], count);
    chart.ticks = points->ticks;
    chart.point_labels = points->labels;
    tdi_add_chart(document, tdi_add_chart_block(document, "Latency by percentile"), chart);
}

/* A last slice that holds only a few stragglers would look like a spike. */
static double latency_at(const struct tdi_load *load, size_t slice, double rank)
{
    const testodelta_metrics *metrics = &load->slices[slice];

    if (slice > 0 && slice + 1 == load->slice_count &&
        tdi_metrics_get(metrics, TDI_TOTAL_REQUESTS) <
            tdi_metrics_get(metrics - 1, TDI_TOTAL_REQUESTS) / 2)
        return TDI_MISSING;
    return tdi_metrics_get_latency(metrics, rank);
}

static double median_at(const struct tdi_load *load, size_t slice)
{
    return latency_at(load, slice, 50);
}

static double p95_at(const struct tdi_load *load, size_t slice)
{
    return latency_at(load, slice, 95);
}

/* A run covers only part of its first and last slice, which would look like a fall. */
static double rate_at(const struct tdi_load *load, size_t slice)
{
    if (slice == 0 || slice + 1 == load->slice_count)
        return TDI_MISSING;
    return tdi_metrics_get(&load->slices[slice], TDI_AVG_RPS);
}

static double error_rate_at(const struct tdi_load *load, size_t slice)
{
    return tdi_error_rate(&load->slices[slice]);
}

static const struct course {
    const char *title;
    const char *unit;
    double (*value_at)(const struct tdi_load *load, size_t slice);
} courses[] = {{"Median latency", "ms", median_at},
               {"p95 latency", "ms", p95_at},
               {"Request rate", "rps", rate_at},
               {"Error rate", "pct", error_rate_at}};

/* A step that is round on a clock. */
static double time_step(double least)
{
    static const double steps[] = {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800};

    for (size_t i = 0; i < TDI_COUNT(steps); i++)
        if (steps[i] >= least)
            return steps[i];
    return 3600 * tdi_round_step(fmax(least / 3600, 1));
}

static double last_second(const testodelta_run *run)
{
    return (double)(run->load.slice_count - 1) * run->load.slice_seconds;
}

/* As on a stopwatch: "0:30", "1:15:00". */
static const char *time_label(struct tdi_document *document, double seconds)
{
    double minutes = floor(seconds / 60);

    if (minutes < 60)
        return tdi_linef(document, "%.0f:%02.0f", minutes, fmod(seconds, 60));
    return tdi_linef(document, "%.0f:%02.0f:%02.0f", floor(minutes / 60), fmod(minutes, 60),
                     fmod(seconds, 60));
}

/* What all charts over time have in common: the x axis, and the current run's bad moment. */
static struct tdi_chart time_axis(struct tdi_document *document, struct sides sides)
{
    const struct tdi_load *first = &sides.runs[0]->load;
    const struct tdi_load *current = &sides.runs[sides.count - 1]->load;
    double end = fmax(last_second(sides.runs[0]), last_second(sides.runs[sides.count - 1]));
    double step = time_step(end / MOST_TIME_STEPS);
    size_t count = TDI_MAX(first->slice_count, current->slice_count);
    struct tdi_tick *ticks = tdi_arena_new(&document->arena, MOST_TIME_STEPS + 2, sizeof *ticks);
    const char **labels = tdi_arena_new(&document->arena, count, sizeof *labels);
    struct tdi_chart chart = {.ticks = ticks};

    if (!ticks || !labels)
        return chart;
    for (size_t i = 0; i <= MOST_TIME_STEPS && (double)i * step <= end; i++)
        ticks[chart.tick_count++] =
            (struct tdi_tick){(double)i * step, time_label(document, (double)i * step)};
    if (current->bad_moment.count) {
        ticks[chart.tick_count] = (struct tdi_tick){
            (double)current->bad_moment.first * current->slice_seconds, "bad moment"};
        chart.events = &ticks[chart.tick_count];
        chart.event_count = 1;
    }
    if (first->slice_seconds != current->slice_seconds)
        return chart;
    for (size_t i = 0; i < count; i++)
        labels[i] = time_label(document, (double)i * current->slice_seconds);
    chart.point_labels = labels;
    return chart;
}

static void add_course(struct tdi_document *document, struct tdi_block *block, struct sides sides,
                       struct tdi_chart chart, const struct course *course)
{
    bool has_values = false;

    chart.title = course->title;
    chart.unit = course->unit;
    for (size_t side = 0; side < sides.count; side++) {
        const struct tdi_load *load = &sides.runs[side]->load;
        double *x = new_numbers(document, load->slice_count);
        double *y = new_numbers(document, load->slice_count);

        for (size_t i = 0; x && y && i < load->slice_count; i++) {
            x[i] = (double)i * load->slice_seconds;
            y[i] = course->value_at(load, i);
            has_values |= tdi_present(y[i]);
        }
        chart.curves[side] = curve_of(sides, side, x, y, load->slice_count);
    }
    if (has_values)
        tdi_add_chart(document, block, chart);
}

static void add_courses(struct tdi_document *document, struct sides sides)
{
    struct tdi_block *block = tdi_add_chart_block(document, "Over time");
    struct tdi_chart axis = time_axis(document, sides);

    for (size_t i = 0; i < TDI_COUNT(courses); i++)
        add_course(document, block, sides, axis, &courses[i]);
}

void tdi_describe_load_charts(struct tdi_document *document, const testodelta_run *baseline,
                              const testodelta_run *current)
{
    struct sides both = {{baseline, current}, 2};
    struct sides alone = {{current}, 1};

    if (current->load.slice_count > 1)
        add_courses(document, baseline && baseline->load.slice_count ? both : alone);
    add_percentiles(document, baseline ? both : alone);
}
