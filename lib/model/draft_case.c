/* Adding a case to a draft: its key, and the fields that are cleaned on the way in. */
#include "base/hash.h"
#include "base/utf8.h"
#include "model/draft.h"

/* The size of the colour code that `text` starts with, or 0. In XML, ESC has become its symbol. */
static size_t colour_code_size(struct tdi_text text)
{
    size_t size = tdi_text_starts(text, "\x1B[") ? 2 : tdi_text_starts(text, "\u241B[") ? 4 : 0;

    if (size == 0)
        return 0;
    while (size < text.size && (tdi_is_digit(text.data[size]) || text.data[size] == ';'))
        size++;
    return size < text.size && tdi_is_letter(text.data[size]) ? size + 1 : 0;
}

const char *tdi_draft_message(struct tdi_draft *draft, struct tdi_text message)
{
    static const char ellipsis[] = "\u2026";
    struct tdi_buffer *clean = &draft->scratch;

    message = tdi_text_trim(message);
    if (message.size == 0 || !tdi_buffer_reserve(clean, TDI_MAX_MESSAGE_BYTES + 1))
        return NULL;
    for (clean->size = 0; message.size && clean->size <= TDI_MAX_MESSAGE_BYTES;) {
        size_t dropped = tdi_text_starts(message, "\r\n") ? 1 : colour_code_size(message);

        if (!dropped)
            clean->data[clean->size++] = message.data[0];
        message = tdi_text_after(message, dropped ? dropped : 1);
    }
    if (clean->size > TDI_MAX_MESSAGE_BYTES) {
        clean->size =
            tdi_utf8_prefix(tdi_buffer_text(clean), TDI_MAX_MESSAGE_BYTES - strlen(ellipsis)).size;
        tdi_buffer_append_string(clean, ellipsis);
    }
    return tdi_draft_share(draft, tdi_text_trim(tdi_buffer_text(clean)));
}

static char *put(char *at, struct tdi_text text)
{
    if (text.size)
        memcpy(at, text.data, text.size);
    return at + text.size;
}

/* Stores class::name once, with the name as its tail. */
static void derive_key(struct tdi_arena *arena, const struct tdi_new_case *fields,
                       testodelta_case *test)
{
    struct tdi_text prefix =
        tdi_text_equals(fields->class_name, fields->name) ? TDI_NO_TEXT : fields->class_name;
    struct tdi_text separator = prefix.size ? tdi_text_of(TDI_KEY_SEPARATOR) : TDI_NO_TEXT;
    size_t size = prefix.size + separator.size + fields->name.size;
    char *key = tdi_arena_bytes(arena, size + 1);

    if (!key)
        return;
    *put(put(put(key, prefix), separator), fields->name) = '\0';
    test->key = key;
    test->name = key + size - fields->name.size;
    test->key_hash = (uint32_t)tdi_hash(0, key, size);
}

static void set_names(struct tdi_arena *arena, const struct tdi_new_case *fields,
                      testodelta_case *test)
{
    struct tdi_text key = fields->id;

    if (!tdi_text_is_blank(fields->full_name))
        test->full_name = tdi_arena_copy(arena, fields->full_name);
    if (tdi_text_is_blank(key))
        key = test->full_name ? fields->full_name : fields->last_resort_id;
    if (tdi_text_is_blank(key)) {
        derive_key(arena, fields, test);
        return;
    }
    test->key =
        tdi_text_equals(key, fields->full_name) ? test->full_name : tdi_arena_copy(arena, key);
    test->key_hash = (uint32_t)tdi_hash_text(0, key);
    test->name = fields->name.size ? tdi_arena_copy(arena, fields->name)
                 : test->full_name ? test->full_name
                                   : test->key;
}

struct tdi_rare_fields *tdi_draft_rare_fields(struct tdi_draft *draft,
                                              struct tdi_rare_fields fields)
{
    static const struct tdi_rare_fields none;
    struct tdi_rare_fields **latest = &draft->latest_rare_fields;

    if (memcmp(&fields, &none, sizeof fields) == 0)
        return NULL;
    if (*latest && memcmp(&fields, *latest, sizeof fields) == 0)
        return *latest;
    *latest = tdi_arena_new(&draft->run->arena, 1, sizeof fields);
    if (*latest)
        **latest = fields;
    return *latest;
}

void tdi_tags_append(struct tdi_buffer *tags, struct tdi_text tag)
{
    if (tdi_text_is_blank(tag))
        return;
    if (tags->size)
        tdi_buffer_append_char(tags, '\n');
    tdi_buffer_append_text(tags, tdi_text_trim(tag));
}

void tdi_draft_describe_case(struct tdi_draft *draft, testodelta_case *test,
                             const struct tdi_new_case *fields)
{
    test->message = tdi_draft_message(draft, fields->message);
}

testodelta_case *tdi_draft_add_case(struct tdi_draft *draft, const struct tdi_new_case *fields)
{
    testodelta_run *run = draft->run;
    testodelta_case test = {
        .group = tdi_draft_share(draft, fields->group.size ? fields->group : fields->class_name),
        .place = fields->place,
        .duration_ns = fields->duration_ns,
        .start = fields->start,
        .attempts = (uint16_t)TDI_MIN(TDI_MAX(fields->attempts, 1), UINT16_MAX),
        .status = (uint8_t)fields->status,
        .flags = (uint8_t)(fields->flags & ~(unsigned)TDI_CASE_LOCATED),
    };

    if (test.status != TESTODELTA_CASE_PASSED)
        test.flags &= (uint8_t)~TDI_CASE_FLAKY;
    set_names(&run->arena, fields, &test);
    tdi_draft_describe_case(draft, &test, fields);
    if (!tdi_draft_is_sound(draft) || !tdi_draft_allocated(draft, TDI_ARRAY_PUSH(run->cases, test)))
        return NULL;
    run->content = TDI_CONTENT_RECORDS;
    draft->has_unordered_cases |= (test.flags & TDI_CASE_UNORDERED) != 0;
    return &run->cases.items[run->cases.count - 1];
}
