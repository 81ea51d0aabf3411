/* What the gate believes of the quantiles of a load run and its measures. */
#include "compare/delta_judge.h"
#include "compare/delta_samples.h"

/* An endpoint varies more than the run, so it has a wider tolerance, above all in its tail. */
#define PART_TOLERANCE_PCT 25
#define TAIL_TOLERANCE_PCT 100
#define PART_TOLERANCE_MS 1

/* Whole runs differ, so a change must exceed this part of the tolerance by more than chance. */
#define NOISE_IN_TOLERANCE 0.25

/* How much worse, in times the baseline's median. */
#define NOTABLE_RATIO 2
#define LARGE_RATIO 4
/* With more requests, a large change stands out by the usual test. */
#define MOST_REQUESTS_OF_RARE 10

/* The question whether one quantile has changed. */
struct question {
    testodelta_delta *delta;
    const struct tdi_section_delta *section;
    testodelta_metric_delta *row;
    struct tdi_sampled before;
    struct tdi_sampled after;
    struct tdi_family family;
    struct tdi_tolerance tolerance;
    struct tdi_noise noise;
    double largest_fall;
};

struct tdi_tolerance tdi_tolerance_of_row(const testodelta_metric_delta *row, bool is_of_measure)
{
    struct tdi_tolerance tolerance = row->tolerance;

    if (is_of_measure && !tolerance.is_for_measure) {
        tolerance.pct = fmax(tolerance.pct, tdi_is_in_tail(row->metric.rank) ? TAIL_TOLERANCE_PCT
                                                                             : PART_TOLERANCE_PCT);
        tolerance.absolute = fmax(tolerance.absolute, row->unit ? PART_TOLERANCE_MS : 0);
    }
    return tolerance;
}

static struct tdi_noise noise_of(struct tdi_latency_judge *judge, const struct question *question)
{
    double rank = question->row->metric.rank;
    double *dispersion = &judge->dispersions[(size_t)rank];
    /* Fewer requests in the same time show less of how the machine's speed wanders. */
    double share = (double)question->after.latencies->total /
                   fmax((double)judge->delta->current->whole.samples.latencies.total, 1);

    if (*dispersion == 0)
        *dispersion = tdi_dispersion_at(judge->delta, floor(rank));
    return (struct tdi_noise){1 + (*dispersion - 1) * fmin(share, 1),
                              1 + question->tolerance.pct / 100 * NOISE_IN_TOLERANCE};
}

static bool has_samples(const struct question *question)
{
    return question->before.latencies->total && question->after.latencies->total;
}

/* In the run that has fewer; missing if neither says. */
static double fewer_requests_of(const struct tdi_section_delta *section)
{
    return fmin(tdi_section_metric(section->baseline, TDI_TOTAL_REQUESTS),
                tdi_section_metric(section->current, TDI_TOTAL_REQUESTS));
}

static enum tdi_change_size size_of_change(const struct question *question, double ratio)
{
    bool has_few = !(fewer_requests_of(question->section) > MOST_REQUESTS_OF_RARE);

    return tdi_size_of_change(ratio, NOTABLE_RATIO,
                              has_few || question->family.is_whole_run ? LARGE_RATIO : INFINITY);
}

static void judge_row(const struct question *question)
{
    testodelta_metric_delta *row = question->row;
    struct tdi_family family = question->family;
    double rank = row->metric.rank;
    double ratio = fmax(row->current / row->baseline, row->baseline / row->current);

    tdi_judge_by_tolerance(row, question->tolerance);
    if (tdi_has_moved(row) && fabs(row->absolute) == 1 && row->baseline == floor(row->baseline))
        row->judgement = TESTODELTA_JUDGEMENT_ROUNDING;
    if (question->family.is_whole_run && !has_samples(question))
        return;
    row->method = has_samples(question) ? TDI_METHOD_SAMPLES : TDI_METHOD_QUANTILES;
    row->evidence =
        has_samples(question)
            ? tdi_weigh_samples(question->before, question->after, rank, question->noise)
            : tdi_weigh_quantiles(question->before, question->after, rank, question->noise);
    /* Chance makes medians fall as it makes them rise. A rise twice as far shares no risk. */
    if (ratio >= question->largest_fall * question->largest_fall)
        family.rare_members = 1;
    tdi_allow_for_chance(row, family,
                         rank == 50 ? size_of_change(question, ratio) : TDI_ORDINARY_CHANGE);
}

struct answer {
    testodelta_metric_delta row;
    bool is_by_timelines; /* on both sides, and not by a guess */
    bool has_lost_most;   /* of the current run's requests */
};

/* Asks again, without the baseline's bad moment and without a moment of the current run. */
static struct answer ask_without(struct question question, struct tdi_moment moment)
{
    struct tdi_arena *arena = &question.delta->arena;
    const struct tdi_load *baseline = &question.before.run->load;
    struct answer answer = {.row = *question.row};
    testodelta_metric_delta *row = &answer.row;
    struct tdi_histogram before;
    struct tdi_histogram after;

    answer.is_by_timelines = tdi_without_moment(question.after, moment, &after, arena);
    answer.has_lost_most =
        answer.is_by_timelines && after.total < question.after.latencies->total / 2;
    answer.is_by_timelines &=
        tdi_without_moment(question.before, baseline->bad_moment, &before, arena) ||
        !tdi_has_bad_moment(question.before);
    question.row = row;
    question.before.latencies = &before;
    question.after.latencies = &after;
    row->baseline = tdi_histogram_quantile(&before, baseline->quantile_rule, row->metric.rank);
    row->current =
        tdi_histogram_quantile(&after, question.after.run->load.quantile_rule, row->metric.rank);
    row->absolute = row->current - row->baseline;
    /* Nothing shows how a measure that lies wholly in the moment would have done without it. */
    if (has_samples(&question))
        judge_row(&question);
    else if (answer.has_lost_most && tdi_is_worse(row))
        row->judgement = TESTODELTA_JUDGEMENT_UNSURE;
    tdi_histogram_free(&before);
    tdi_histogram_free(&after);
    return answer;
}

static struct answer ask_without_bad_moments(const struct question *question)
{
    return ask_without(*question, question->after.run->load.bad_moment);
}

/* A baseline that is slower than the calm part of the current run has a bad moment unseen. */
static bool is_doubtful_excuse(const testodelta_run *baseline, const struct answer *calm)
{
    return tdi_run_has_lost_course(baseline) ||
           (!tdi_run_has_exact_course(baseline) && calm->is_by_timelines &&
            calm->row.judgement == TESTODELTA_JUDGEMENT_BETTER);
}

static bool is_worse_beyond(struct question question, double ratio)
{
    testodelta_metric_delta row = *question.row;

    if (!(ratio > 1))
        return true;
    row.baseline *= ratio;
    row.absolute = row.current - row.baseline;
    question.row = &row;
    question.noise.ratio *= ratio;
    judge_row(&question);
    return tdi_is_worse(&row);
}

/*
 * A measure that runs in one burst can be the bad moment itself, and leave too few to judge by. So
 * it may have slowed only as much as the endpoints that run all along, both in ratio and in time.
 */
static bool is_burst_explained(const struct question *question)
{
    testodelta_metric_delta *row = question->row;
    struct tdi_slowdown others = tdi_slowdown_in_bad_moment(question->after.run, row->metric.rank);
    bool exceeds_ratio = is_worse_beyond(*question, others.inside / others.outside);
    bool exceeds_time =
        is_worse_beyond(*question, 1 + (others.inside - others.outside) / row->baseline);

    if (exceeds_ratio != exceeds_time)
        row->judgement = TESTODELTA_JUDGEMENT_UNSURE;
    return !exceeds_ratio && !exceeds_time;
}

static void allow_for_bad_moment(const struct question *question)
{
    testodelta_metric_delta *row = question->row;
    struct answer calm;

    if (!tdi_has_moved(row) || (row->absolute > 0 && question->delta->is_bad_moment_at_peak) ||
        !tdi_has_bad_moment(row->absolute > 0 ? question->after : question->before))
        return;
    calm = ask_without_bad_moments(question);
    if (calm.has_lost_most && tdi_is_worse(row) && !is_burst_explained(question))
        return;
    if (calm.row.judgement == TESTODELTA_JUDGEMENT_UNSURE && tdi_is_worse(row)) {
        row->judgement = TESTODELTA_JUDGEMENT_UNSURE;
    } else if (calm.row.judgement != row->judgement) {
        row->judgement = TESTODELTA_JUDGEMENT_BAD_MOMENT;
        question->delta->has_doubtful_excuse |=
            row->absolute > 0 && is_doubtful_excuse(question->before.run, &calm);
    }
}

/* Pauses of one endpoint fill its tail, and may be too small to be the run's bad moment. */
static bool is_tail_of_pauses(const struct question *question)
{
    double rank = question->row->metric.rank;
    double slow_ms;

    if (question->family.is_whole_run || !tdi_is_in_tail(rank))
        return false;
    slow_ms = ask_without_bad_moments(question).row.baseline * (1 + question->tolerance.pct / 100);
    return tdi_lasting_pct_above(question->after.section, slow_ms) <= 100 - rank;
}

static bool has_risen_without(const struct question *question, struct tdi_moment moment)
{
    struct answer answer = ask_without(*question, moment);

    return answer.row.absolute > 0 &&
           tdi_is_beyond(question->tolerance, answer.row.baseline, answer.row.current);
}

/* It must show in both halves of the current run, whose own warm-up may be too long for a moment.
 */
static void look_for_hidden_rise(const struct question *question)
{
    size_t half = question->after.run->load.slice_count / 2;
    struct answer calm;

    if (question->delta->hidden_rise.row || question->before.run->load.bad_moment.count == 0 ||
        tdi_is_worse(question->row))
        return;
    calm = ask_without_bad_moments(question);
    if (calm.is_by_timelines && tdi_is_worse(&calm.row) && !is_tail_of_pauses(question) &&
        has_risen_without(question, (struct tdi_moment){0, half}) &&
        has_risen_without(question, (struct tdi_moment){half, half + 1}))
        question->delta->hidden_rise = (struct tdi_hidden_rise){
            question->section, question->row, calm.row.baseline, calm.row.current};
}

static void judge_quantile(const struct question *question)
{
    testodelta_metric_delta *row = question->row;
    struct tdi_family family = question->family;

    judge_row(question);
    if (tdi_is_worse(row) && is_tail_of_pauses(question))
        row->judgement = TESTODELTA_JUDGEMENT_CHANCE;
    if (has_samples(question)) {
        allow_for_bad_moment(question);
        look_for_hidden_rise(question);
    }
    if (row->method != TDI_METHOD_TOLERANCE &&
        (row->judgement == TESTODELTA_JUDGEMENT_CHANCE ||
         row->judgement == TESTODELTA_JUDGEMENT_STEADY) &&
        tdi_least_chance(tdi_count_of_sampled(question->before),
                         tdi_count_of_sampled(question->after), row->metric.rank) >
            (family.is_whole_run ? family.risk / family.members : TDI_LEAST_CHANCE_TO_JUDGE))
        row->judgement = TESTODELTA_JUDGEMENT_TOO_FEW;
}

/* Only enough samples and a course can tell a measure's slow tail from one pause. */
static bool can_judge_tail(const testodelta_delta *delta, const struct tdi_section_delta *measure,
                           double rank)
{
    double before = (double)measure->baseline->samples.latencies.total;
    double after = (double)measure->current->samples.latencies.total;
    struct tdi_slice_sum inside = {0};
    struct tdi_slice_sum outside = {0};

    return before > 0 && after > 0 &&
           tdi_least_chance(before, after, rank) <= TDI_LEAST_CHANCE_TO_JUDGE &&
           tdi_section_split(delta->current, measure->current, (struct tdi_moment){0}, &inside,
                             &outside);
}

static bool is_judged_quantile(const testodelta_delta *delta,
                               const struct tdi_section_delta *section,
                               const testodelta_metric_delta *row)
{
    return tdi_is_gated_latency(row) && tdi_present(row->absolute) &&
           row->direction != TESTODELTA_DIRECTION_NONE &&
           (!section->name || !tdi_is_in_tail(row->metric.rank) ||
            can_judge_tail(delta, section, row->metric.rank));
}

double tdi_count_judged_quantiles(const testodelta_delta *delta,
                                  const struct tdi_section_delta *section)
{
    double count = 0;

    for (size_t i = 0; i < section->row_count; i++)
        count += is_judged_quantile(delta, section, &section->rows[i]);
    return count;
}

void tdi_enrol_quantiles(struct tdi_latency_judge *judge, const struct tdi_section_delta *section,
                         struct tdi_family *family)
{
    double quantiles = tdi_count_judged_quantiles(judge->delta, section);
    double requests = fewer_requests_of(section);

    family->members += quantiles;
    if (quantiles == 0 || !(requests >= 2 && requests <= MOST_REQUESTS_OF_RARE))
        return;
    family->rare_members++;
    judge->largest_fall =
        fmax(judge->largest_fall, tdi_metrics_get_latency(&section->baseline->metrics, 50) /
                                      tdi_metrics_get_latency(&section->current->metrics, 50));
}

void tdi_judge_quantiles(struct tdi_latency_judge *judge, struct tdi_section_delta *section,
                         struct tdi_family family)
{
    testodelta_delta *delta = judge->delta;
    struct tdi_histogram before;
    struct tdi_histogram after;
    struct question question = {
        delta,
        section,
        .before = {delta->baseline, section->baseline, &before, section->kind},
        .after = {delta->current, section->current, &after, section->kind},
        .family = family,
        .largest_fall = judge->largest_fall};

    if (!section->baseline || !section->current)
        return;
    delta->arena.failed |=
        !tdi_histogram_copy_sorted(&before, &section->baseline->samples.latencies);
    delta->arena.failed |= !tdi_histogram_copy_sorted(&after, &section->current->samples.latencies);
    for (size_t i = 0; i < section->row_count; i++) {
        question.row = &section->rows[i];
        if (!is_judged_quantile(delta, section, question.row))
            continue;
        question.tolerance = tdi_tolerance_of_row(question.row, !family.is_whole_run);
        question.noise = noise_of(judge, &question);
        judge_quantile(&question);
    }
    tdi_histogram_free(&before);
    tdi_histogram_free(&after);
}
