/* Made-up load runs with samples. */
#ifndef TESTS_LOAD_SCRIPTS_H
#define TESTS_LOAD_SCRIPTS_H

#include <stdio.h>

#include "gate/verdicts.h"

#define START_MS 1790000000000

/* Fifty requests a second for a minute, to three endpoints, of which "pay" has one in ten. */
struct script {
    const char *host;
    double pay_factor;
    const char *pay_status;
    double slow_from; /* seconds */
    double slow_to;
    double slow_factor;
    double climb; /* how much slower the end is, as a factor less one */
    long long day;
    int delay_ms;
    double tail_factor;  /* of one request in 31 */
    double failing_from; /* seconds */
    double failing_to;
    int rare_names; /* so many requests have an endpoint of their own */
    const char *search_host;
};

static inline const char *jtl(struct script script)
{
    static const char *const paths[] = {"/pay", "/home", "/search"};
    uint64_t state = 7;
    size_t size;
    char *text;
    FILE *out = open_memstream(&text, &size);

    (void)fputs("timeStamp,elapsed,label,responseCode\n", out);
    for (int i = 0; i < 3000; i++) {
        int endpoint = i % 10 ? 1 + i % 2 : 0;
        const char *host = endpoint == 2 && script.search_host ? script.search_host : script.host;
        const char *status = endpoint == 0 && script.pay_status ? script.pay_status : "200";
        double second = i / 50.0;
        double ms = (double)(40 + random_below(&state, 40)) * (1 + script.climb * second / 60);

        if (endpoint == 0 && script.pay_factor != 0)
            ms *= script.pay_factor;
        if (second >= script.slow_from && second < script.slow_to)
            ms *= script.slow_factor;
        if (i % 31 == 0 && script.tail_factor != 0)
            ms *= script.tail_factor;
        if (second >= script.failing_from && second < script.failing_to)
            status = "500";
        (void)fprintf(
            out, "%lld,%.0f,%s%s,%s\n",
            START_MS + script.day * 86400000 + script.delay_ms + i * 20LL, ms, host ? host : "",
            3000 - i <= script.rare_names ? formatted("/rare%dx", i) : paths[endpoint], status);
    }
    ck_assert_int_eq(fclose(out), 0);
    return keep_until_end(text, free);
}

#define JTL(...) jtl((struct script){__VA_ARGS__})
#define USUAL JTL(.day = 0)
#define WARM_UP JTL(.slow_to = 15, .slow_factor = 5)

/* Runs that were saved without the options must be judged alike. */
static inline const testodelta_report *judged(const char *baseline, const char *current,
                                              const testodelta_options *options)
{
    const testodelta_report *report =
        compare(read_text(baseline, options), read_text(current, options), options);

    assert_text(judgement(compare(saved_copy(read_text(baseline, NULL)),
                                  saved_copy(read_text(current, NULL)), options)),
                judgement(report));
    return report;
}

#endif
