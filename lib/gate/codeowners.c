#include "gate/codeowners.h"

#include "base/utf8.h"
#include "io/stream.h"

struct tdi_owner_rule {
    struct tdi_text glob;            /* for a whole path */
    const struct tdi_owners *owners; /* NULL if the line names none */
};

static size_t character_size(struct tdi_text text)
{
    size_t size = 1;

    while (size < text.size && tdi_utf8_prefix(text, size).size == 0)
        size++;
    return size;
}

/* Takes the next character off both if the glob's is that of the name, or a question mark. */
static bool take_character(struct tdi_text *glob, struct tdi_text *name)
{
    size_t escape = glob->size > 1 && glob->data[0] == '\\';

    if (tdi_text_starts(*glob, "?"))
        *name = tdi_text_after(*name, character_size(*name));
    else if (glob->size && glob->data[escape] == name->data[0])
        *name = tdi_text_after(*name, 1);
    else
        return false;
    *glob = tdi_text_after(*glob, escape + 1);
    return true;
}

static bool name_matches(struct tdi_text glob, struct tdi_text name)
{
    struct tdi_text after_star = TDI_NO_TEXT;
    struct tdi_text retry = TDI_NO_TEXT;

    while (name.size || glob.size) {
        if (tdi_text_starts(glob, "*")) {
            glob = after_star = tdi_text_after(glob, 1);
            retry = name;
        } else if (name.size == 0 || !take_character(&glob, &name)) {
            if (retry.size == 0)
                return false;
            name = retry = tdi_text_after(retry, 1);
            glob = after_star;
        }
    }
    return true;
}

/* The same search one level up: two stars stand for any number of names. */
static bool path_matches(struct tdi_text glob, struct tdi_text path)
{
    struct tdi_text after_stars = TDI_NO_TEXT;
    struct tdi_text retry = TDI_NO_TEXT;

    while (path.size || glob.size) {
        struct tdi_text name_glob = tdi_text_split(&glob, '/');

        if (tdi_text_is(name_glob, "**")) {
            after_stars = glob;
            retry = path;
        } else if (path.size == 0 || !name_matches(name_glob, tdi_text_split(&path, '/'))) {
            if (retry.size == 0)
                return false;
            tdi_text_split(&retry, '/');
            path = retry;
            glob = after_stars;
        }
    }
    return true;
}

/* Spells out what a pattern implies: that it may start at any depth, and covers what is inside. */
static const char *whole_path_glob(struct tdi_text pattern, struct tdi_buffer *out)
{
    bool is_anchored = memchr(pattern.data, '/', pattern.size - 1) || pattern.data[0] == '/';

    tdi_buffer_set(out, tdi_text_of(is_anchored ? "" : "**/"));
    tdi_buffer_append_text(out, tdi_text_after(pattern, pattern.data[0] == '/'));
    if (tdi_text_ends_any_case(pattern, "/"))
        tdi_buffer_append_string(out, "*/**");
    else if (tdi_text_ends_any_case(pattern, "/**"))
        tdi_buffer_append_string(out, "/*");
    else if (!tdi_text_ends_any_case(pattern, "/*"))
        tdi_buffer_append_string(out, "/**");
    return tdi_buffer_string(out);
}

/* A pattern of stars alone that matches whatever the glob does, and perhaps more. */
static const char *loosen(struct tdi_text glob, struct tdi_arena *arena)
{
    char *loose = tdi_arena_new(arena, glob.size + 1, 1);

    for (size_t i = 0; loose && i < glob.size; i++) {
        bool is_optional =
            glob.data[i] == '/' && ((i && glob.data[i - 1] == '*') || glob.data[i + 1] == '*');

        loose[i] = (char)(is_optional || strchr("?\\", glob.data[i]) ? '*' : glob.data[i]);
    }
    return loose;
}

/* Empty at the end of the line and at a comment. A backslash keeps a space in the word. */
static struct tdi_text take_word(struct tdi_text *line)
{
    struct tdi_text rest = tdi_text_trim(*line);
    size_t size = 0;

    if (tdi_text_starts(rest, "#"))
        return TDI_NO_TEXT;
    while (size < rest.size && !tdi_is_space(rest.data[size]))
        size += rest.data[size] == '\\' && size + 1 < rest.size ? 2 : 1;
    *line = tdi_text_after(rest, size);
    return (struct tdi_text){rest.data, size};
}

static const struct tdi_owners *take_owners(struct tdi_text line, size_t count,
                                            struct tdi_arena *arena, struct tdi_buffer *all)
{
    struct tdi_owners *owners = tdi_arena_new(arena, 1, sizeof *owners);
    const char **names = tdi_arena_new(arena, count, sizeof *names);

    if (!owners || !names)
        return NULL;
    all->size = 0;
    for (size_t i = 0; i < count; i++) {
        names[i] = tdi_arena_copy(arena, take_word(&line));
        tdi_buffer_append_string(all, i ? " " : "");
        tdi_buffer_append_string(all, names[i]);
    }
    *owners = (struct tdi_owners){names, count, tdi_arena_copy(arena, tdi_buffer_text(all))};
    return owners;
}

/* Like GitHub, it passes over a line that is not valid. */
static void read_line(struct tdi_codeowners *codeowners, struct tdi_text line,
                      struct tdi_buffer *scratch)
{
    struct tdi_arena *arena = codeowners->arena;
    struct tdi_text pattern = take_word(&line);
    struct tdi_text rest = line;
    struct tdi_owner_rule rule = {0};
    size_t count = 0;

    if (pattern.size == 0 || pattern.data[0] == '!' || tdi_text_starts(pattern, "\\#"))
        return;
    for (struct tdi_text word = take_word(&rest); word.size; word = take_word(&rest), count++)
        if (!tdi_text_find(word, "@"))
            return;
    rule.glob = tdi_text_of(tdi_arena_import(arena, whole_path_glob(pattern, scratch)));
    if (count)
        rule.owners = take_owners(line, count, arena, scratch);
    arena->failed |= !tdi_patterns_add(&codeowners->candidates, loosen(rule.glob, arena)) ||
                     !TDI_ARRAY_PUSH(codeowners->rules, rule);
}

void tdi_codeowners_read(struct tdi_codeowners *codeowners, const char *path,
                         struct tdi_failure *failure)
{
    struct tdi_progress progress;
    struct tdi_bytes bytes = {.path = path, .progress = &progress, .failure = failure};
    struct tdi_buffer scratch = {0};
    struct tdi_stream stream;
    struct tdi_text line;

    tdi_progress_init(&progress, tdi_options_or_defaults(NULL));
    if (!tdi_bytes_open(&bytes))
        return;
    if (!tdi_stream_open(&stream, &bytes) || !tdi_stream_start_text(&stream))
        tdi_stream_fail(&stream, NULL, "the file is not text");
    while (!failure->status && tdi_stream_line(&stream, &line))
        read_line(codeowners, line, &scratch);
    if (scratch.failed || codeowners->arena->failed || !tdi_patterns_index(&codeowners->candidates))
        codeowners->arena->failed = true;
    tdi_buffer_free(&scratch);
    tdi_stream_close(&stream);
    tdi_bytes_close(&bytes);
}

const struct tdi_owners *tdi_codeowners_find(struct tdi_codeowners *codeowners, const char *path)
{
    struct tdi_text text = tdi_text_of(path);
    const struct tdi_owner_rule *last = NULL;
    size_t count;

    if (tdi_text_is_absolute_path(text) || tdi_text_starts(text, "../"))
        return NULL;
    count = tdi_patterns_match(&codeowners->candidates, path);
    for (size_t i = 0; i < count; i++) {
        const struct tdi_owner_rule *rule =
            &codeowners->rules.items[codeowners->candidates.matches[i]];

        if ((!last || rule > last) && path_matches(rule->glob, text))
            last = rule;
    }
    return last ? last->owners : NULL;
}

void tdi_codeowners_free(struct tdi_codeowners *codeowners)
{
    free(codeowners->rules.items);
    tdi_patterns_free(&codeowners->candidates);
}
