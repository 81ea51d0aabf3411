#include "compare/delta_judge.h"

#include "compare/delta_samples.h"
#include "model/series.h"
#include "stats/chance.h"

/* The chance of a false alarm that each family of tests shares among its members. */
#define RISK 0.01
#define RISK_OF_QUANTILES 0.005
/* The same for a change so large that it is alarming whatever else was tested. */
#define RISK_OF_LARGE_CHANGE 0.005
/* What suffices for doubt: for a family, and for a large change (two against two). */
#define RISK_OF_DOUBT 0.05
#define RISK_OF_LARGE_DOUBT 0.17

/* An endpoint varies more than the run, so it has a wider tolerance and no p99. */
#define PART_TOLERANCE_PCT 25
#define PART_TOLERANCE_MS 1
#define HIGHEST_RANK_OF_PART 95

/* Whole runs differ, so a change must exceed this part of the tolerance by more than chance. */
#define NOISE_IN_TOLERANCE 0.25

/* How much worse: in times the baseline's median, or in points of the error rate. */
#define NOTABLE_RATIO 2
#define LARGE_RATIO 4
#define NOTABLE_POINTS 5
#define LARGE_POINTS 50

enum size {
    ORDINARY,
    NOTABLE,
    LARGE
};

/* Tests that share a risk. */
struct family {
    double risk;
    double members;
    bool is_whole_run;
};

struct judge {
    testodelta_delta *delta;
    double fewest_requests;
    struct family latencies;
    struct family errors;
    double dispersions[100]; /* by whole rank; 0 until it is needed */
};

static double metric_of(const struct tdi_section *section, enum tdi_metric_id id)
{
    return tdi_metrics_get(section ? &section->metrics : NULL, id);
}

static void judge_by_tolerance(testodelta_metric_delta *row, struct tdi_tolerance tolerance)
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

static bool has_moved(const testodelta_metric_delta *row)
{
    return row->judgement == TESTODELTA_JUDGEMENT_WORSE ||
           row->judgement == TESTODELTA_JUDGEMENT_BETTER;
}

static bool is_beyond_chance(double p_value, struct family family, enum size size)
{
    return p_value <= family.risk / family.members ||
           (size == LARGE && p_value <= RISK_OF_LARGE_CHANGE);
}

static bool leaves_doubt(double p_value, struct family family, enum size size)
{
    if (size == ORDINARY)
        return false;
    return family.is_whole_run || p_value <= RISK_OF_DOUBT / family.members ||
           (size == LARGE && p_value <= RISK_OF_LARGE_DOUBT);
}

/* A change past the tolerance stands only if chance does not explain it. */
static void allow_for_chance(testodelta_metric_delta *row, struct family family, enum size size)
{
    if (!has_moved(row) || is_beyond_chance(row->evidence.p_value, family, size))
        return;
    row->judgement = tdi_is_worse(row) && leaves_doubt(row->evidence.p_value, family, size)
                         ? TESTODELTA_JUDGEMENT_UNSURE
                         : TESTODELTA_JUDGEMENT_CHANCE;
}

static enum size size_of(double change, double notable, double large)
{
    return change >= large ? LARGE : change >= notable ? NOTABLE : ORDINARY;
}

static void weigh_shares(testodelta_metric_delta *row, struct tdi_share before,
                         struct tdi_share after)
{
    bool rose = after.count * before.total >= before.count * after.total;

    row->method = TDI_METHOD_COUNTS;
    row->evidence.p_value = tdi_round_chance(rose ? tdi_chance_of_shares(before, after)
                                                  : tdi_chance_of_shares(after, before));
}

static void judge_errors(struct tdi_section_delta *section, struct family family)
{
    testodelta_metric_delta *row = section->error_rate;
    double before = metric_of(section->baseline, TDI_TOTAL_REQUESTS);
    double after = metric_of(section->current, TDI_TOTAL_REQUESTS);

    judge_by_tolerance(row, row->tolerance);
    if (!has_moved(row))
        return;
    weigh_shares(row, (struct tdi_share){row->baseline * before / 100, before},
                 (struct tdi_share){row->current * after / 100, after});
    allow_for_chance(row, family, size_of(fabs(row->absolute), NOTABLE_POINTS, LARGE_POINTS));
}

/* With nothing to compare it with, one that often fails is still no pass. */
static void judge_errors_of_new(const testodelta_delta *delta, struct tdi_section_delta *section)
{
    testodelta_metric_delta *row = section->error_rate;
    bool is_check = section->kind == TESTODELTA_MEASURE_CHECK;
    double errors = metric_of(section->current, TDI_TOTAL_ERRORS);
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

static struct tdi_sampled side_of(const testodelta_run *run, const struct tdi_section *section)
{
    return (struct tdi_sampled){run, section, &section->samples.latencies};
}

static struct tdi_noise noise_of(struct judge *judge, const struct tdi_section_delta *section,
                                 double rank, struct tdi_tolerance tolerance)
{
    double *dispersion = &judge->dispersions[(size_t)rank];
    /* Fewer requests in the same time show less of how the machine's speed wanders. */
    double share = (double)section->current->samples.latencies.total /
                   fmax((double)judge->delta->current->whole.samples.latencies.total, 1);

    if (*dispersion == 0)
        *dispersion = tdi_dispersion_at(judge->delta, floor(rank));
    return (struct tdi_noise){1 + (*dispersion - 1) * fmin(share, 1),
                              1 + tolerance.pct / 100 * NOISE_IN_TOLERANCE};
}

static enum size size_of_slowdown(double rank, double was, double now)
{
    return rank == 50 ? size_of(fmax(now / was, was / now), NOTABLE_RATIO, LARGE_RATIO) : ORDINARY;
}

/* Judges the row again without each run's bad moment. */
static void allow_for_bad_moment(struct judge *judge, const struct tdi_section_delta *section,
                                 testodelta_metric_delta *row, struct tdi_tolerance tolerance,
                                 struct family family)
{
    struct tdi_sampled before = side_of(judge->delta->baseline, section->baseline);
    struct tdi_sampled after = side_of(judge->delta->current, section->current);
    struct tdi_histogram calm[2] = {{0}};
    testodelta_metric_delta again = *row;
    double rank = row->metric.rank;

    if (!has_moved(row) || !tdi_has_bad_moment(row->absolute > 0 ? after : before))
        return;
    if (tdi_without_bad_moment(before, &calm[0]) && tdi_without_bad_moment(after, &calm[1])) {
        before.latencies = &calm[0];
        after.latencies = &calm[1];
        again.baseline = tdi_histogram_quantile(&calm[0], before.run->load.quantile_rule, rank);
        again.current = tdi_histogram_quantile(&calm[1], after.run->load.quantile_rule, rank);
        again.absolute = again.current - again.baseline;
        again.evidence =
            tdi_weigh_samples(before, after, rank, noise_of(judge, section, rank, tolerance));
        judge_by_tolerance(&again, tolerance);
        allow_for_chance(&again, family, size_of_slowdown(rank, again.baseline, again.current));
    } else {
        judge->delta->arena.failed = true;
    }
    if (again.judgement == TESTODELTA_JUDGEMENT_UNSURE && tdi_is_worse(row))
        row->judgement = TESTODELTA_JUDGEMENT_UNSURE;
    else if (again.judgement != row->judgement)
        row->judgement = TESTODELTA_JUDGEMENT_BAD_MOMENT;
    tdi_histogram_free(&calm[0]);
    tdi_histogram_free(&calm[1]);
}

struct tdi_tolerance tdi_tolerance_of_row(const testodelta_metric_delta *row, bool is_of_measure)
{
    struct tdi_tolerance tolerance = row->tolerance;

    if (is_of_measure && !tolerance.is_for_measure) {
        tolerance.pct = fmax(tolerance.pct, PART_TOLERANCE_PCT);
        tolerance.absolute = fmax(tolerance.absolute, row->unit ? PART_TOLERANCE_MS : 0);
    }
    return tolerance;
}

static void judge_quantile(struct judge *judge, const struct tdi_section_delta *section,
                           testodelta_metric_delta *row, struct family family)
{
    struct tdi_sampled before = side_of(judge->delta->baseline, section->baseline);
    struct tdi_sampled after = side_of(judge->delta->current, section->current);
    struct tdi_tolerance tolerance = tdi_tolerance_of_row(row, !family.is_whole_run);
    bool has_samples = before.latencies->total && after.latencies->total;
    double rank = row->metric.rank;
    struct tdi_noise noise = noise_of(judge, section, rank, tolerance);

    judge_by_tolerance(row, tolerance);
    if (has_moved(row) && fabs(row->absolute) == 1 && row->baseline == floor(row->baseline))
        row->judgement = TESTODELTA_JUDGEMENT_ROUNDING;
    if (row->method == TDI_METHOD_NONE || (family.is_whole_run && !has_samples))
        return;
    row->method = has_samples ? TDI_METHOD_SAMPLES : TDI_METHOD_QUANTILES;
    row->evidence = has_samples ? tdi_weigh_samples(before, after, rank, noise)
                                : tdi_weigh_quantiles(before, after, rank, noise);
    allow_for_chance(row, family, size_of_slowdown(rank, row->baseline, row->current));
    if (has_samples)
        allow_for_bad_moment(judge, section, row, tolerance, family);
    if ((row->judgement == TESTODELTA_JUDGEMENT_CHANCE ||
         row->judgement == TESTODELTA_JUDGEMENT_STEADY) &&
        tdi_least_chance(tdi_count_of_sampled(before), tdi_count_of_sampled(after), rank) >
            (family.is_whole_run ? family.risk / family.members : TDI_LEAST_CHANCE_TO_JUDGE))
        row->judgement = TESTODELTA_JUDGEMENT_TOO_FEW;
}

static bool is_judged_quantile(const struct tdi_section_delta *section,
                               const testodelta_metric_delta *row)
{
    return tdi_is_gated_latency(row) && tdi_present(row->absolute) &&
           row->direction != TESTODELTA_DIRECTION_NONE &&
           (!section->name || row->metric.rank <= HIGHEST_RANK_OF_PART);
}

static double count_judged_quantiles(const struct tdi_section_delta *section)
{
    double count = 0;

    for (size_t i = 0; i < section->row_count; i++)
        count += is_judged_quantile(section, &section->rows[i]);
    return count;
}

static void judge_quantiles(struct judge *judge, struct tdi_section_delta *section,
                            struct family family)
{
    for (size_t i = 0; i < section->row_count; i++)
        if (is_judged_quantile(section, &section->rows[i]))
            judge_quantile(judge, section, &section->rows[i], family);
}

static bool has_lost_load(double was, double now)
{
    return now < was && tdi_is_beyond((struct tdi_tolerance){.pct = TDI_LOST_LOAD_PCT}, was, now);
}

/* One slow answer at the end stretches a run, and so lowers its rate without any load being lost.
 */
static bool has_lost_rate(const testodelta_delta *delta, const testodelta_metric_delta *rate)
{
    double stretch = tdi_run_metric(delta->current, TDI_DURATION_SECONDS) /
                     tdi_run_loaded_seconds(delta->current);

    return has_lost_load(rate->baseline, rate->current * fmax(stretch, 1));
}

static void judge_whole_run(struct judge *judge)
{
    struct tdi_section_delta *whole = &judge->delta->whole;

    judge_errors(whole, (struct family){RISK, 1, true});
    judge_quantiles(judge, whole,
                    (struct family){RISK_OF_QUANTILES, count_judged_quantiles(whole), true});
    for (testodelta_metric_delta *row = whole->rows; row < whole->rows + whole->row_count; row++) {
        if (row->metric.id == TDI_SUCCESS_RATE)
            judge_by_tolerance(row, row->tolerance);
        if ((row->metric.id == TDI_TOTAL_REQUESTS && has_lost_load(row->baseline, row->current)) ||
            (row->metric.id == TDI_AVG_RPS && has_lost_rate(judge->delta, row))) {
            row->method = TDI_METHOD_TOLERANCE;
            row->judgement = TESTODELTA_JUDGEMENT_WORSE;
        }
    }
}

/* Whether its requests fell to a fifth or less of its share, by more than chance. */
static bool is_lost(const testodelta_delta *delta, const struct tdi_section_delta *section,
                    double members)
{
    double before = metric_of(section->baseline, TDI_TOTAL_REQUESTS);
    double after = section->current ? metric_of(section->current, TDI_TOTAL_REQUESTS) : 0;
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
        count += tdi_or_zero(metric_of(&measures.items[i], TDI_TOTAL_REQUESTS));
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
           !(metric_of(section->baseline ? section->baseline : section->current,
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
        judge_quantiles(judge, part, judge->latencies);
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

    judge_by_tolerance(&total, total.tolerance);
    weigh_shares(&total, before, after);
    allow_for_chance(&total, (struct family){RISK, 1, true}, ORDINARY);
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
        .latencies.risk = RISK_OF_QUANTILES,
        .errors.risk = RISK,
        .fewest_requests = tdi_policy_setting(policy, TESTODELTA_SETTING_ENDPOINT_MIN_REQUESTS, 0)};

    for (size_t i = 0; i < TDI_COUNT(kinds_of_parts); i++) {
        struct tdi_measure_deltas parts = delta->measures[kinds_of_parts[i]];

        for (size_t j = 0; j < parts.count; j++) {
            const testodelta_metric_delta *rate = parts.items[j].error_rate;

            judge.latencies.members += count_judged_quantiles(&parts.items[j]);
            judge.errors.members += rate->baseline + rate->current > 0;
        }
    }
    judge_whole_run(&judge);
    for (size_t i = 0; i < TDI_COUNT(kinds_of_parts); i++)
        judge_parts(&judge, kinds_of_parts[i]);
    judge_thresholds(delta->measures[TESTODELTA_MEASURE_THRESHOLD]);
    judge_mishaps(delta, TESTODELTA_MEASURE_SCRIPT_ERROR);
    judge_mishaps(delta, TESTODELTA_MEASURE_DROPPED);
}
