/*
 * Times operations through the C interface; run.py starts it. client.py and client.lua do the same.
 *
 *     client BASELINE CURRENT SCRATCH OPERATION...
 *
 * For each operation it prints the name and the least processor time, in seconds, on one thread.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <testodelta.h>
#include <time.h>

#define ENOUGH_SECONDS 0.2

enum {
    FEWEST_ROUNDS = 3
};

static const char *paths[2];
static const char *scratch;
static testodelta_options *options;
static testodelta_run *runs[2];
static testodelta_report *report;
static testodelta_error *error;
static const char *argument; /* what follows the colon in an operation's name */
static volatile size_t observed;

static void must(testodelta_status status)
{
    if (status != TESTODELTA_OK) {
        (void)fprintf(stderr, "client: %s\n", testodelta_error_get_message(error));
        exit(EXIT_FAILURE);
    }
}

static void compare_paths(void)
{
    testodelta_report *made;

    must(testodelta_compare_paths(paths[0], paths[1], options, &made, &error));
    testodelta_report_free(made);
}

static void compare(void)
{
    testodelta_report *made;

    must(testodelta_compare(runs[0], runs[1], options, &made, &error));
    testodelta_report_free(made);
}

static void delta(void)
{
    testodelta_delta *made;

    must(testodelta_delta_new(runs[0], runs[1], options, &made, &error));
    testodelta_delta_free(made);
}

static void case_diff(void)
{
    testodelta_case_diff *made;

    must(testodelta_case_diff_new(runs[0], runs[1], options, &made, &error));
    testodelta_case_diff_free(made);
}

static void walk(void)
{
    const testodelta_case_diff *diff = testodelta_report_get_case_diff(report);
    const testodelta_change *change;

    for (size_t i = 0; (change = testodelta_case_diff_get_change(diff, i)); i++)
        observed += strlen(testodelta_change_get_key(change)) + testodelta_change_get_kind(change) +
                    testodelta_case_get_status(testodelta_change_get_baseline(change)) +
                    testodelta_case_get_status(testodelta_change_get_current(change));
}

static void build(void)
{
    testodelta_builder *builder;
    testodelta_run *made;

    must(testodelta_builder_new(TESTODELTA_RUN_TEST, &builder, &error));
    for (size_t i = 0; i < testodelta_run_get_case_count(runs[0]); i++) {
        char name[sizeof "test_18446744073709551615"];

        (void)snprintf(name, sizeof name, "test_%zu", i);
        must(testodelta_builder_add_case(builder, "tests.built", name, TESTODELTA_CASE_PASSED,
                                         &error));
        must(testodelta_builder_set_case_number(builder, TESTODELTA_FIELD_DURATION_MS, 12.5,
                                                &error));
    }
    must(testodelta_builder_finish(builder, options, &made, &error));
    testodelta_run_free(made);
    testodelta_builder_free(builder);
}

static void build_samples(void)
{
    static const char *const endpoints[] = {"GET /album", "GET /artist", "GET /track"};
    size_t count = strtoul(argument, NULL, 10);
    testodelta_builder *builder;
    testodelta_run *made;

    must(testodelta_builder_new(TESTODELTA_RUN_LOAD, &builder, &error));
    for (size_t i = 1; i <= count; i++)
        must(testodelta_builder_add_sample(builder, endpoints[i % 3], (double)i * 3,
                                           (double)(i * 7919 % 100003) / 500, i % 100 != 0,
                                           &error));
    must(testodelta_builder_finish(builder, options, &made, &error));
    testodelta_run_free(made);
    testodelta_builder_free(builder);
}

static void skip_first(void)
{
    must(testodelta_options_set_number(options, TESTODELTA_OPTION_SKIP_FIRST, 1, &error));
    compare_paths();
    must(testodelta_options_set_number(options, TESTODELTA_OPTION_SKIP_FIRST, 0, &error));
}

static void select_part(void)
{
    must(testodelta_options_set_text(options, TESTODELTA_OPTION_ONLY, "tests.album.*", &error));
    compare();
    must(testodelta_options_set_text(options, TESTODELTA_OPTION_ONLY, NULL, &error));
}

static void store(void)
{
    testodelta_report *made;

    must(testodelta_store_compare(argument, NULL, 0, runs[1], options, &made, &error));
    testodelta_report_free(made);
}

static void ask_history(void)
{
    testodelta_history *made;
    char *text;

    must(testodelta_history_new(options, &made, &error));
    must(testodelta_history_add_path(made, argument, options, &error));
    must(testodelta_history_render(made, TESTODELTA_OUTPUT_TEXT, options, &text, &error));
    testodelta_text_free(text);
    testodelta_history_free(made);
}

static void save(void)
{
    must(testodelta_run_save(runs[0], scratch, &error));
}

static void history(void)
{
    testodelta_history *made;

    must(testodelta_history_new(options, &made, &error));
    must(testodelta_history_add_path(made, argument, options, &error));
    testodelta_options_set_history(options, made);
    compare();
    testodelta_options_set_history(options, NULL);
    testodelta_history_free(made);
}

static void render(void)
{
    testodelta_output output = 0;
    char *text;

    while (testodelta_output_name(output) && strcmp(testodelta_output_name(output), argument) != 0)
        output++;
    must(testodelta_report_render(report, output, options, &text, &error));
    testodelta_text_free(text);
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double best_time(void (*operation)(void))
{
    double began = now();
    double best = 0;

    for (int round = 0; round < FEWEST_ROUNDS || now() - began < ENOUGH_SECONDS; round++) {
        double start = now();
        double taken;

        operation();
        taken = now() - start;
        best = round == 0 || taken < best ? taken : best;
    }
    return best;
}

static bool time_operation(const char *name)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } operations[] = {
        {"compare_paths", compare_paths},
        {"compare", compare},
        {"delta", delta},
        {"case_diff", case_diff},
        {"walk", walk},
        {"build", build},
        {"build_in_bulk", build}, /* what the bindings' bulk calls are measured against */
        {"samples", build_samples},
        {"samples_in_bulk", build_samples},
        {"skip_first", skip_first},
        {"select", select_part},
        {"store", store},
        {"ask_history", ask_history},
        {"save", save},
        {"history", history},
        {"render", render},
    };
    size_t size = strcspn(name, ":");

    argument = name + size + (name[size] != '\0');
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
        if (strlen(operations[i].name) != size || strncmp(operations[i].name, name, size) != 0)
            continue;
        if (operations[i].run != compare_paths && !report) {
            must(testodelta_run_read(paths[0], options, &runs[0], &error));
            must(testodelta_run_read(paths[1], options, &runs[1], &error));
            must(testodelta_compare(runs[0], runs[1], options, &report, &error));
        }
        return printf("%s %.9f\n", name, best_time(operations[i].run)) > 0;
    }
    return false;
}

int main(int argc, char **argv)
{
    bool ok = argc > 4;

    must(testodelta_options_new(&options, &error));
    for (int i = 4; ok && i < argc; i++) {
        paths[0] = argv[1];
        paths[1] = argv[2];
        scratch = argv[3];
        ok = time_operation(argv[i]);
    }
    if (!ok)
        (void)fputs("usage: client BASELINE CURRENT SCRATCH OPERATION...\n", stderr);
    testodelta_report_free(report);
    testodelta_run_free(runs[0]);
    testodelta_run_free(runs[1]);
    testodelta_options_free(options);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
