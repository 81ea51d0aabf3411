/* Adding a case to a draft: its key, and the fields that are cleaned on the way in. */
#include "base/block.h"
#include "base/hash.h"
#include "base/utf8.h"
#include "model/cause.h"
#include "model/location.h"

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

static bool cannot_start_dropped_text(char c)
{
    return c != '\r' && c != '\x1B' && c != '\xE2';
}

/* How many leading bytes surely stay. */
static size_t plain_size(struct tdi_text text)
{
    size_t size = 0;

    for (; size + TDI_BLOCK_SIZE <= text.size; size += TDI_BLOCK_SIZE) {
        tdi_block block = tdi_block_at(text.data + size);

        if (tdi_match_bits((block == '\r') | (block == 0x1B) | (block == 0xE2)))
            break;
    }
    return size + tdi_text_span(tdi_text_after(text, size), cannot_start_dropped_text);
}

/*
 * Without colour codes, the CR of a CRLF and surrounding space. It may lie in the draft's scratch.
 */
static struct tdi_text clean(struct tdi_draft *draft, struct tdi_text text)
{
    struct tdi_buffer *out = &draft->scratch;
    size_t plain = plain_size(text);

    if (plain == text.size)
        return tdi_text_trim(text);
    for (out->size = 0; text.size; plain = plain_size(text)) {
        struct tdi_text rest = tdi_text_after(text, plain);
        size_t dropped = tdi_text_starts(rest, "\r\n") ? 1 : colour_code_size(rest);

        if (rest.size && !dropped)
            plain++;
        tdi_buffer_append(out, text.data, plain);
        text = tdi_text_after(text, plain + dropped);
    }
    return tdi_text_trim(tdi_buffer_text(out));
}

/* Frees `text`. */
static const char *share_buffer(struct tdi_draft *draft, struct tdi_buffer *text)
{
    const char *copy = tdi_draft_share(draft, tdi_buffer_text(text));

    tdi_draft_allocated(draft, !text->failed);
    tdi_buffer_free(text);
    return copy;
}

uint32_t tdi_draft_cause_code(struct tdi_draft *draft, struct tdi_text message, const char *name)
{
    struct tdi_buffer scratch = {0};
    uint32_t code = 0;

    while (message.size) {
        struct tdi_text raw = tdi_text_before_mark(message, TDI_ERROR_SEPARATOR);
        struct tdi_text error = tdi_draft_mask(draft, clean(draft, raw));

        /* A reader may take a part of what it has read up to its limit. */
        code += raw.size > TDI_RAW_TEXT_BYTES / 2 ? tdi_cause_code_of_start(error, name, &scratch)
                                                  : tdi_cause_code(error, name, &scratch);
        message = tdi_text_after(message, raw.size + strlen(TDI_ERROR_SEPARATOR));
    }
    tdi_draft_allocated(draft, !scratch.failed);
    tdi_buffer_free(&scratch);
    return code;
}

/* It is masked before it is cut, since a part of a secret would not be recognised. */
static const char *keep_message(struct tdi_draft *draft, struct tdi_text raw, const char *name)
{
    struct tdi_buffer cut = {0};
    struct tdi_text message;

    if (raw.size == 0)
        return NULL;
    message = tdi_draft_mask(draft, clean(draft, raw));
    if (message.size <= TDI_MAX_MESSAGE_BYTES)
        return tdi_draft_share(draft, message);
    tdi_buffer_set(&cut, tdi_utf8_prefix(message, TDI_MAX_MESSAGE_BYTES - TDI_CUT_MARK_BYTES));
    tdi_append_cut_mark(&cut, tdi_draft_cause_code(draft, raw, name));
    return share_buffer(draft, &cut);
}

const char *tdi_draft_message(struct tdi_draft *draft, struct tdi_text message)
{
    return keep_message(draft, message, NULL);
}

/* Some languages print the cause first, and others last. */
static const char *share_both_ends(struct tdi_draft *draft, struct tdi_text detail)
{
    const size_t half = TDI_MAX_DETAIL_BYTES / 2;
    struct tdi_buffer ends = {0};

    tdi_buffer_set(&ends, tdi_utf8_prefix(detail, half - strlen(TDI_ELLIPSIS)));
    tdi_buffer_append_string(&ends, TDI_ELLIPSIS);
    tdi_buffer_append_text(&ends, tdi_utf8_suffix(detail, half));
    return share_buffer(draft, &ends);
}

static const char *keep_detail(struct tdi_draft *draft, struct tdi_text detail)
{
    const char *copy;

    if (draft->detail_bytes >= TDI_MAX_DETAIL_BYTES_OF_RUN)
        return NULL;
    detail = tdi_draft_mask(draft, detail);
    copy = detail.size > TDI_MAX_DETAIL_BYTES ? share_both_ends(draft, detail)
                                              : tdi_draft_share(draft, detail);
    draft->detail_bytes += tdi_text_of(copy).size;
    return copy;
}

void tdi_draft_cap_details(struct tdi_draft *draft)
{
    size_t bytes = 0;

    if (draft->detail_bytes < TDI_MAX_DETAIL_BYTES_OF_RUN)
        return;
    for (size_t i = 0; i < draft->run->cases.count; i++) {
        testodelta_case *test = &draft->run->cases.items[i];
        struct tdi_rare_fields rare;

        if (!test->rare || !test->rare->detail)
            continue;
        rare = *test->rare;
        if (bytes < TDI_MAX_DETAIL_BYTES_OF_RUN) {
            bytes += strlen(rare.detail);
            continue;
        }
        rare.detail = NULL;
        test->rare = tdi_draft_rare_fields(draft, rare);
    }
}

static char *put(char *at, struct tdi_text text)
{
    if (text.size)
        memcpy(at, text.data, text.size);
    return at + text.size;
}

/* Stores class::name once, with the name as its tail. */
static void derive_key(struct tdi_draft *draft, struct tdi_text class_name, struct tdi_text name,
                       testodelta_case *test)
{
    struct tdi_text prefix = tdi_text_equals(class_name, name) ? TDI_NO_TEXT : class_name;
    struct tdi_text separator = prefix.size ? tdi_text_of(TDI_KEY_SEPARATOR) : TDI_NO_TEXT;
    size_t size = prefix.size + separator.size + name.size;
    char *key = tdi_arena_bytes(&draft->run->arena, size + 1);

    if (!key)
        return;
    *put(put(put(key, prefix), separator), name) = '\0';
    test->key = key;
    test->name = key + size - name.size;
    test->key_hash = (uint32_t)tdi_hash(draft->hash_seed, key, size);
}

/* Most cases have the group of the one before, which need not be looked at again. */
static struct tdi_text share_group(struct tdi_draft *draft, struct tdi_text group)
{
    if (!tdi_text_equals(group, draft->latest_group))
        draft->latest_group =
            tdi_text_of(tdi_draft_share(draft, tdi_draft_mask_name(draft, group)));
    return draft->latest_group;
}

static void set_names(struct tdi_draft *draft, const struct tdi_new_case *fields,
                      testodelta_case *test)
{
    struct tdi_arena *arena = &draft->run->arena;
    struct tdi_text group =
        share_group(draft, fields->group.size ? fields->group : fields->class_name);
    struct tdi_text name = tdi_draft_mask_name(draft, fields->name);
    struct tdi_text full_name = tdi_draft_mask_name(draft, fields->full_name);
    struct tdi_text key = tdi_draft_mask_name(draft, fields->id);

    test->group = group.data;
    if (!tdi_text_is_blank(full_name))
        test->full_name = tdi_arena_copy(arena, full_name);
    if (tdi_text_is_blank(key))
        key = test->full_name ? full_name : tdi_draft_mask_name(draft, fields->last_resort_id);
    if (tdi_text_is_blank(key)) {
        bool is_group = tdi_text_equals(fields->class_name, group);

        derive_key(draft, is_group ? group : tdi_draft_mask_name(draft, fields->class_name), name,
                   test);
        return;
    }
    test->key = tdi_text_equals(key, full_name) ? test->full_name : tdi_arena_copy(arena, key);
    test->key_hash = (uint32_t)tdi_hash_text(draft->hash_seed, key);
    if (name.size)
        test->name = tdi_arena_copy(arena, name);
    else
        test->name = test->full_name ? test->full_name : test->key;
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
    draft->has_absolute_source_files |= tdi_text_is_absolute_path(tdi_text_of(fields.source_file));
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

/* Past the limit, only whole tags are kept. */
static const char *share_tags(struct tdi_draft *draft, struct tdi_text tags)
{
    if (tags.size > TDI_MAX_TAGS_BYTES)
        tags = tdi_text_before_last((struct tdi_text){tags.data, TDI_MAX_TAGS_BYTES + 1}, '\n');
    return tdi_draft_share(draft, tdi_draft_mask_name(draft, tdi_text_trim(tags)));
}

void tdi_draft_describe_case(struct tdi_draft *draft, testodelta_case *test,
                             const struct tdi_new_case *fields)
{
    struct tdi_location location = {.file = fields->source_file};
    struct tdi_rare_fields rare = {0};

    if (fields->source_line <= TDI_LAST_SOURCE_LINE)
        location.line = (size_t)fields->source_line;
    rare.message = keep_message(draft, fields->message, test->name);
    if (fields->tags.size)
        rare.tags = share_tags(draft, fields->tags);
    if (fields->parameters.size)
        rare.parameters = tdi_arena_copy(&draft->run->arena, fields->parameters);
    if (tdi_is_failing(test->status)) {
        struct tdi_text detail = clean(draft, fields->detail);
        bool is_located = (fields->flags & TDI_CASE_LOCATED) && location.file.size;

        rare.detail = keep_detail(draft, detail);
        if (!is_located && !tdi_locate_failure(detail, test, &location))
            tdi_locate_failure(tdi_text_of(rare.message), test, &location);
    }
    location.file = tdi_draft_mask_name(draft, location.file);
    if (location.file.size)
        rare.source_file = tdi_draft_source_file(draft, location);
    if (rare.source_file)
        rare.source_line = location.line;
    test->rare = tdi_draft_rare_fields(draft, rare);
}

testodelta_case *tdi_draft_add_case(struct tdi_draft *draft, const struct tdi_new_case *fields)
{
    testodelta_run *run = draft->run;
    testodelta_case test = {
        .place = fields->place,
        .duration_ns = fields->duration_ns,
        .start = fields->start,
        .attempts = (uint16_t)TDI_MIN(TDI_MAX(fields->attempts, 1), UINT16_MAX),
        .status = (uint8_t)fields->status,
        .flags = (uint8_t)(fields->flags & ~(unsigned)TDI_CASE_LOCATED),
    };

    if (test.status != TESTODELTA_CASE_PASSED)
        test.flags &= (uint8_t)~TDI_CASE_FLAKY;
    set_names(draft, fields, &test);
    if (fields->message.size || fields->detail.size || fields->source_file.size ||
        fields->tags.size || fields->parameters.size)
        tdi_draft_describe_case(draft, &test, fields);
    if (!tdi_draft_is_sound(draft) || !tdi_draft_allocated(draft, TDI_ARRAY_PUSH(run->cases, test)))
        return NULL;
    run->content = TDI_CONTENT_RECORDS;
    draft->has_unordered_cases |= (test.flags & TDI_CASE_UNORDERED) != 0;
    return &run->cases.items[run->cases.count - 1];
}
