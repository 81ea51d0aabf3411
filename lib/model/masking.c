#include "model/masking.h"

#include "base/hash.h"
#include "base/secrets.h"
#include "base/utf8.h"
#include "model/cause.h"

enum {
    SHORTEST_PART = 4, /* of a secret, where a shorter one may well be there by chance */
    SHORTEST_LINE = 8  /* of a secret that has several */
};

static bool holds_secret(const char *label)
{
    struct tdi_text text = tdi_text_of(label);
    struct tdi_buffer masked = {0};
    bool has_changed = tdi_mask_secrets_in_name(&masked, text).data != text.data;

    tdi_buffer_free(&masked);
    return has_changed;
}

bool tdi_options_need_masking(const testodelta_options *options)
{
    for (size_t i = 0; i < TDI_COUNT(options->texts); i++)
        if (holds_secret(options->texts[i]))
            return true;
    return options->lists[TESTODELTA_OPTION_SECRET].list.count ||
           (options->policy_secrets && options->policy_secrets->list.count);
}

static void learn_value(struct tdi_draft *draft, struct tdi_text value)
{
    const char *copy = tdi_draft_import_text(draft, value);

    if (copy)
        tdi_draft_allocated(draft, TDI_ARRAY_PUSH(draft->secrets, copy));
}

/* Output often indents the lines of a key or ends them differently, so each counts by itself. */
static void learn_values(struct tdi_draft *draft, const struct tdi_strings *values)
{
    for (size_t i = 0; values && i < values->list.count; i++) {
        struct tdi_text value = tdi_text_trim(tdi_text_of(values->list.items[i]));

        learn_value(draft, value);
        for (struct tdi_text rest = value; rest.size;) {
            struct tdi_text line = tdi_text_trim(tdi_text_next_line(&rest));

            if (line.size >= SHORTEST_LINE && line.size < value.size)
                learn_value(draft, line);
        }
    }
}

void tdi_draft_learn_secrets(struct tdi_draft *draft, const testodelta_options *options)
{
    draft->secrets.count = 0;
    learn_values(draft, &options->lists[TESTODELTA_OPTION_SECRET]);
    learn_values(draft, options->policy_secrets);
}

/* Secrets may overlap, so each is looked for in the original and blanked with NULs in a copy. */
struct search {
    struct tdi_text text;
    struct tdi_buffer *copy; /* empty until something is found */
};

static void blank(struct search *search, const char *start, size_t size)
{
    if (search->copy->size == 0)
        tdi_buffer_set(search->copy, search->text);
    if (search->copy->size)
        memset(search->copy->data + (start - search->text.data), '\0', size);
}

static const char *find_from(const struct search *search, const char *start, const char *needle)
{
    return tdi_text_find(tdi_text_between(start, search->text.data + search->text.size), needle);
}

/* How many bytes at the start of `text` spell the secret, each as it is or as "%2F"; or 0. */
static size_t encoded_size(struct tdi_text text, const char *secret)
{
    static const char digits[] = "0123456789abcdef";
    size_t size = 0;

    for (; *secret; secret++) {
        unsigned char byte = (unsigned char)*secret;
        const char escape[] = {'%', digits[byte / 16], digits[byte % 16], '\0'};

        if (tdi_text_starts_any_case(tdi_text_after(text, size), escape))
            size += strlen(escape);
        else if (size < text.size && text.data[size] == *secret)
            size++;
        else
            return 0;
    }
    return size;
}

static void blank_encoded(struct search *search, const char *secret)
{
    for (struct tdi_text rest = search->text; rest.size; rest = tdi_text_after(rest, 1)) {
        size_t size =
            rest.data[0] == '%' || rest.data[0] == secret[0] ? encoded_size(rest, secret) : 0;

        if (size)
            blank(search, rest.data, size);
    }
}

/* A cut or a mask may have taken the rest of the secret. */
static void blank_parts_beside(struct search *search, const char *mark, const char *secret,
                               size_t shortest)
{
    size_t size = strlen(secret);

    for (const char *at = search->text.data; (at = find_from(search, at, mark));
         at += strlen(mark)) {
        const char *after = at + strlen(mark);
        size_t room_before = (size_t)(at - search->text.data);
        size_t room_after = search->text.size - room_before - strlen(mark);

        for (size_t part = shortest; part < size; part++) {
            if (part <= room_before && memcmp(at - part, secret, part) == 0)
                blank(search, at - part, part);
            if (part <= room_after && memcmp(after, secret + size - part, part) == 0)
                blank(search, after, part);
        }
    }
}

struct tdi_text tdi_draft_mask_values(struct tdi_draft *draft, struct tdi_text text)
{
    struct tdi_buffer *out = &draft->masked; /* it may hold the text */
    struct tdi_buffer copy = {0};
    struct search search = {text, &copy};
    bool may_be_capped = text.size + (size_t)2 * TDI_UTF8_MAX > TDI_MAX_MESSAGE_BYTES;

    for (size_t i = 0; text.size && i < draft->secrets.count; i++) {
        const char *secret = draft->secrets.items[i];

        for (const char *at = text.data; (at = find_from(&search, at, secret)); at++)
            blank(&search, at, strlen(secret));
        if (memchr(text.data, '%', text.size))
            blank_encoded(&search, secret);
        blank_parts_beside(&search, TDI_ELLIPSIS, secret, may_be_capped ? 1 : SHORTEST_PART);
        blank_parts_beside(&search, "...", secret, SHORTEST_PART); /* as pytest cuts values */
        blank_parts_beside(&search, TDI_MASK, secret, SHORTEST_PART);
    }
    if (!tdi_draft_allocated(draft, !copy.failed) || copy.size == 0)
        return text;
    out->size = 0;
    for (size_t i = 0; i < copy.size; i++) {
        if (copy.data[i])
            tdi_buffer_append_char(out, copy.data[i]);
        else if (i == 0 || copy.data[i - 1])
            tdi_buffer_append_string(out, TDI_MASK);
    }
    tdi_buffer_free(&copy);
    return tdi_buffer_text(out);
}

struct tdi_text tdi_draft_mask(struct tdi_draft *draft, struct tdi_text text)
{
    return tdi_draft_mask_values(draft, tdi_mask_secrets(&draft->masked, text));
}

/* Returns whether it changed. */
static bool replace(struct tdi_draft *draft, const char **string, struct tdi_text masked)
{
    const char *copy =
        masked.data == tdi_text_of(*string).data ? NULL : tdi_draft_share(draft, masked);

    if (copy)
        *string = copy;
    return copy != NULL;
}

static bool mask_string(struct tdi_draft *draft, const char **string)
{
    return replace(draft, string, tdi_draft_mask_values(draft, tdi_text_of(*string)));
}

/* For a name that was not looked at as it entered the run. */
static bool mask_label(struct tdi_draft *draft, const char **label)
{
    return replace(draft, label,
                   tdi_draft_mask_values(draft, tdi_draft_mask_name(draft, tdi_text_of(*label))));
}

static void mask_message(struct tdi_draft *draft, const char **message)
{
    struct tdi_text original = tdi_text_of(*message);

    if (mask_string(draft, message) &&
        tdi_drop_cause_code(original, tdi_text_of(*message), &draft->scratch))
        replace(draft, message, tdi_buffer_text(&draft->scratch));
}

static void mask_case(struct tdi_draft *draft, testodelta_case *test)
{
    struct tdi_rare_fields rare = *tdi_case_rare(test);

    if (mask_string(draft, &test->key))
        test->key_hash = (uint32_t)tdi_hash_string(draft->hash_seed, test->key);
    mask_string(draft, &test->name);
    mask_string(draft, &test->group);
    mask_string(draft, &test->full_name);
    mask_message(draft, &rare.message);
    mask_string(draft, &rare.detail);
    mask_string(draft, &rare.tags);
    mask_string(draft, &rare.source_file);
    if (test->rare && memcmp(&rare, test->rare, sizeof rare) != 0)
        test->rare = tdi_draft_rare_fields(draft, rare);
}

/* The stages that have figures of their own. Of two that differ only in a secret, one stays. */
static void mask_stated_stages(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;
    size_t count = run->sections.count;

    tdi_names_free(&draft->section_names);
    run->sections.count = 0;
    for (size_t i = 0; i < count; i++) {
        struct tdi_section stage = run->sections.items[i];

        mask_label(draft, &stage.name);
        if (tdi_names_add_if_new(&draft->section_names, &run->arena, tdi_text_of(stage.name)))
            run->sections.items[run->sections.count++] = stage;
        else
            free(stage.metrics.list.items);
    }
}

static void mask_labels(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;
    const char *clean_stage = NULL;

    if (mask_label(draft, &run->properties[TESTODELTA_PROPERTY_ID]))
        run->id_is_integer = false;
    mask_label(draft, &run->properties[TESTODELTA_PROPERTY_TEST_KIND]);
    mask_label(draft, &run->properties[TESTODELTA_PROPERTY_PROFILE]);
    for (size_t i = 0; i < run->parts.count; i++)
        mask_label(draft, &run->parts.items[i].name);
    for (size_t i = 0; i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];

        if (place->stage != clean_stage && !mask_label(draft, &place->stage))
            clean_stage = place->stage;
    }
    if (run->type == TESTODELTA_RUN_TEST)
        mask_stated_stages(draft);
}

static void mask_place(struct tdi_draft *draft, struct tdi_place *place)
{
    mask_string(draft, &place->suite);
    mask_string(draft, &place->file);
    mask_string(draft, &place->origin.shard);
    mask_string(draft, &place->origin.container);
    mask_string(draft, &place->origin.file);
}

void tdi_draft_mask_contents(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;

    mask_labels(draft);
    if (draft->secrets.count == 0)
        return;
    for (size_t i = 0; i < run->cases.count; i++)
        mask_case(draft, &run->cases.items[i]);
    for (size_t i = 0; i < run->lost.count; i++)
        mask_case(draft, &run->lost.items[i]);
    for (size_t i = 0; i < draft->places.count; i++)
        mask_place(draft, draft->places.items[i]);
    for (size_t i = 0; i < run->notes.count; i++)
        mask_string(draft, &run->notes.items[i].text);
}

void tdi_mask_failure(struct tdi_failure *failure, const testodelta_options *options)
{
    struct tdi_text message = tdi_text_of(testodelta_error_get_message(failure->error));
    struct tdi_draft *draft;

    if (!failure->status || failure->status == TESTODELTA_ERR_OUT_OF_MEMORY)
        return;
    draft = tdi_draft_new(TESTODELTA_RUN_TEST);
    if (draft) {
        tdi_draft_learn_secrets(draft, options);
        message = tdi_draft_mask(draft, message);
    }
    if (draft && tdi_draft_is_sound(draft)) {
        tdi_failure_reword(failure, message);
    } else {
        tdi_failure_clear(failure);
        tdi_fail_memory(failure);
    }
    tdi_draft_free(draft);
}
