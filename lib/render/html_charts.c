/* The small charts of the HTML report. Each has its numbers beside it, so none rests on colour. */
#include "render/html_parts.h"

static const struct {
    enum tdi_metric_id id;
    const char *name;
} statuses[] = {{TDI_FAILED, "failed"},
                {TDI_BROKEN, "broken"},
                {TDI_SKIPPED, "skipped"},
                {TDI_TOTAL_TESTS, "other"},
                {TDI_PASSED, "passed"}};

/* The total stands for the tests that no other count covers. */
static double count_of(const testodelta_run *run, enum tdi_metric_id id)
{
    double count = fmax(tdi_run_metric(run, id), 0);

    if (id != TDI_TOTAL_TESTS)
        return count;
    for (size_t i = 0; i < TDI_COUNT(statuses); i++)
        if (statuses[i].id != id)
            count -= fmax(tdi_run_metric(run, statuses[i].id), 0);
    return fmax(count, 0);
}

static double total_of(const testodelta_run *run)
{
    double total = 0;

    if (!run)
        return 0;
    for (size_t i = 0; i < TDI_COUNT(statuses); i++)
        total += count_of(run, statuses[i].id);
    return total;
}

static void put_status_bar(struct tdi_buffer *out, const char *role, const testodelta_run *run,
                           double longest)
{
    tdi_buffer_printf(out, "<b>%s</b><div><div class=\"bar\" aria-hidden=\"true\">", role);
    for (size_t i = 0; i < TDI_COUNT(statuses); i++)
        if (count_of(run, statuses[i].id) > 0)
            tdi_buffer_printf(out, "<i class=\"%s\" style=\"width:%.2f%%\"></i>", statuses[i].name,
                              100 *
                                  tdi_position_between(0, longest, count_of(run, statuses[i].id)));
    tdi_buffer_append_string(out, "</div><p class=\"key\">");
    for (size_t i = 0; i < TDI_COUNT(statuses); i++)
        if (count_of(run, statuses[i].id) > 0)
            tdi_buffer_printf(out, "<span><i class=\"%s\"></i>%s %s</span> ", statuses[i].name,
                              tdi_quantity(count_of(run, statuses[i].id), NULL).text,
                              statuses[i].name);
    tdi_buffer_printf(out, "%s</p></div>\n", total_of(run) > 0 ? "" : "no tests counted");
}

/* Both bars have one scale, so that lost tests show. */
void tdi_html_append_status_bars(struct tdi_buffer *out, const struct tdi_document *document)
{
    double longest = fmax(total_of(document->baseline), total_of(document->current));

    if (longest == 0)
        return;
    tdi_buffer_append_string(out, "<section class=\"statuses\" aria-label=\"Tests by status\">\n");
    if (document->baseline)
        put_status_bar(out, "Baseline", document->baseline, longest);
    put_status_bar(out, document->baseline ? "Current" : "Tests", document->current, longest);
    tdi_buffer_append_string(out, "</section>\n");
}

void tdi_html_append_meter(struct tdi_buffer *out, double pct)
{
    if (tdi_present(pct))
        tdi_buffer_printf(out,
                          "<span class=\"meter\" aria-hidden=\"true\">"
                          "<i class=\"passed\" style=\"width:%.1f%%\"></i></span>",
                          100 * tdi_position_between(0, 100, pct));
}

enum {
    CHART_WIDTH = 240,
    CHART_HEIGHT = 40,
    CHART_MARGIN = 5
};

static double x_of(const struct tdi_series *series, size_t index)
{
    return CHART_MARGIN + (CHART_WIDTH - 2.0 * CHART_MARGIN) *
                              tdi_position_between(0, (double)(series->length - 1), (double)index);
}

static double y_of(struct tdi_scale scale, double value)
{
    return CHART_HEIGHT - CHART_MARGIN -
           (CHART_HEIGHT - 2.0 * CHART_MARGIN) * tdi_position_between(scale.low, scale.high, value);
}

void tdi_html_append_sparkline(struct tdi_buffer *out, const struct tdi_series *series)
{
    struct tdi_scale scale = tdi_scale_of(series, 0);
    size_t last = series->length - 1;

    tdi_buffer_printf(
        out,
        "<svg class=\"sparkline\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%zu runs, "
        "oldest first\">",
        CHART_WIDTH, CHART_HEIGHT, series->length);
    if (tdi_present(series->high))
        tdi_buffer_printf(out, "<rect width=\"%d\" y=\"%.1f\" height=\"%.1f\"/>", CHART_WIDTH,
                          y_of(scale, series->high),
                          y_of(scale, series->low) - y_of(scale, series->high));
    tdi_buffer_append_string(out, "<path d=\"");
    for (size_t i = 0; i <= last; i++)
        if (tdi_present(series->values[i]))
            tdi_buffer_printf(
                out, i && tdi_present(series->values[i - 1]) ? "L%.1f %.1f" : "M%.1f %.1fh0",
                x_of(series, i), y_of(scale, series->values[i]));
    tdi_buffer_append_string(out, "\"/>");
    if (tdi_present(series->values[last]))
        tdi_buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>", x_of(series, last),
                          y_of(scale, series->values[last]));
    tdi_buffer_append_string(out, "</svg>");
}
