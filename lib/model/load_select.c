/* The options ONLY and EXCLUDE, for a load run. */
#include "model/draft.h"

struct choosing {
    struct tdi_selecting selecting;
    struct tdi_names kept_scenarios;
    size_t left_out;
};

static bool is_selected(struct choosing *choosing, const char *endpoint, const char *scenario)
{
    return tdi_selection_keeps(
        &choosing->selecting,
        &(struct tdi_selectable){
            {[TDI_SELECT_ENDPOINT] = endpoint && endpoint[0] ? endpoint : NULL,
             [TDI_SELECT_SCENARIO] = scenario && scenario[0] ? scenario : NULL}});
}

/* Checks and timings have no endpoint, so they stay as long as their scenario does. */
static bool keeps_series(void *data, const struct tdi_series *series)
{
    struct choosing *choosing = data;
    const struct tdi_samples *samples = &series->section.samples;

    if (series->kind == TESTODELTA_MEASURE_ERROR)
        return samples->errors && is_selected(choosing, series->endpoint, series->scenario);
    if (series->kind == TESTODELTA_MEASURE_ENDPOINT)
        return is_selected(choosing, series->section.name, series->scenario);
    return !series->scenario[0] || is_selected(choosing, NULL, series->scenario) ||
           tdi_names_find(&choosing->kept_scenarios, tdi_text_of(series->scenario)) != TDI_NO_INDEX;
}

static void choose_series(struct choosing *choosing, struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;

    for (size_t i = 0; i < tdi_series_count(run->load.series); i++) {
        const struct tdi_series *series = run->load.series->list.items[i];

        if (series->kind != TESTODELTA_MEASURE_ENDPOINT)
            continue;
        if (keeps_series(choosing, series))
            tdi_names_add(&choosing->kept_scenarios, &run->arena, tdi_text_of(series->scenario));
        else
            choosing->left_out++;
    }
    tdi_draft_finish_series(draft, keeps_series, choosing);
}

bool tdi_load_select(struct tdi_draft *draft, const testodelta_options *options)
{
    testodelta_run *run = draft->run;
    struct choosing choosing = {0};

    tdi_selection_begin(&choosing.selecting, draft, options);
    if (tdi_draft_is_sound(draft))
        choose_series(&choosing, draft);
    for (size_t i = 0; i < run->sections.count && tdi_draft_is_sound(draft); i++) {
        struct tdi_section *section = &run->sections.items[i];

        if (section->metrics.list.count == 0)
            continue;
        section->name = tdi_draft_endpoint_name(draft, section->name);
        if (!is_selected(&choosing, section->name, NULL)) {
            choosing.left_out += tdi_metrics_state_builtin(&section->metrics);
            section->metrics.list.count = 0;
        }
    }
    tdi_selection_end(&choosing.selecting);
    tdi_names_free(&choosing.kept_scenarios);
    run->selection.left_out += choosing.left_out;
    return choosing.left_out > 0;
}

bool tdi_load_will_select(struct tdi_draft *draft, struct tdi_series *series)
{
    struct choosing choosing = {0};
    struct tdi_draft *trial;

    if (series->is_selection_known)
        return series->is_selected;
    /* Selecting leaves its marks on a run, and the real one gets them when it is finished. */
    trial = tdi_draft_new(TESTODELTA_RUN_LOAD);
    if (!tdi_draft_allocated(draft, trial != NULL))
        return false;
    tdi_selection_begin(&choosing.selecting, trial, draft->run->load.selecting);
    series->is_selected = tdi_draft_is_sound(trial) && keeps_series(&choosing, series);
    series->is_selection_known = true;
    tdi_selection_end(&choosing.selecting);
    tdi_draft_allocated(draft, tdi_draft_is_sound(trial));
    tdi_draft_free(trial);
    return series->is_selected;
}
