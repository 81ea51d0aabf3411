/*
 * How often the gate, given a history, fails a load run in which nothing changed, and how often it
 * catches a slowdown; and how well a history finds shifts and drifts. Without an argument, a short
 * run checks the targets. With a number of series, it prints the rates for testodelta-history(7).
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <testodelta.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ANY_AGE (-1)

enum {
    QUANTILE_COUNT = 4,
    SLOWED_QUANTILE = 2,
    WINDOW = 20,
    LONG_SERIES = 100,
    SHORT_RUN_SERIES = 300
};

enum rounding {
    EXACT,
    WHOLE_MS,
    TWO_DIGITS
};

/* A run's age is 1 for the baseline, and counts up into the past. */
struct scenario {
    const char *name;
    double noise;    /* the spread of a quantile's logarithm */
    double slowdown; /* of p95 alone, to be detected */
    int runs;        /* 0 for a full window */
    bool heavy_tails;
    double correlation;
    int bad_night_age; /* every quantile is three times as high */
    int shift_age;     /* from this run on, every quantile is off by `shift` */
    double shift;
    enum rounding rounding;
    /* What the short run demands, in percent. It leaves out scenarios that demand nothing. */
    double most_false_alarms;
    double least_detection;
};

/* The targets are 2% and 90%. These leave room for chance in a short run. */
#define TARGETS .most_false_alarms = 3, .least_detection = 87
#define QUIET .noise = 0.01, .slowdown = 0.06
#define NOISY .noise = 0.08, .slowdown = 0.6

static const struct scenario scenarios[] = {
    {"normal", .noise = 0.001, .slowdown = 0.03, TARGETS},
    {"normal", QUIET, TARGETS},
    {"normal", .noise = 0.03, .slowdown = 0.2},
    {"normal", NOISY, TARGETS},
    {"normal", .noise = 0.25, .slowdown = 3.5, TARGETS},
    {"correlated quantiles", QUIET, .correlation = 0.8},
    {"correlated quantiles", NOISY, .correlation = 0.8, TARGETS},
    {"heavy tails", QUIET, .heavy_tails = true},
    {"heavy tails", NOISY, .heavy_tails = true, .most_false_alarms = 8, .least_detection = 85},
    {"heavy tails, correlated", NOISY, .heavy_tails = true, .correlation = 0.8},
    {"bad night, any age", QUIET, .bad_night_age = ANY_AGE, TARGETS},
    {"bad night, any age", NOISY, .bad_night_age = ANY_AGE, TARGETS},
    {"bad night as baseline", .noise = 0.01, .slowdown = 0.2, .bad_night_age = 1, TARGETS},
    {"bad night as baseline", NOISY, .bad_night_age = 1, TARGETS},
    {"+30% shift, any age", QUIET, .shift_age = ANY_AGE, .shift = 0.3, .most_false_alarms = 3,
     .least_detection = 80},
    {"+30% shift, any age", NOISY, .shift_age = ANY_AGE, .shift = 0.3},
    {"+100% shift, any age", NOISY, .shift_age = ANY_AGE, .shift = 1},
    {"-30% shift, any age", QUIET, .shift_age = ANY_AGE, .shift = -0.3, .most_false_alarms = 3,
     .least_detection = 80},
    {"-30% shift, any age", NOISY, .shift_age = ANY_AGE, .shift = -0.3},
    {"whole milliseconds", QUIET, .rounding = WHOLE_MS, TARGETS},
    {"whole milliseconds", NOISY, .rounding = WHOLE_MS},
    {"two digits", QUIET, .rounding = TWO_DIGITS, .most_false_alarms = 3},
    {"two digits", .noise = 0.03, .slowdown = 0.2, .rounding = TWO_DIGITS, TARGETS},
    {"two digits", NOISY, .rounding = TWO_DIGITS},
    {"8 runs", QUIET, .runs = 8},
    {"8 runs", NOISY, .runs = 8, .most_false_alarms = 5, .least_detection = 50},
    {"12 runs", QUIET, .runs = 12},
    {"12 runs", NOISY, .runs = 12},
    {"16 runs", QUIET, .runs = 16},
    {"16 runs", NOISY, .runs = 16},
};

/* In percent. */
struct rates {
    double false_alarms;
    double detection;
};

struct outcome {
    struct rates history;
    struct rates fixed;
};

static void require(testodelta_status status)
{
    if (status != TESTODELTA_OK) {
        (void)fprintf(stderr, "a call failed: %s\n", testodelta_status_name(status));
        exit(EXIT_FAILURE);
    }
}

/* Between 0 and 1, both left out. */
static double uniform(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return ((double)(*state >> 12) + 0.5) * 0x1p-52;
}

static double normal(uint64_t *state)
{
    double radius = sqrt(-2 * log(uniform(state)));

    return radius * cos(2 * M_PI * uniform(state));
}

/* Heavy tails are Student's t with 3 degrees of freedom, scaled to the same spread of 1. */
static double deviate(const struct scenario *scenario, uint64_t *state)
{
    double squares = scenario->heavy_tails ? 0 : 1;

    for (int i = 0; scenario->heavy_tails && i < 3; i++)
        squares += pow(normal(state), 2);
    return normal(state) / sqrt(squares);
}

static double rounded(double ms, enum rounding rounding)
{
    double step = rounding == TWO_DIGITS && ms >= 100 ? pow(10, floor(log10(ms)) - 1) : 1;

    return rounding == EXACT ? ms : round(ms / step) * step;
}

static testodelta_run *make_run(const struct scenario *scenario, int age, double slowdown,
                                uint64_t *state)
{
    static const char *const names[QUANTILE_COUNT] = {"latency_p50", "latency_p90", "latency_p95",
                                                      "latency_p99"};
    static const double usual_ms[QUANTILE_COUNT] = {40, 100, 400, 1500};
    double factor = (age && age == scenario->bad_night_age ? 3 : 1) *
                    (age <= scenario->shift_age ? 1 + scenario->shift : 1);
    double common = sqrt(scenario->correlation) * deviate(scenario, state);
    testodelta_builder *builder;
    testodelta_run *run;
    char id[sizeof "-2147483648"];

    (void)snprintf(id, sizeof id, "%d", age);
    require(testodelta_builder_new(TESTODELTA_RUN_LOAD, &builder, NULL));
    testodelta_builder_set_property(builder, TESTODELTA_PROPERTY_ID, id, NULL);
    for (int i = 0; i < QUANTILE_COUNT; i++) {
        double own = sqrt(1 - scenario->correlation) * deviate(scenario, state);
        double ms = usual_ms[i] * factor * exp(scenario->noise * (common + own)) *
                    (i == SLOWED_QUANTILE ? 1 + slowdown : 1);

        testodelta_builder_set_metric(builder, names[i], rounded(ms, scenario->rounding), NULL);
    }
    require(testodelta_builder_finish(builder, NULL, &run, NULL));
    testodelta_builder_free(builder);
    return run;
}

static bool fails(const testodelta_run *baseline, const testodelta_run *current,
                  const testodelta_options *options)
{
    testodelta_report *report;
    testodelta_verdict verdict;

    require(testodelta_compare(baseline, current, options, &report, NULL));
    verdict = testodelta_report_get_verdict(report);
    testodelta_report_free(report);
    return verdict != TESTODELTA_VERDICT_PASS;
}

/* Judges an unchanged and a slower run after one series of earlier runs. */
static void play_series(const struct scenario *scenario, double weight, uint64_t *state,
                        struct outcome *outcome)
{
    testodelta_run *baseline = make_run(scenario, 1, 0, state);
    testodelta_run *unchanged = make_run(scenario, 0, 0, state);
    testodelta_run *slower = make_run(scenario, 0, scenario->slowdown, state);
    testodelta_history *history;
    testodelta_options *options;

    require(testodelta_history_new(NULL, &history, NULL));
    for (int age = scenario->runs ? scenario->runs : WINDOW; age > 1; age--) {
        testodelta_run *run = make_run(scenario, age, 0, state);

        require(testodelta_history_add_run(history, run, NULL));
        testodelta_run_free(run);
    }
    require(testodelta_options_new(&options, NULL));
    testodelta_options_set_history(options, history);
    outcome->history.false_alarms += weight * fails(baseline, unchanged, options);
    outcome->history.detection += weight * fails(baseline, slower, options);
    outcome->fixed.false_alarms += weight * fails(baseline, unchanged, NULL);
    outcome->fixed.detection += weight * fails(baseline, slower, NULL);
    testodelta_options_free(options);
    testodelta_history_free(history);
    testodelta_run_free(baseline);
    testodelta_run_free(unchanged);
    testodelta_run_free(slower);
}

static struct outcome simulate(const struct scenario *scenario, long series, uint64_t *state)
{
    struct outcome outcome = {0};

    for (long i = 0; i < series; i++) {
        struct scenario one = *scenario;

        /* A baseline that is the first slow run has scenarios of its own. */
        if (one.bad_night_age == ANY_AGE)
            one.bad_night_age = 2 + (int)(i % (WINDOW - 1));
        if (one.shift_age == ANY_AGE)
            one.shift_age = 2 + (int)(i % (WINDOW - 2));
        play_series(&one, 100 / (double)series, state, &outcome);
    }
    printf("%-24s %5.1f%% %+7.0f%% %7.1f%% %6.1f%% %7.1f%% %6.1f%%\n", scenario->name,
           scenario->noise * 100, scenario->slowdown * 100, outcome.history.false_alarms,
           outcome.history.detection, outcome.fixed.false_alarms, outcome.fixed.detection);
    return outcome;
}

static void simulate_each_shift_age(long series, uint64_t *state)
{
    static const struct scenario shifts[] = {{QUIET, .shift = 0.3}, {NOISY, .shift = 0.3}};

    for (size_t i = 0; i < COUNT(shifts); i++) {
        for (int age = 1; age < WINDOW; age++) {
            struct scenario scenario = shifts[i];
            char name[sizeof "+30% shift, age -2147483648"];

            (void)snprintf(name, sizeof name, "+30%% shift, age %d", age);
            scenario.name = name;
            scenario.shift_age = age;
            simulate(&scenario, series, state);
        }
    }
}

/* A series of LONG_SERIES runs with 5% noise. */
struct course {
    const char *name;
    double step;  /* from a run in the middle 80% on */
    double creep; /* in all, evenly over the second half */
    /* What the short run demands, in percent. */
    double least_found;
    double most_false;
};

/* The targets are 95% and 2%. */
static const struct course courses[] = {
    {"steady", .most_false = 2},
    {"+20% step", .step = 0.2, .least_found = 95, .most_false = 2},
    {"-20% step", .step = -0.2, .least_found = 95, .most_false = 2},
    {"+30% creep", .creep = 0.3, .least_found = 85, .most_false = 15},
};

/* The JSON of a history, which the caller frees. */
static char *play_course(const struct course *course, int step_at, uint64_t *state)
{
    testodelta_history *history;
    testodelta_options *options;
    char *json;

    require(testodelta_options_new(&options, NULL));
    require(testodelta_options_set_number(options, TESTODELTA_OPTION_HISTORY_WINDOW, LONG_SERIES,
                                          NULL));
    require(testodelta_history_new(options, &history, NULL));
    for (int i = 0; i < LONG_SERIES; i++) {
        double crept = pow(1 + course->creep, fmax(2.0 * i / (LONG_SERIES - 1) - 1, 0));
        double level = 400 * crept * (i >= step_at ? 1 + course->step : 1);
        testodelta_builder *builder;
        testodelta_run *run;

        require(testodelta_builder_new(TESTODELTA_RUN_LOAD, &builder, NULL));
        testodelta_builder_set_metric(builder, "latency_p95", level * (1 + 0.05 * normal(state)),
                                      NULL);
        require(testodelta_builder_finish(builder, NULL, &run, NULL));
        require(testodelta_history_add_run(history, run, NULL));
        testodelta_run_free(run);
        testodelta_builder_free(builder);
    }
    require(testodelta_history_render(history, TESTODELTA_OUTPUT_JSON, NULL, &json, NULL));
    testodelta_history_free(history);
    testodelta_options_free(options);
    return json;
}

static long number_after(const char *json, const char *key)
{
    return strtol(strchr(strstr(json, key), ':') + 1, NULL, 10);
}

/* A step is found if it is placed within one run. Any further change of level is a false one. */
static struct rates simulate_course(const struct course *course, long series, uint64_t *state)
{
    struct rates rates = {0};

    for (long i = 0; i < series; i++) {
        int step_at = LONG_SERIES / 10 + (int)(i % (LONG_SERIES * 8 / 10));
        char *json = play_course(course, step_at, state);
        int expected = course->step != 0;
        int changes = 0;
        bool is_found = false;

        for (const char *at = json; (at = strstr(at + 1, "\"index\""));) {
            bool is_drift = number_after(at, "\"span\"") > 0;
            bool is_right =
                is_drift ? course->creep != 0
                         : course->step != 0 && labs(number_after(at, "\"index\"") - step_at) <= 1;

            is_found |= is_right;
            changes += !(is_drift && is_right);
        }
        rates.detection += is_found * 100.0 / (double)series;
        rates.false_alarms += (changes > expected) * 100.0 / (double)series;
        testodelta_text_free(json);
    }
    printf("%-24s %7.1f%% %6.1f%%\n", course->name, rates.false_alarms, rates.detection);
    return rates;
}

static bool simulate_courses(long series, uint64_t *state)
{
    bool met = true;

    printf("\n%-24s %8s %7s\n", "100 runs, 5% noise", "false", "found");
    for (size_t i = 0; i < COUNT(courses); i++) {
        struct rates rates = simulate_course(&courses[i], series, state);

        met &= rates.false_alarms <= courses[i].most_false &&
               rates.detection >= courses[i].least_found;
    }
    return met;
}

static bool meets_targets(uint64_t *state)
{
    bool met = true;

    for (size_t i = 0; i < COUNT(scenarios); i++) {
        const struct scenario *scenario = &scenarios[i];
        struct rates rates;

        if (scenario->most_false_alarms == 0)
            continue;
        rates = simulate(scenario, SHORT_RUN_SERIES, state).history;
        if (rates.false_alarms > scenario->most_false_alarms ||
            rates.detection < scenario->least_detection) {
            printf("FAILED: the limits are %g%% and %g%%\n", scenario->most_false_alarms,
                   scenario->least_detection);
            met = false;
        }
    }
    return simulate_courses(SHORT_RUN_SERIES, state) && met;
}

int main(int argc, char **argv)
{
    long series = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    uint64_t state = 1;

    if (argc > 1 && series < 1) {
        (void)fprintf(stderr, "usage: %s [SERIES]\n", argv[0]);
        return EXIT_FAILURE;
    }
    printf("%56s %16s\n", "with history", "fixed 10%");
    printf("%-24s %6s %8s %8s %7s %8s %7s\n", "scenario", "noise", "slowdown", "false", "caught",
           "false", "caught");
    if (argc == 1)
        return meets_targets(&state) ? EXIT_SUCCESS : EXIT_FAILURE;
    for (size_t i = 0; i < COUNT(scenarios); i++)
        simulate(&scenarios[i], series, &state);
    simulate_each_shift_age(series, &state);
    simulate_courses(series, &state);
    return EXIT_SUCCESS;
}
