#include "formats/allure_fixtures.h"

#include "model/fold.h"

/* A marker's key is the uuid of a result, and its place has one of these as the format. */
static const char failed_result[] = "failed Allure result";
static const char failed_teardown[] = "failed Allure tear-down";

static void add_marker(struct tdi_reading *reading, const char *kind, struct tdi_new_case marker)
{
    struct tdi_place place = tdi_reading_base_place(reading, TDI_NO_TEXT);

    place.format = kind;
    marker.place = tdi_draft_place(reading->draft, place);
    marker.status = TESTODELTA_CASE_BROKEN;
    tdi_reading_allocated(reading, tdi_draft_add_case(reading->draft, &marker) != NULL);
}

void tdi_allure_mark_failed_result(struct tdi_reading *reading, struct tdi_text uuid)
{
    if (uuid.size)
        add_marker(reading, failed_result, (struct tdi_new_case){.name = uuid});
}

void tdi_allure_mark_failed_teardown(struct tdi_reading *reading, struct tdi_text name,
                                     struct tdi_text message, struct tdi_text only_child)
{
    add_marker(reading, failed_teardown,
               (struct tdi_new_case){.id = only_child,
                                     .name = name.size ? name : tdi_text_of(TDI_UNNAMED),
                                     .message = message});
}

static bool has_text(const struct tdi_names *texts, const char *text)
{
    return text && tdi_names_find(texts, tdi_text_of(text)) != TDI_NO_INDEX;
}

/* A tear-down is accounted for if its only test fails, or if any test fails with its message. */
static void note_unmatched(struct tdi_draft *draft)
{
    const testodelta_case *cases = draft->run->cases.items;
    struct tdi_names failures = {0}; /* their uuids and messages */
    struct tdi_arena arena = {0};

    for (size_t i = 0; i < draft->run->cases.count; i++) {
        if (cases[i].place->format == failed_result)
            tdi_names_share(&failures, &arena, tdi_text_of(cases[i].key));
        else if (cases[i].place->format != failed_teardown && tdi_is_failing(cases[i].status))
            tdi_names_share(&failures, &arena, tdi_text_of(tdi_case_message(&cases[i])));
    }
    for (size_t i = 0; i < draft->run->cases.count; i++) {
        const char *message = tdi_case_message(&cases[i]);

        if (cases[i].place->format == failed_teardown && !has_text(&failures, cases[i].key) &&
            !has_text(&failures, message))
            tdi_draft_note(draft, TDI_NOTE_HIDDEN_FAILURE, "the tear-down \"%.200s\" failed: %s",
                           cases[i].name, message ? message : "no message");
    }
    tdi_draft_allocated(draft, !arena.failed);
    tdi_names_free(&failures);
    tdi_arena_free(&arena);
}

void tdi_allure_match_teardowns(struct tdi_draft *draft)
{
    testodelta_case *cases = draft->run->cases.items;
    bool has_teardown = false;

    for (size_t i = 0; i < draft->run->cases.count; i++)
        has_teardown |= cases[i].place->format == failed_teardown;
    if (has_teardown)
        note_unmatched(draft);
    for (size_t i = 0; i < draft->run->cases.count; i++)
        if (cases[i].place->format == failed_result || cases[i].place->format == failed_teardown)
            cases[i].key = NULL;
    tdi_draft_compact(draft, 0);
}
