#include "compare/delta_judge.h"

#include "model/series.h"
#include "stats/chance.h"

/* The chance of a false alarm that each family of tests shares among its members. */
#define RISK 0.01
#define RISK_OF_QUANTILES 0.005
/* The same for a very large change, which only the measures with few requests share. */
#define RISK_OF_LARGE_CHANGE 0.005
/* What suffices for doubt: for a family, and for a large change (two against two). */
#define RISK_OF_DOUBT 0.05
#define RISK_OF_LARGE_DOUBT 0.17

/* How much worse, in points of the error rate. */
#define NOTABLE_POINTS 5
#define LARGE_POINTS 50

struct judge {
    testodelta_delta *delta;
    double fewest_requests;
    struct tdi_family latencies;
    struct tdi_family errors;
    struct tdi_latency_judge quantiles;
};

void tdi_judge_by_tolerance(testodelta_metric_delta *row, struct tdi_tolerance tolerance)
{
    bool counts = tdi_is_beyond(tolerance, row->baseline, row->current);
    testodelta_classification change = tdi_classify(row->direction, counts ? row->absolute : 0);

    if (!tdi_present(row->absolute) || row->direction == TESTODELTA_DIRECTION_NONE)
        return;
    row->method = TDI_METHOD_TOLERANCE;
    row->judgement = TESTODELTA_JUDGEMENT_STEADY;
    if (change == TESTODELTA_CLASSIFICATION_REGRESSION)
        row->judgement = TESTODELTA_JUDGEMENT_WORSE;
    if (change == TESTODELTA_CLASSIFICATION_IMPROVEMENT)
        row->judgement = TESTODELTA_JUDGEMENT_BETTER;
}

static bool is_beyond_chance(double p_value, struct tdi_family family, enum tdi_change_size size)
{
    return p_value <= family.risk / family.members ||
           (size == TDI_LARGE_CHANGE &&
            p_value <= RISK_OF_LARGE_CHANGE / fmax(family.rare_members, 1));
}

static bool leaves_doubt(double p_value, struct tdi_family family, enum tdi_change_size size)
{
    if (size == TDI_ORDINARY_CHANGE)
        return false;
    return family.is_whole_run || p_value <= RISK_OF_DOUBT / family.members ||
           (size == TDI_LARGE_CHANGE &&
            p_value <= RISK_OF_LARGE_DOUBT / fmax(family.rare_members, 1));
}

void tdi_allow_for_chance(testodelta_metric_delta *row, struct tdi_family family,
                          enum tdi_change_size size)
{
    if (!tdi_has_moved(row) || is_beyond_chance(row->evidence.p_value, family, size))
        return;
    row->judgement = tdi_is_worse(row) && leaves_doubt(row->evidence.p_value, family, size)
                         ? TESTODELTA_JUDGEMENT_UNSURE
                         : TESTODELTA_JUDGEMENT_CHANCE;
}

static void weigh_shares(testodelta_metric_delta *row, struct tdi_share before,
                         struct tdi_share after)
{
    bool rose = after.count * before.total >= before.count * after.total;

    row->method = TDI_METHOD_COUNTS;
    row->evidence.p_value = tdi_round_chance(rose ? tdi_chance_of_shares(before, after)
                                                  : tdi_chance_of_shares(after, before));
}

static void judge_errors(struct tdi_section_delta *section, struct tdi_family family)
{
    testodelta_metric_delta *row = section->error_rate;
    double before = tdi_section_metric(section->baseline, TDI_TOTAL_REQUESTS);
    double after = tdi_section_metric(section->current, TDI_TOTAL_REQUESTS);

    tdi_judge_by_tolerance(row, row->tolerance);
    if (!tdi_has_moved(row))
        return;
    weigh_shares(row, (struct tdi_share){row->baseline * before / 100, before},
                 (struct tdi_share){row->current * after / 100, after});
    tdi_allow_for_chance(row, family,
                         tdi_size_of_change(fabs(row->absolute), NOTABLE_POINTS, LARGE_POINTS));
}

/* With nothing to compare it with, one that often fails is still no pass. */
static void judge_errors_of_new(const testodelta_delta *delta, struct tdi_section_delta *section)
{
    testodelta_metric_delta *row = section->error_rate;
    bool is_check = section->kind == TESTODELTA_MEASURE_CHECK;
    double errors = tdi_section_metric(section->current, TDI_TOTAL_ERRORS);
    bool fails_often = errors >= 2 && row->current >= (is_check ? NOTABLE_POINTS : LARGE_POINTS);
    /* Transactions can fail without any request that was logged failing. */
    bool hides_errors = section->kind == TESTODELTA_MEASURE_TIMING &&
                        errors > tdi_run_metric(delta->current, TDI_TOTAL_ERRORS);

    if (!fails_often && !hides_errors)
        return;
    row->method = TDI_METHOD_COUNTS;
    row->judgement = TESTODELTA_JUDGEMENT_UNSURE;
    /* It is like a new test that fails, if the baseline would have recorded it. */
    if (is_check && row->current >= LARGE_POINTS &&
        tdi_run_measures(delta->baseline, section->kind).count > 0)
        row->judgement = TESTODELTA_JUDGEMENT_WORSE;
}

static bool has_lost_load(double was, double now)
{
    return now < was && tdi_is_beyond((struct tdi_tolerance){.pct = TDI_LOST_LOAD_PCT}, was, now);
}

/*
 * One slow answer at the end stretches a run, and so lowers its rate without any load being lost.
 * Times in whole seconds can stretch it by one.
 */
static bool has_lost_rate(const testodelta_run *run, const testodelta_metric_delta *rate)
{
    struct tdi_period period = run->whole.samples.period;
    double seconds = tdi_run_metric(run, TDI_DURATION_SECONDS);
    double loaded = tdi_run_loaded_seconds(run);

    if (period.start != TDI_NO_TIME && period.start % 1000000 == 0 && period.stop % 1000000 == 0)
        loaded = fmin(loaded, seconds - 1);
    return has_lost_load(rate->baseline, rate->current * fmax(seconds / loaded, 1));
}

/* A run that is uneven over time can leave each quantile to chance, although all of them rose. */
static void doubt_general_rise(struct tdi_section_delta *whole)
{
    testodelta_metric_delta *const end = whole->rows + whole->row_count;

    for (testodelta_metric_delta *row = whole->rows; row < end; row++)
        if (tdi_is_gated_latency(row) &&
            (row->judgement != TESTODELTA_JUDGEMENT_CHANCE || row->absolute < 0))
            return;
    for (testodelta_metric_delta *row = whole->rows; row < end; row++)
        if (tdi_is_gated_latency(row))
            row->judgement = TESTODELTA_JUDGEMENT_UNSURE;
}

static void judge_whole_run(struct judge *judge)
{
    struct tdi_section_delta *whole = &judge->delta->whole;
    double quantiles = tdi_count_judged_quantiles(judge->delta, whole);

    judge_errors(whole, (struct tdi_family){RISK, 1, .is_whole_run = true});
    tdi_judge_quantiles(&judge->quantiles, whole,
                        (struct tdi_family){RISK_OF_QUANTILES, quantiles, .is_whole_run = true});
    doubt_general_rise(whole);
    tdi_look_for_hidden_errors(judge->delta);
    for (testodelta_metric_delta *row = whole->rows; row < whole->rows + whole->row_count; row++) {
        if (row->metric.id == TDI_SUCCESS_RATE)
            tdi_judge_by_tolerance(row, row->tolerance);
        if ((row->metric.id == TDI_TOTAL_REQUESTS && has_lost_load(row->baseline, row->current)) ||
            (row->metric.id == TDI_AVG_RPS && has_lost_rate(judge->delta->current, row))) {
            row->method = TDI_METHOD_TOLERANCE;
            row->judgement = TESTODELTA_JUDGEMENT_WORSE;
        }
    }
}

/* Whether its requests fell to a fifth or less of its share, by more than chance. */
static bool is_lost(const testodelta_delta *delta, const struct tdi_section_delta *section,
                    double members)
{
    double before = tdi_section_metric(section->baseline, TDI_TOTAL_REQUESTS);
    double after = section->current ? tdi_section_metric(section->current, TDI_TOTAL_REQUESTS) : 0;
    double scale = tdi_run_metric(delta->current, TDI_TOTAL_REQUESTS) /
                   tdi_run_metric(delta->baseline, TDI_TOTAL_REQUESTS);
    /* Each run is taken for so long a series of chances that its count is Poisson's. */
    double chances = before * 1000;

    /* One of k6's formats says which trends are times, and the other does not. */
    if (section->kind == TESTODELTA_MEASURE_TIMING &&
        tdi_run_find_measure(delta->current, TESTODELTA_MEASURE_TREND, section->name))
        return false;
    scale = scale > 0 && scale < 1 ? scale : 1;
    return after * 5 <= before * scale &&
           tdi_chance_of_shares((struct tdi_share){after, chances * scale},
                                (struct tdi_share){before, chances}) <= RISK / members;
}

/*
 * Whether a measure that `run` does not list, and `other` does, is really not there. That is
 * unknown past the limit on names, and where a summary names fewer endpoints than samples do.
 */
static bool lists_all(const testodelta_run *run, const testodelta_run *other,
                      testodelta_measure_kind kind)
{
    struct tdi_measures measures = tdi_run_measures(run, kind);
    double count = 0;

    for (size_t i = 0; i < measures.count; i++)
        count += tdi_or_zero(tdi_section_metric(&measures.items[i], TDI_TOTAL_REQUESTS));
    if (measures.count > TDI_MAX_ENDPOINTS)
        return false;
    if (kind == TESTODELTA_MEASURE_CHECK)
        return true;
    if (run->content == other->content)
        return count > 0;
    /* Nor do summaries and samples agree on which trends are timings. */
    return kind == TESTODELTA_MEASURE_ENDPOINT && count >= tdi_run_metric(run, TDI_TOTAL_REQUESTS);
}

static bool is_gated(const struct judge *judge, const struct tdi_section_delta *section)
{
    return section->kind != TESTODELTA_MEASURE_ENDPOINT ||
           !(tdi_section_metric(section->baseline ? section->baseline : section->current,
                                TDI_TOTAL_REQUESTS) < judge->fewest_requests);
}

static void judge_parts(struct judge *judge, testodelta_measure_kind kind)
{
    testodelta_delta *delta = judge->delta;
    struct tdi_measure_deltas parts = delta->measures[kind];
    /* Selecting endpoints keeps all checks and timings, of which a partial run has only some. */
    bool can_be_lost = kind != TESTODELTA_MEASURE_TREND &&
                       lists_all(delta->current, delta->baseline, kind) &&
                       (kind == TESTODELTA_MEASURE_ENDPOINT ||
                        delta->baseline->selection.left_out <= delta->current->selection.left_out);

    for (struct tdi_section_delta *part = parts.items; part < parts.items + parts.count; part++) {
        if (!is_gated(judge, part))
            continue;
        if (part->baseline)
            judge_errors(part, judge->errors);
        else if (kind != TESTODELTA_MEASURE_ENDPOINT ||
                 lists_all(delta->baseline, delta->current, kind))
            judge_errors_of_new(delta, part);
        tdi_judge_quantiles(&judge->quantiles, part, judge->latencies);
        part->is_lost = can_be_lost && strcmp(part->name, tdi_name_of_others(kind)) != 0 &&
                        is_lost(delta, part, (double)parts.count);
    }
}

static void judge_thresholds(struct tdi_measure_deltas thresholds)
{
    for (size_t i = 0; i < thresholds.count; i++) {
        testodelta_metric_delta *row = thresholds.items[i].error_rate;

        if (!tdi_present(row->current))
            continue;
        row->method = TDI_METHOD_TOLERANCE;
        row->judgement = TESTODELTA_JUDGEMENT_STEADY;
        if ((row->current > 0) != (row->baseline > 0))
            row->judgement =
                row->current > 0 ? TESTODELTA_JUDGEMENT_WORSE : TESTODELTA_JUDGEMENT_BETTER;
    }
}

/* Out of all that was tried: the mishaps and the requests. */
static struct tdi_share share_of_mishaps(const testodelta_run *run, testodelta_measure_kind kind)
{
    double count = tdi_run_count_errors(run, kind);

    return (struct tdi_share){count, count + fmax(tdi_run_activity(run), 1)};
}

/* Messages vary, so the total is judged, and each that rose shares its judgement. */
static void judge_mishaps(testodelta_delta *delta, testodelta_measure_kind kind)
{
    struct tdi_share before = share_of_mishaps(delta->baseline, kind);
    struct tdi_share after = share_of_mishaps(delta->current, kind);
    testodelta_metric_delta total = tdi_metric_compare(
        (struct tdi_metric){.id = TDI_ERROR_RATE}, before.count * 100 / before.total,
        after.count * 100 / after.total, (struct tdi_judging){0});

    tdi_judge_by_tolerance(&total, total.tolerance);
    weigh_shares(&total, before, after);
    tdi_allow_for_chance(&total, (struct tdi_family){RISK, 1, .is_whole_run = true},
                         TDI_ORDINARY_CHANGE);
    for (size_t i = 0; i < delta->measures[kind].count; i++) {
        struct tdi_section_delta *mishap = &delta->measures[kind].items[i];

        for (testodelta_metric_delta *row = mishap->rows; row < mishap->rows + mishap->row_count;
             row++) {
            double change =
                tdi_or_zero(row->current) / after.total - tdi_or_zero(row->baseline) / before.total;

            if (row->metric.id != TDI_TOTAL_ERRORS || !(change * total.absolute > 0))
                continue;
            row->judgement = total.judgement;
            row->method = total.method;
            row->evidence = total.evidence;
        }
    }
}

void tdi_judge_load(testodelta_delta *delta, const testodelta_policy *policy)
{
    static const testodelta_measure_kind kinds_of_parts[] = {
        TESTODELTA_MEASURE_ENDPOINT, TESTODELTA_MEASURE_CHECK, TESTODELTA_MEASURE_TIMING,
        TESTODELTA_MEASURE_TREND};
    struct judge judge = {
        .delta = delta,
        .quantiles.delta = delta,
        .latencies.risk = RISK_OF_QUANTILES,
        .errors.risk = RISK,
        .fewest_requests = tdi_policy_setting(policy, TESTODELTA_SETTING_ENDPOINT_MIN_REQUESTS, 0)};

    for (size_t i = 0; i < TDI_COUNT(kinds_of_parts); i++) {
        struct tdi_measure_deltas parts = delta->measures[kinds_of_parts[i]];

        for (size_t j = 0; j < parts.count; j++) {
            const testodelta_metric_delta *rate = parts.items[j].error_rate;

            tdi_enrol_quantiles(&judge.quantiles, &parts.items[j], &judge.latencies);
            judge.errors.members += rate->baseline + rate->current > 0;
        }
    }
    delta->is_bad_moment_at_peak = tdi_is_bad_moment_at_peak(delta);
    judge_whole_run(&judge);
    for (size_t i = 0; i < TDI_COUNT(kinds_of_parts); i++)
        judge_parts(&judge, kinds_of_parts[i]);
    judge_thresholds(delta->measures[TESTODELTA_MEASURE_THRESHOLD]);
    judge_mishaps(delta, TESTODELTA_MEASURE_SCRIPT_ERROR);
    judge_mishaps(delta, TESTODELTA_MEASURE_DROPPED);
}
