/*
 * Line charts as SVG. Every position is a percentage, so a chart stretches to any width while its
 * labels keep their size. Only the curves, whose paths cannot take percentages, have a view box.
 */
#include "render/html_parts.h"
#include "render/markup.h"

enum {
    MOST_Y_STEPS = 5,
    PCT_FOR_AN_EVENT = 40, /* the room that its label needs on a phone */
    MOST_DOTS = 16         /* a curve of more points is only a line */
};

struct plot {
    struct tdi_buffer *out;
    const struct tdi_chart *chart;
    struct tdi_scale x;
    struct tdi_scale y;
    double y_step;
    const struct tdi_curve *longest;
};

static double x_at(const struct tdi_curve *curve, size_t index)
{
    return curve->x ? curve->x[index] : (double)index;
}

static double pct_from_left(const struct plot *plot, double x)
{
    return 100 * tdi_position_between(plot->x.low, plot->x.high, x);
}

static double pct_from_top(const struct plot *plot, double y)
{
    return 100 - 100 * tdi_position_between(plot->y.low, plot->y.high, y);
}

static void measure(struct plot *plot)
{
    plot->x = (struct tdi_scale){TDI_MISSING, TDI_MISSING};
    for (size_t c = 0; c < TDI_MAX_CURVES; c++) {
        const struct tdi_curve *curve = &plot->chart->curves[c];

        if (curve->count > plot->longest->count)
            plot->longest = curve;
        for (size_t i = 0; i < curve->count; i++) {
            tdi_scale_include(&plot->x, x_at(curve, i));
            tdi_scale_include(&plot->y, curve->y[i]);
        }
    }
    if (plot->y.low == plot->y.high)
        plot->y.high = 1;
    plot->y_step = tdi_round_step((plot->y.high - plot->y.low) / MOST_Y_STEPS);
    plot->y.low = floor(plot->y.low / plot->y_step) * plot->y_step;
    plot->y.high = ceil(plot->y.high / plot->y_step) * plot->y_step;
}

static void put_y_axis(const struct plot *plot)
{
    /* Rounding both ends outwards can add a step. */
    for (int i = 0; i <= MOST_Y_STEPS + 1; i++) {
        double y = plot->y.low + i * plot->y_step;
        double top = pct_from_top(plot, y);

        if (!(y < plot->y.high + plot->y_step / 2))
            return;
        tdi_buffer_printf(plot->out,
                          "<line x2=\"100%%\" y1=\"%.1f%%\" y2=\"%.1f%%\"/>"
                          "<text class=\"y\" x=\"-8\" y=\"%.1f%%\">%s</text>",
                          top, top, top, tdi_quantity(y, y == 0 ? NULL : plot->chart->unit).text);
    }
}

static void put_vertical(const struct plot *plot, const char *class, double left)
{
    tdi_buffer_printf(plot->out, "<line class=\"%s\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>",
                      class, left, left);
}

/* A label within `margin` percent of an edge extends inwards. */
static const char *anchor_at(double left, double margin)
{
    if (left < margin)
        return "start";
    return left > 100 - margin ? "end" : "middle";
}

static void put_x_axis(const struct plot *plot)
{
    for (size_t i = 0; i < plot->chart->tick_count; i++) {
        double left = pct_from_left(plot, plot->chart->ticks[i].x);

        put_vertical(plot, "x", left);
        tdi_buffer_printf(plot->out, "<text x=\"%.1f%%\" y=\"100%%\" dy=\"17\" text-anchor=\"%s\">",
                          left, anchor_at(left, 3));
        tdi_markup_append(plot->out, plot->chart->ticks[i].label);
        tdi_buffer_append_string(plot->out, "</text>");
    }
}

/* Where labels would collide, the latest event keeps its own. */
static void put_events(const struct plot *plot)
{
    double free_up_to = 100;

    for (size_t i = plot->chart->event_count; i-- > 0;) {
        double left = pct_from_left(plot, plot->chart->events[i].x);

        put_vertical(plot, "event", left);
        if (left > free_up_to)
            continue;
        free_up_to = fmin(left, 100 - PCT_FOR_AN_EVENT / 2.0) - 1.5 * PCT_FOR_AN_EVENT;
        tdi_buffer_printf(plot->out,
                          "<text class=\"event\" x=\"%.1f%%\" y=\"-5\" text-anchor=\"%s\">", left,
                          anchor_at(left, PCT_FOR_AN_EVENT / 2.0));
        tdi_markup_append(plot->out, plot->chart->events[i].label);
        tdi_buffer_append_string(plot->out, "</text>");
    }
}

static const char *class_of(const struct tdi_curve *curve)
{
    return curve->is_baseline ? "before" : "after";
}

static void put_curve(const struct plot *plot, const struct tdi_curve *curve)
{
    tdi_buffer_printf(plot->out,
                      "<g class=\"%s\"><svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">"
                      "<path d=\"",
                      class_of(curve));
    for (size_t i = 0; i < curve->count; i++) {
        bool is_joined = i > 0 && tdi_present(curve->y[i - 1]);

        if (tdi_present(curve->y[i]))
            tdi_buffer_printf(plot->out, is_joined ? "L%.2f %.1f" : "M%.2f %.1fh0",
                              pct_from_left(plot, x_at(curve, i)), pct_from_top(plot, curve->y[i]));
    }
    tdi_buffer_append_string(plot->out, "\"/></svg>");
    for (size_t i = 0; curve->count <= MOST_DOTS && i < curve->count; i++)
        if (tdi_present(curve->y[i]))
            tdi_buffer_printf(plot->out, "<circle cx=\"%.2f%%\" cy=\"%.1f%%\" r=\"3\"/>",
                              pct_from_left(plot, x_at(curve, i)), pct_from_top(plot, curve->y[i]));
    tdi_buffer_append_string(plot->out, "</g>");
}

/* An unseen column around each point has a title that gives its values. */
static void put_point(const struct plot *plot, size_t index)
{
    const struct tdi_chart *chart = plot->chart;
    const struct tdi_curve *longest = plot->longest;
    const char *separator = ": ";
    double x = x_at(longest, index);
    double left = pct_from_left(plot, (x + x_at(longest, index ? index - 1 : 0)) / 2);
    double right =
        pct_from_left(plot, (x + x_at(longest, TDI_MIN(index + 1, longest->count - 1))) / 2);

    tdi_buffer_printf(plot->out, "<rect x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"><title>",
                      left, right - left);
    tdi_markup_append(plot->out, chart->point_labels[index]);
    for (const struct tdi_curve *curve = chart->curves; curve < chart->curves + TDI_MAX_CURVES;
         curve++) {
        if (index >= curve->count)
            continue;
        tdi_buffer_append_string(plot->out, separator);
        separator = ", ";
        tdi_markup_append_between(plot->out, "", curve->label, " ");
        tdi_buffer_append_string(plot->out, tdi_quantity(curve->y[index], chart->unit).text);
    }
    tdi_buffer_append_string(plot->out, "</title></rect>");
}

static void put_chart(struct tdi_buffer *out, const struct tdi_chart *chart,
                      const char *block_title)
{
    struct plot plot = {.out = out, .chart = chart, .longest = chart->curves};

    measure(&plot);
    tdi_buffer_append_string(out, "<figure><figcaption>");
    tdi_markup_append_between(out, "<b>", chart->title, "</b>");
    tdi_markup_append_between(out, "</figcaption><svg role=\"img\" aria-label=\"",
                              chart->title ? chart->title : block_title, "\">");
    put_y_axis(&plot);
    put_x_axis(&plot);
    put_events(&plot);
    for (size_t i = 0; i < TDI_MAX_CURVES; i++)
        if (chart->curves[i].count)
            put_curve(&plot, &chart->curves[i]);
    for (size_t i = 0; chart->point_labels && i < plot.longest->count; i++)
        put_point(&plot, i);
    tdi_buffer_append_string(out, "</svg></figure>\n");
}

/* The charts of a block share one key. */
void tdi_html_append_line_charts(struct tdi_buffer *out, const struct tdi_block *block)
{
    if (!block->charts)
        return;
    tdi_buffer_printf(out, "<section class=\"charts\"><div><h2>%s</h2><p class=\"key\">",
                      block->style.title);
    for (size_t i = 0; i < TDI_MAX_CURVES; i++) {
        const struct tdi_curve *curve = &block->charts->curves[i];

        if (!curve->label)
            continue;
        tdi_buffer_printf(out, "<span><i class=\"%s\"></i>", class_of(curve));
        tdi_markup_append_between(out, "", curve->label, "</span> ");
    }
    tdi_buffer_append_string(out, "</p></div>\n");
    for (const struct tdi_chart *chart = block->charts; chart; chart = chart->next)
        put_chart(out, chart, block->style.title);
    tdi_buffer_append_string(out, "</section>\n");
}
