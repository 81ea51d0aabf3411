#include "read/recognise.h"

#include "io/folder.h"
#include "io/packing.h"
#include "syntax/json_outline.h"
#include "syntax/xml.h"

enum {
    LONGEST_LOOK = 16 << 20 /* how far into a JSON file its telling members are looked for */
};

/* What is wrong with a file that no format has claimed. */
enum flaw {
    SOUND,
    TOO_LONG, /* sound as far as it was looked at */
    NOT_DATA,
    EMPTY,
    BINARY,
    CORRUPT,
    TRUNCATED
};

struct examination {
    struct tdi_stream *stream;
    struct tdi_probe probe;
    enum tdi_name_claim claim;
    enum flaw flaw;
    struct tdi_failure fault; /* the details of the last two flaws */
    struct tdi_buffer outline;
    struct tdi_buffer root;
    struct tdi_buffer xmlns;
};

static const struct tdi_format *ask_formats(struct examination *examination)
{
    struct tdi_probe *probe = &examination->probe;
    const struct tdi_format *format;

    probe->head = tdi_stream_text(examination->stream);
    probe->is_whole = examination->stream->ended;
    probe->outline = tdi_buffer_text(&examination->outline);
    probe->root = tdi_buffer_text(&examination->root);
    probe->xmlns = tdi_buffer_text(&examination->xmlns);
    if (examination->outline.failed)
        tdi_fail_memory(examination->stream->failure);
    for (size_t i = 0; !tdi_stream_failed(examination->stream) && (format = tdi_format_at(i)); i++)
        if (format->recognises(probe))
            return format;
    return NULL;
}

static const struct tdi_format *ask_without_outline(struct examination *examination)
{
    struct tdi_probe *probe = &examination->probe;
    const struct tdi_format *format;

    probe->head = tdi_stream_text(examination->stream);
    probe->is_whole = examination->stream->ended;
    for (size_t i = 0; (format = tdi_format_at(i)); i++)
        if (format->recognises_without_outline && format->recognises_without_outline(probe))
            return format;
    return NULL;
}

static const struct tdi_format *ask_binary_formats(const struct tdi_stream *stream,
                                                   const struct tdi_format *forced)
{
    const struct tdi_format *format;

    if (!tdi_stream_looks_binary(stream))
        return NULL;
    for (size_t i = 0; (format = tdi_format_at(i)); i++)
        if ((!forced || format == forced) && format->recognises_binary &&
            format->recognises_binary(tdi_stream_text(stream)))
            return format;
    return NULL;
}

static const struct tdi_format *examine_xml(struct examination *examination)
{
    struct tdi_stream *stream = examination->stream;

    if (!tdi_xml_peek_root(stream, &examination->root, &examination->xmlns) &&
        stream->failure->status == TESTODELTA_ERR_MALFORMED) {
        /* So early a fault leaves no way to tell that it is not a result. */
        examination->flaw = TRUNCATED;
        tdi_failure_take(&examination->fault, stream->failure);
    }
    return ask_formats(examination);
}

static void note_json_fault(struct examination *examination, struct tdi_json_fault fault)
{
    struct tdi_stream *stream = examination->stream;
    struct tdi_position at = tdi_stream_position(stream, fault.at);

    examination->flaw = fault.at == stream->end ? TRUNCATED : CORRUPT;
    if (examination->flaw == TRUNCATED)
        tdi_fail_at(&examination->fault, TESTODELTA_ERR_MALFORMED, at, "the JSON is truncated");
    else if (fault.problem)
        tdi_fail_at(&examination->fault, TESTODELTA_ERR_MALFORMED, at, "invalid JSON: %s",
                    fault.problem);
    else
        tdi_fail_limit(&examination->fault, at, "the nesting of JSON", stream->options,
                       TESTODELTA_OPTION_MAX_DEPTH);
}

static const struct tdi_format *examine_json(struct examination *examination)
{
    struct tdi_stream *stream = examination->stream;
    const uint64_t *limits = stream->options->numbers;

    do {
        struct tdi_json_fault fault = {0};
        const struct tdi_format *format;
        const char *end;

        examination->outline.size = 0;
        end = tdi_json_outline(tdi_json_skip_space(stream->at),
                               (size_t)limits[TESTODELTA_OPTION_MAX_DEPTH], &examination->outline,
                               &fault);
        format = ask_formats(examination);
        if (format || end || tdi_stream_failed(stream))
            return format;
        if (fault.at != stream->end || stream->ended) {
            note_json_fault(examination, fault);
            return NULL;
        }
    } while (tdi_stream_text(stream).size <
                 TDI_MIN(LONGEST_LOOK, limits[TESTODELTA_OPTION_MAX_TOKEN_BYTES]) &&
             tdi_stream_extend(stream));
    examination->flaw = TOO_LONG;
    return NULL;
}

static const struct tdi_format *examine(struct examination *examination)
{
    struct tdi_stream *stream = examination->stream;
    bool is_side_file = examination->claim == TDI_NAME_SAYS_SIDE_FILE;
    char first;

    while (!(first = *tdi_json_skip_space(stream->at)) && tdi_stream_extend(stream))
        continue;
    if (first == '{' && (is_side_file || examination->claim == TDI_NAME_SAYS_RESULT)) {
        const struct tdi_format *format = ask_without_outline(examination);

        if (format)
            return format;
    }
    if (is_side_file)
        return NULL;
    if (first == '<')
        return examine_xml(examination);
    if (first == '{' || first == '[')
        return examine_json(examination);
    examination->flaw = first ? NOT_DATA : EMPTY;
    return first ? ask_formats(examination) : NULL;
}

static bool must_be_refused(const struct examination *examination)
{
    enum tdi_name_claim claim =
        examination->probe.was_found ? examination->claim : TDI_NAME_SAYS_RESULT;

    return claim == TDI_NAME_SAYS_RESULT ||
           (claim == TDI_NAME_HINTS_RESULT && examination->flaw > TOO_LONG) ||
           (claim == TDI_NAME_SAYS_DATA && examination->flaw == TRUNCATED);
}

static const char *describe(enum flaw flaw)
{
    switch (flaw) {
    case EMPTY:
        return "the file is empty";
    case BINARY:
        return "the file is not text, or is UTF-16 without a byte-order mark";
    case SOUND:
        return "the file is in no known result format";
    case TOO_LONG:
        return "no known result format shows in as much of the JSON as was looked at";
    default:
        return "the file is damaged, or in no known result format";
    }
}

static bool starts_with_remark(struct tdi_text head)
{
    head = tdi_text_trim(head);
    return tdi_text_starts(head, "//") || tdi_text_starts(head, "/*") ||
           tdi_text_starts(head, "```");
}

static void refuse(struct examination *examination)
{
    struct tdi_stream *stream = examination->stream;
    struct tdi_position at = {.path = stream->bytes->path};
    bool is_damage = examination->probe.was_found || examination->flaw == EMPTY;
    testodelta_status status = is_damage ? TESTODELTA_ERR_MALFORMED : TESTODELTA_ERR_NO_RESULTS;

    if (examination->fault.status)
        tdi_failure_take(stream->failure, &examination->fault);
    else if (examination->root.size)
        tdi_fail_at(stream->failure, status, at,
                    "no known result format has the root element <" TDI_TEXT_FORMAT ">",
                    TDI_TEXT_ARGS(examination->probe.root));
    else if (starts_with_remark(examination->probe.head))
        tdi_fail_at(stream->failure, status, at,
                    "the file starts with a comment or a Markdown fence, which no format allows");
    else
        tdi_fail_at(stream->failure, status, at, "%s", describe(examination->flaw));
}

/* For a file that no format has claimed. */
static struct tdi_recognition settle_unknown(struct examination *examination)
{
    struct tdi_stream *stream = examination->stream;
    const struct tdi_unread_format *unread;

    if (examination->fault.status == TESTODELTA_ERR_OUT_OF_MEMORY)
        tdi_fail_memory(stream->failure);
    if (tdi_stream_failed(stream) || examination->claim == TDI_NAME_SAYS_SIDE_FILE)
        return (struct tdi_recognition){0};
    unread = tdi_unread_format_of(&examination->probe);
    if (unread && examination->probe.was_found)
        return (struct tdi_recognition){.unread = unread};
    if (unread)
        tdi_fail_at(stream->failure, TESTODELTA_ERR_NO_RESULTS,
                    (struct tdi_position){.path = stream->bytes->path}, TDI_UNREAD_MESSAGE,
                    unread->description, unread->advice);
    else if (must_be_refused(examination))
        refuse(examination);
    else if (examination->flaw != SOUND && examination->claim >= TDI_NAME_SAYS_DATA)
        return (struct tdi_recognition){.doubt = describe(examination->flaw)};
    return (struct tdi_recognition){0};
}

/* In a folder, a forced format selects files. A file that was named is read in it. */
static const struct tdi_format *apply_forced(const struct examination *examination,
                                             const struct tdi_format *format,
                                             const struct tdi_format *forced)
{
    if (examination->probe.was_found)
        return format == forced ? format : NULL;
    /* A saved baseline stays readable when the other side's format is forced. */
    if (format && format->is_saved_run)
        return format;
    return forced;
}

struct tdi_recognition tdi_recognise(struct tdi_stream *stream, struct tdi_file_name name,
                                     bool was_found, const struct tdi_format *forced)
{
    struct examination examination = {
        stream,
        {.name = name.text, .path = stream->bytes->path, .was_found = was_found},
        name.claim,
        .flaw = BINARY};
    struct tdi_recognition found = {.format = ask_binary_formats(stream, forced)};
    bool can_be_forced = false;

    if (found.format) {
        tdi_stream_start_binary(stream);
        return found;
    }
    /* A script, even if it is named like the results that it prints, as Automake's *.tap are. */
    if (was_found && tdi_text_starts(tdi_stream_text(stream), "#!/"))
        return found;
    if (!was_found && name.claim < TDI_NAME_SAYS_NOTHING)
        examination.claim = TDI_NAME_SAYS_NOTHING;
    if (tdi_stream_start_text(stream)) {
        examination.flaw = SOUND;
        found.format = examine(&examination);
        can_be_forced = !was_found && examination.flaw != EMPTY && !tdi_stream_failed(stream);
    }
    if (forced && (found.format || can_be_forced))
        found.format = apply_forced(&examination, found.format, forced);
    else if (!found.format)
        found = settle_unknown(&examination);
    if (forced)
        found.unread = NULL;
    tdi_failure_clear(&examination.fault);
    tdi_buffer_free(&examination.outline);
    tdi_buffer_free(&examination.root);
    tdi_buffer_free(&examination.xmlns);
    return found;
}

bool tdi_path_holds_results(const char *path, struct tdi_progress *progress,
                            struct tdi_failure *failure)
{
    struct tdi_file_name name = tdi_file_name_of(tdi_text_file_name(tdi_text_of(path)));
    struct tdi_failure unreadable = {0};
    struct tdi_bytes bytes = {.path = path, .progress = progress, .failure = &unreadable};
    bool holds_results = false;

    /* Reading from a pipe would use it up. */
    if (name.claim == TDI_NAME_NEVER_RESULT || tdi_path_identify(path).inode == 0)
        return false;
    if (tdi_bytes_open(&bytes)) {
        struct tdi_stream stream;
        bool is_open = tdi_stream_open(&stream, &bytes);

        holds_results = tdi_packing_of(tdi_stream_text(&stream)) != TDI_NOT_PACKED;
        if (is_open && !holds_results) {
            struct tdi_recognition found = tdi_recognise(&stream, name, true, NULL);

            holds_results = found.format || found.unread;
        }
        tdi_stream_close(&stream);
        tdi_bytes_close(&bytes);
    }
    if (unreadable.status == TESTODELTA_ERR_OUT_OF_MEMORY)
        tdi_fail_memory(failure);
    tdi_failure_clear(&unreadable);
    return holds_results;
}
