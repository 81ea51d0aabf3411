#include "formats/json_cases.h"

/* Whether the member had a value of the handler's shape. */
static bool read_member(struct tdi_json *json, const struct tdi_json_handler *handler, void *state)
{
    if (handler->shape == TDI_JSON_ONE_VALUE) {
        handler->read(state);
        return true;
    }
    if (!tdi_json_enter(json, TDI_JSON_ARRAY))
        return false;
    while (tdi_json_next_element(json))
        handler->read(state);
    return true;
}

void tdi_json_cases_read_object(struct tdi_json_cases *cases,
                                const struct tdi_json_handler *handlers, void *state)
{
    struct tdi_json *json = &cases->json;
    bool is_object = tdi_json_enter(json, TDI_JSON_OBJECT);
    bool has_needed_list = false;
    struct tdi_text name;

    while (is_object && tdi_json_next_member(json, &name)) {
        const struct tdi_json_handler *handler = handlers;

        while (handler->name && !tdi_text_is(name, handler->name))
            handler++;
        if (!handler->name)
            tdi_json_skip(json);
        else if (read_member(json, handler, state))
            has_needed_list |= handler->shape == TDI_JSON_NEEDED_LIST;
    }
    for (; handlers->name && !has_needed_list; handlers++)
        if (handlers->shape == TDI_JSON_NEEDED_LIST)
            tdi_stream_fail(json->stream, NULL, "%s needs the array \"%s\" here",
                            cases->reading->format->description, handlers->name);
}

struct tdi_text tdi_json_cases_tags(struct tdi_json_cases *cases, struct tdi_json_value list)
{
    cases->tags.size = 0;
    tdi_json_append_tags(&cases->json, list, &cases->tags);
    return tdi_buffer_text(&cases->tags);
}

void tdi_json_cases_add(struct tdi_json_cases *cases, struct tdi_new_case *test)
{
    bool has_failed = cases->key.failed || cases->group.failed || cases->tags.failed ||
                      cases->source_file.failed || cases->message.failed || cases->detail.failed;

    if (test->name.size == 0)
        test->name = tdi_text_of(TDI_UNNAMED);
    if (tdi_is_failing(test->status)) {
        cases->failures++;
        if (test->message.size == 0)
            test->message = test->detail;
    }
    tdi_reading_add_time(cases->reading, test->start, test->duration_ns);
    if (tdi_reading_allocated(cases->reading, !has_failed))
        tdi_reading_add_case(cases->reading, test);
}

void tdi_json_cases_add_error(struct tdi_json_cases *cases, struct tdi_new_case error)
{
    error.status = TESTODELTA_CASE_BROKEN;
    error.duration_ns = TDI_NO_DURATION;
    tdi_json_cases_add(cases, &error);
}

void tdi_json_cases_add_run_error(struct tdi_json_cases *cases, struct tdi_text message,
                                  struct tdi_text detail)
{
    struct tdi_new_case error = {
        .name = tdi_text_of(TDI_WHOLE_RUN),
        .message = message,
        .detail = detail,
        .place = tdi_reading_place(cases->reading, TDI_NO_TEXT, NULL),
        .flags = TDI_CASE_CUT_SHORT,
    };

    tdi_json_cases_add_error(cases, error);
}

void tdi_json_cases_expect_failure(struct tdi_json_cases *cases)
{
    if (cases->failures == 0)
        tdi_draft_note(cases->reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                       "%s: the run failed, but none of its tests did",
                       cases->json.stream->bytes->path);
}

void tdi_json_cases_close(struct tdi_json_cases *cases)
{
    tdi_json_end(&cases->json);
    tdi_json_close(&cases->json);
    tdi_buffer_free(&cases->key);
    tdi_buffer_free(&cases->group);
    tdi_buffer_free(&cases->tags);
    tdi_buffer_free(&cases->source_file);
    tdi_buffer_free(&cases->message);
    tdi_buffer_free(&cases->detail);
}
