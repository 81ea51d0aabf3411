#include "model/runs.h"

static double read_back(const char *number)
{
    return metric(
        read_text(json(formatted("{'passed': 1, 'custom_metrics': {'m': %s}}", number)), NULL),
        "m");
}

START_TEST(numbers_are_read_as_the_c_library_reads_them)
{
    static const char *const hard[] = {"0",
                                       "0.1",
                                       "-2.5e-3",
                                       "1E+20",
                                       "999999999999999",
                                       "9007199254740993",
                                       "0.30000000000000004",
                                       "4.9e-324"};
    uint64_t state = 1;

    for (size_t i = 0; i < COUNT(hard); i++)
        ck_assert_double_eq(read_back(hard[i]), strtod(hard[i], NULL));
    for (int i = 0; i < 300; i++) {
        int whole = (int)random_below(&state, 1000000000);
        const char *text = formatted("%d.%0*d", whole, i % 10, (int)random_below(&state, 1000000));

        ck_assert_double_eq(read_back(text), strtod(text, NULL));
    }
}
END_TEST

START_TEST(what_is_no_finite_number_is_refused)
{
    static const char *const bad[] = {"NaN", "Infinity", "1e999", "0x10", "'1'"};

    for (size_t i = 0; i < COUNT(bad); i++)
        refuse_text(json(formatted("{'total_tests': 1, 'passed': %s}", bad[i])), NULL,
                    TESTODELTA_ERR_MALFORMED);
}
END_TEST

START_TEST(numbers_are_written_shortly_and_read_back_exactly)
{
    const char *text = read_file(saved_as("run.json", test_run("a=0.1; b=-0; c=1200")), NULL);
    uint64_t state = 1;

    assert_contains(text, "0.1");
    ck_assert(!strstr(text, "0.10") && !strstr(text, "-0") && !strstr(text, "1200."));
    for (int i = 0; i < 50; i++) {
        double value = ldexp((double)random_below(&state, 1ULL << 40) / -3, i * 12 - 400);

        ck_assert_double_eq(metric(saved_copy(test_run(formatted("m=%a", value))), "m"), value);
    }
}
END_TEST

START_TEST(the_id_of_a_load_run_stays_an_integer_if_it_is_one)
{
    static const char *const cases[][2] = {
        {"9223372036854775807", " 9223372036854775807"},
        {"-9223372036854775808", " -9223372036854775808"},
        {"9223372036854775808", "\"9223372036854775808\""},
        {"007", "\"007\""},
    };

    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(render(compare(load_run(""),
                                       saved_copy(load_run(formatted("id=%s", cases[i][0]))), NULL),
                               TESTODELTA_OUTPUT_JSON, NULL),
                        cases[i][1]);
}
END_TEST

START_TEST(people_get_three_digits_in_a_fitting_unit)
{
    static const char *const cases[][2] = {
        {"size=1234567", "1,234,567"},
        {"size=-0.012345", "-0.0123"},
        {"size=1e-9", "1e-09"},
        {"size=1e100", "1e+100"},
        {"latency_p50=0", "0 ms"},
        {"latency_p50=12.345", "12.3 ms"},
        {"latency_p50=1250", "1.25 s"},
        {"latency_p50=1e100", "1e+97 s"},
        {"durationSeconds=125", "2 min 5 s"},
        {"durationSeconds=7200", "2 h"},
        {"successRate=99.98", "99.98%"},
        {"avgRps=131.54", "132/s"},
    };
    const testodelta_options *options = with_policy("{'metrics': {'*': {'fail_above': -1}}}");

    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *run = formatted("peakRps=1;%s", cases[i][0]);

        assert_contains(render(compare_loads(run, run, options), TESTODELTA_OUTPUT_JSON, NULL),
                        formatted(" is %s, above", cases[i][1]));
    }
}
END_TEST

SUITE("numbers", numbers_are_read_as_the_c_library_reads_them, what_is_no_finite_number_is_refused,
      numbers_are_written_shortly_and_read_back_exactly,
      the_id_of_a_load_run_stays_an_integer_if_it_is_one, people_get_three_digits_in_a_fitting_unit)
