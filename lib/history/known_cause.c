#include "history/known_cause.h"

#include "model/cause.h"

void tdi_known_cause_start(struct tdi_known_cause *known, const testodelta_case *test)
{
    known->test = test;
    known->count = 0;
    known->is_new.size = 0;
}

/* The test's own numbers are new where they differ from the first earlier message's. */
static void take_first(struct tdi_known_cause *known, const testodelta_case *earlier)
{
    struct tdi_text first;
    struct tdi_text own;

    tdi_cause_values(earlier, &known->first_numbers);
    tdi_cause_values(known->test, &known->scratch);
    first = tdi_buffer_text(&known->first_numbers);
    /* Of messages that were cut, one may show a few numbers more. */
    for (own = tdi_buffer_text(&known->scratch); own.size && first.size;)
        tdi_buffer_append_char(
            &known->is_new,
            (char)!tdi_text_equals(tdi_text_split(&own, '\n'), tdi_text_split(&first, '\n')));
}

/* A number that is seen to vary is not new, whatever it is. */
static void take_further(struct tdi_known_cause *known, const testodelta_case *earlier)
{
    struct tdi_text first = tdi_buffer_text(&known->first_numbers);
    struct tdi_text further;

    tdi_cause_values(earlier, &known->scratch);
    further = tdi_buffer_text(&known->scratch);
    for (size_t i = 0; i < known->is_new.size; i++)
        if (!tdi_text_equals(tdi_text_split(&further, '\n'), tdi_text_split(&first, '\n')))
            known->is_new.data[i] = false;
}

bool tdi_known_cause_add(struct tdi_known_cause *known, const char *message)
{
    const testodelta_case earlier = {.name = known->test->name,
                                     .rare = &(struct tdi_rare_fields){.message = message}};

    /* A failure without a message has no cause that could be the same. */
    if (!message || !tdi_same_cause(&earlier, known->test, &known->scratch))
        return false;
    if (known->count++ == 0)
        take_first(known, &earlier);
    else
        take_further(known, &earlier);
    return true;
}

uint32_t tdi_known_cause_count(const struct tdi_known_cause *known)
{
    for (size_t i = 0; i < known->is_new.size; i++)
        if (known->is_new.data[i])
            return 0;
    return known->count;
}

bool tdi_known_cause_free(struct tdi_known_cause *known)
{
    bool ok = !known->first_numbers.failed && !known->is_new.failed && !known->scratch.failed;

    tdi_buffer_free(&known->first_numbers);
    tdi_buffer_free(&known->is_new);
    tdi_buffer_free(&known->scratch);
    return ok;
}
