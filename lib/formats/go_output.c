#include "formats/go_output.h"

#include "model/cause.h"

enum {
    BLOCK_BYTES = (TDI_MAX_MESSAGE_BYTES - TDI_CUT_MARK_BYTES) / 2,
    KEPT_BYTES = 16 * 1024 /* for each test that is running */
};

/* Drops whole lines, since a cut within one could split an escape. */
static void drop_first_half(struct tdi_go_output *output)
{
    size_t count = output->later_half - 1;

    tdi_buffer_drop(&output->text, count);
    output->text.data[0] = '"';
    output->message_start -= count;
    output->last_block -= count;
    output->has_lost_start |= count != 0;
}

static void start_block(struct tdi_go_output *output)
{
    output->message_start = output->last_block;
    output->last_block = output->text.size;
    if (output->message_start - output->later_half > KEPT_BYTES / 2) {
        drop_first_half(output);
        output->later_half = output->message_start;
    }
}

/* The cause of a failure is printed last, except for a panic, after which come the stacks. */
bool tdi_go_output_add(struct tdi_go_output *output, struct tdi_text line)
{
    bool is_panic = !output->has_panic && tdi_text_starts(line, "panic: ");

    if (is_panic || output->text.size == 0) {
        tdi_buffer_set(&output->text, tdi_text_of("\""));
        output->message_start = output->last_block = output->later_half = 1;
        output->has_panic = is_panic;
        output->has_lost_start = false;
    } else if (output->has_panic) {
        if (output->text.size > KEPT_BYTES)
            return true;
    } else if (output->text.size + line.size - output->last_block > BLOCK_BYTES) {
        start_block(output);
    }
    tdi_buffer_append_text(&output->text, line);
    return !output->text.failed;
}

/* The text from `start` to the closing quote. The byte before it becomes the opening quote. */
static struct tdi_text decode_from(struct tdi_buffer *text, size_t start, struct tdi_json *json)
{
    struct tdi_json_value string = {.type = TDI_JSON_STRING, .escaped = true};

    text->data[start - 1] = '"';
    string.span = (struct tdi_text){text->data + start, text->size - start - 1};
    return tdi_json_string(json, string);
}

/* The last lines, with the code of all. What is left of a longer output starts by chance. */
static struct tdi_text take_end(struct tdi_go_output *output, struct tdi_json *json,
                                struct tdi_draft *draft, struct tdi_text whole)
{
    struct tdi_text end = decode_from(&output->text, output->message_start, json);

    if (output->has_lost_start)
        return end;
    tdi_buffer_set(&output->text, end);
    tdi_append_cut_mark(&output->text, tdi_draft_cause_code(draft, whole, NULL));
    return tdi_buffer_text(&output->text);
}

bool tdi_go_output_take(struct tdi_go_output *output, struct tdi_json *json,
                        struct tdi_draft *draft, struct tdi_new_case *test)
{
    if (output->text.size == 0)
        return true;
    tdi_buffer_append_char(&output->text, '"');
    if (output->text.failed)
        return false;
    test->message = test->detail = decode_from(&output->text, 1, json);
    if (output->has_panic)
        test->message = tdi_text_split(&test->message, '\n');
    else if (output->message_start > 1)
        test->message = take_end(output, json, draft, test->detail);
    output->text.size = 0;
    output->has_panic = false;
    return !output->text.failed;
}

/*
 * Passes `literal`, and the bytes after it up to a quote, a backslash or a control character. The
 * stream's padding stops both steps. Accepts and gives NULL for text that does not match.
 */
static TDI_HOT const char *skip_part(const char *at, const char *literal)
{
    unsigned stops;

    if (!at || !tdi_text_is((struct tdi_text){at, strlen(literal)}, literal))
        return NULL;
    for (at += strlen(literal); !(stops = tdi_json_stops_at(at));)
        at += TDI_BLOCK_SIZE;
    return at + tdi_first_bit(stops);
}

bool tdi_go_skip_status_event(struct tdi_stream *stream)
{
    static const char ending[] = "\\n\"}\n";
    const char *at = skip_part(stream->at, "{\"Time\":\"");
    const char *end;

    at = skip_part(at, "\",\"Action\":\"output\",\"Package\":\"");
    at = skip_part(at, "\",\"Test\":\"");
    end = skip_part(at, "\",\"Output\":\"=== ");
    if (!end)
        end = skip_part(at, "\",\"Output\":\"--- ");
    if (!end || memcmp(end, ending, strlen(ending)) != 0)
        return false;
    stream->at = end + strlen(ending);
    return true;
}
