/*
 * A load generator. It times each request, and saves the run for testodelta diff.
 *
 *     load run.json
 *
 * Build it with: cc load.c $(pkg-config --cflags --libs libtestodelta)
 */
#include <stdio.h>
#include <testodelta.h>
#include <time.h>

enum {
    REQUEST_COUNT = 200
};

/* Any clock serves: only the differences between the start times count. */
static double now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Stands for your client. It returns an HTTP status. */
static int send_request(int number)
{
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    return number % 50 == 0 ? 503 : 200;
}

/* No status needs checking here: after a failed call, testodelta_builder_finish fails. */
static void generate_load(testodelta_builder *builder)
{
    for (int number = 1; number <= REQUEST_COUNT; number++) {
        const char *endpoint = number % 2 ? "GET /cart" : "POST /pay";
        double start_ms = now_ms();
        int status = send_request(number);

        testodelta_builder_add_sample(builder, endpoint, start_ms, now_ms() - start_ms,
                                      status < 400, NULL);
        testodelta_builder_add_measure(builder, TESTODELTA_MEASURE_CHECK, "status is 200",
                                       status == 200, NULL);
    }
}

int main(int argc, char **argv)
{
    testodelta_error *error = NULL;
    testodelta_builder *builder;
    testodelta_run *run = NULL;
    testodelta_status status;

    if (argc != 2) {
        (void)fputs("usage: load OUTPUT\n", stderr);
        return 2;
    }
    status = testodelta_builder_new(TESTODELTA_RUN_LOAD, &builder, &error);
    if (status == TESTODELTA_OK) {
        generate_load(builder);
        status = testodelta_builder_finish(builder, NULL, &run, &error);
    }
    if (status == TESTODELTA_OK)
        status = testodelta_run_save(run, argv[1], &error);
    if (status != TESTODELTA_OK)
        (void)fprintf(stderr, "load: %s\n", testodelta_error_get_message(error));
    testodelta_error_free(error);
    testodelta_run_free(run);
    testodelta_builder_free(builder);
    return status == TESTODELTA_OK ? 0 : 2;
}
