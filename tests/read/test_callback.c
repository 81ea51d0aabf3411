/* Reading from a function of the caller's. */
#include <pthread.h>

#include "support/inputs.h"

struct source {
    const char *rest;
    size_t step;
    bool stops; /* instead of ending */
    size_t overstatement;
    pthread_t thread;
};

static bool give(void *data, char *bytes, size_t capacity, size_t *size)
{
    struct source *source = data;
    size_t count = strnlen(source->rest, source->step < capacity ? source->step : capacity);

    ck_assert(pthread_equal(source->thread, pthread_self()));
    memcpy(bytes, source->rest, count);
    source->rest += count;
    *size = count + source->overstatement;
    return count || !source->stops;
}

static testodelta_status read_from(struct source source, testodelta_run **run)
{
    testodelta_options *options = options_with_number(TESTODELTA_OPTION_THREADS, 4);

    source.thread = pthread_self();
    assert_ok(testodelta_options_set_flag(options, TESTODELTA_OPTION_SKIP_UNREADABLE, true, NULL));
    return testodelta_run_read_callback(give, &source, options, run, NULL);
}

START_TEST(the_size_of_the_pieces_changes_nothing)
{
    static const size_t steps[] = {7, 4096, SIZE_MAX};
    const char *text = formatted("<testsuites>%s</testsuites>", repeated(junit_of("é !b"), 800));

    for (size_t i = 0; i < COUNT(steps); i++) {
        testodelta_run *run;

        assert_ok(read_from((struct source){.rest = text, .step = steps[i]}, &run));
        ck_assert(strcmp(saved_form(run), saved_form(read_text(text, NULL))) == 0);
        testodelta_run_free(run);
    }
}
END_TEST

START_TEST(a_callback_that_stops_or_overstates_gives_no_run)
{
    testodelta_run *run;

    ck_assert_int_eq(
        read_from((struct source){.rest = "1..1\nok 1\n", .step = 5, .stops = true}, &run),
        TESTODELTA_ERR_CANCELLED);
    ck_assert_int_eq(read_from((struct source){.rest = "", .overstatement = SIZE_MAX}, &run),
                     TESTODELTA_ERR_INVALID_ARGUMENT);
    ck_assert_int_eq(testodelta_run_read_callback(NULL, NULL, NULL, &run, NULL),
                     TESTODELTA_ERR_INVALID_ARGUMENT);
    ck_assert_ptr_null(run);
}
END_TEST

SUITE("callback", the_size_of_the_pieces_changes_nothing,
      a_callback_that_stops_or_overstates_gives_no_run)
