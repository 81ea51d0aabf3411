#include "syntax/xml.h"

#include <expat.h>

#include "base/utf8.h"
#include "syntax/xml_filter.h"

/* Pieces start small, because expat copies each and a document may end early in one. */
enum {
    FIRST_PIECE = 512,
    LARGEST_PIECE = 64 * 1024
};

struct tdi_xml {
    XML_Parser parser;
    struct tdi_stream *stream;
    const struct tdi_xml_reader *reader;
    void *state;
    bool peeking;
    bool done;

    size_t depth;
    size_t quiet_depth; /* of the element whose contents make no events, or 0 */
    bool has_root;
    struct tdi_buffer *capture;
    size_t capture_start;
    size_t capture_limit;
    bool captures_end;
    bool is_in_cdata;

    /* Filtered text. What expat has not digested is kept, in case another document starts in it. */
    struct tdi_buffer text;
    size_t digested;
    size_t fed;
    size_t peeked;           /* bytes of the stream that are filtered, but not consumed */
    int64_t document_offset; /* of the current document in `text`; negative once that is dropped */
    size_t piece;
    uint64_t lines_before;
};

static struct tdi_position position_of(const struct tdi_xml *xml)
{
    return (struct tdi_position){xml->stream->bytes->path,
                                 xml->lines_before + XML_GetCurrentLineNumber(xml->parser),
                                 XML_GetCurrentColumnNumber(xml->parser) + 1};
}

void tdi_xml_fail(struct tdi_xml *xml, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    tdi_vfail_at(xml->stream->failure, TESTODELTA_ERR_MALFORMED, position_of(xml), format,
                 arguments);
    va_end(arguments);
}

static bool check_token_size(struct tdi_xml *xml, size_t size)
{
    const testodelta_options *options = xml->stream->options;

    if (size <= options->numbers[TESTODELTA_OPTION_MAX_TOKEN_BYTES])
        return true;
    return tdi_fail_limit(xml->stream->failure, position_of(xml),
                          "the size of an XML tag, name or comment", options,
                          TESTODELTA_OPTION_MAX_TOKEN_BYTES);
}

static void stop_if_over(struct tdi_xml *xml)
{
    xml->done |= tdi_stream_failed(xml->stream);
    if (xml->done)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void XMLCALL on_text(void *data, const XML_Char *bytes, int size)
{
    struct tdi_xml *xml = data;
    struct tdi_text text = {bytes, (size_t)size};
    struct tdi_buffer *into = xml->capture;

    if (!into || into->size >= xml->capture_limit)
        return;
    while (into->size == xml->capture_start && text.size && tdi_is_space(text.data[0]))
        text = tdi_text_after(text, 1);
    if (text.size > xml->capture_limit - into->size) {
        text = tdi_utf8_prefix(text, xml->capture_limit - into->size);
        xml->capture_limit = 0;
    }
    tdi_buffer_append_text(into, text);
    if (into->failed)
        tdi_fail_memory(xml->stream->failure);
    if (xml->capture_limit == SIZE_MAX)
        check_token_size(xml, into->size);
    stop_if_over(xml);
}

/* Cuts the captured text down to its last bytes, in whole characters. */
static void keep_end(struct tdi_xml *xml)
{
    struct tdi_buffer *into = xml->capture;
    size_t from;

    if (into->size - xml->capture_start <= xml->capture_limit)
        return;
    from = into->size - xml->capture_limit;
    while (from < into->size && ((unsigned char)into->data[from] & 0xC0) == 0x80)
        from++;
    memmove(into->data + xml->capture_start, into->data + from, into->size - from);
    into->size -= from - xml->capture_start;
}

static void XMLCALL on_text_for_end(void *data, const XML_Char *bytes, int size)
{
    struct tdi_xml *xml = data;
    struct tdi_buffer *into = xml->capture;

    tdi_buffer_append(into, bytes, (size_t)size);
    /* Cutting after every line would move the kept text again and again. */
    if ((into->size - xml->capture_start) / 2 > xml->capture_limit)
        keep_end(xml);
    if (into->failed)
        tdi_fail_memory(xml->stream->failure);
    stop_if_over(xml);
}

void tdi_xml_skip(struct tdi_xml *xml)
{
    xml->quiet_depth = xml->depth;
}

void tdi_xml_capture(struct tdi_xml *xml, struct tdi_buffer *into, size_t limit)
{
    tdi_xml_skip(xml);
    xml->capture = into;
    xml->capture_start = into->size;
    xml->capture_limit = limit;
    xml->captures_end = false;
    XML_SetCharacterDataHandler(xml->parser, on_text);
}

void tdi_xml_capture_end(struct tdi_xml *xml, struct tdi_buffer *into, size_t limit)
{
    tdi_xml_capture(xml, into, limit);
    xml->captures_end = true;
    XML_SetCharacterDataHandler(xml->parser, on_text_for_end);
}

void tdi_xml_capture_whole(struct tdi_xml *xml, struct tdi_buffer *into)
{
    tdi_xml_capture(xml, into, SIZE_MAX);
}

static const char *local_name(const char *name)
{
    const char *colon = strchr(name, ':');

    return colon ? colon + 1 : name;
}

static bool is_expected_root(const struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    for (const char *const *root = xml->reader->roots; root && *root; root++)
        if (tdi_xml_is(element, *root))
            return true;
    return !xml->reader->roots;
}

static void XMLCALL on_start(void *data, const XML_Char *name, const XML_Char **attributes)
{
    struct tdi_xml *xml = data;
    struct tdi_stream *stream = xml->stream;
    struct tdi_xml_element element = {local_name(name), attributes, ++xml->depth};

    xml->has_root = true;
    /* The last piece of a huge tag may complete it before feed() sees how long it is. */
    if (xml->fed - xml->digested > stream->options->numbers[TESTODELTA_OPTION_MAX_TOKEN_BYTES])
        check_token_size(xml, (size_t)XML_GetCurrentByteCount(xml->parser));
    if (xml->depth > stream->options->numbers[TESTODELTA_OPTION_MAX_DEPTH])
        tdi_fail_limit(stream->failure, position_of(xml), "the nesting of XML", stream->options,
                       TESTODELTA_OPTION_MAX_DEPTH);
    else if (xml->depth == 1 && !is_expected_root(xml, &element))
        tdi_xml_fail(xml, "expected the root element <%s>, not <%.80s>", xml->reader->roots[0],
                     name);
    else if (!xml->quiet_depth && !xml->done && !tdi_stream_failed(stream))
        xml->reader->start(xml->state, xml, &element);
    stop_if_over(xml);
}

static void XMLCALL on_end(void *data, const XML_Char *name)
{
    struct tdi_xml *xml = data;
    bool wanted = !xml->quiet_depth;

    if (xml->quiet_depth == xml->depth) {
        wanted = xml->capture != NULL;
        if (wanted && xml->captures_end)
            keep_end(xml);
        xml->quiet_depth = 0;
        xml->capture = NULL;
        XML_SetCharacterDataHandler(xml->parser, NULL);
    }
    if (wanted && !xml->done && xml->reader->end)
        xml->reader->end(xml->state, xml,
                         &(struct tdi_xml_element){local_name(name), NULL, xml->depth});
    xml->depth--;
    stop_if_over(xml);
}

static void XMLCALL on_cdata_start(void *data)
{
    ((struct tdi_xml *)data)->is_in_cdata = true;
}

static void XMLCALL on_cdata_end(void *data)
{
    ((struct tdi_xml *)data)->is_in_cdata = false;
}

/* No report needs an internal subset, and its entities and defaults can multiply a file's size. */
static void XMLCALL on_doctype(void *data, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_internal_subset)
{
    struct tdi_xml *xml = data;

    (void)system_id;
    (void)public_id;
    if (has_internal_subset && xml->peeking)
        xml->reader->start(xml->state, xml,
                           &(struct tdi_xml_element){local_name(name), (const char *[]){NULL}, 1});
    else if (has_internal_subset)
        tdi_xml_fail(xml, "entity and other declarations in a DOCTYPE are refused");
    stop_if_over(xml);
}

/* The stream has decoded the text, so expat must not heed the declared encoding. */
static void begin_document(struct tdi_xml *xml, size_t offset)
{
    XML_ParserReset(xml->parser, "UTF-8");
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    XML_SetCdataSectionHandler(xml->parser, on_cdata_start, on_cdata_end);
    xml->digested = xml->fed = offset;
    xml->document_offset = (int64_t)offset;
    xml->piece = FIRST_PIECE;
    xml->has_root = false;
}

/* Whether the stream has no more to give. */
static bool filter_more(struct tdi_xml *xml, size_t wanted)
{
    struct tdi_stream *stream = xml->stream;

    while (xml->text.size - xml->fed < wanted && !tdi_stream_failed(stream)) {
        struct tdi_text rest = tdi_text_between(stream->at + xml->peeked, stream->end);
        size_t used;

        if (rest.size == 0 && stream->ended)
            return true;
        tdi_buffer_drop(&xml->text, xml->digested);
        xml->document_offset -= (int64_t)xml->digested;
        xml->fed -= xml->digested;
        xml->digested = 0;
        used = tdi_xml_filter(rest, stream->ended, &xml->text);
        if (xml->peeking)
            xml->peeked += used;
        else
            stream->at += used;
        if (xml->text.failed)
            tdi_fail_memory(stream->failure);
        if (used == 0)
            tdi_stream_extend(stream);
    }
    return false;
}

/* Where expat is in `text`: at a fault, or after the last thing it has digested. */
static size_t parser_offset(const struct tdi_xml *xml)
{
    XML_Index index = XML_GetCurrentByteIndex(xml->parser);
    int64_t offset = index < 0 ? 0 : xml->document_offset + index;

    return offset >= (int64_t)xml->digested && offset <= (int64_t)xml->fed ? (size_t)offset
                                                                           : xml->digested;
}

static void handle_fault(struct tdi_xml *xml)
{
    enum XML_Error code = XML_GetErrorCode(xml->parser);

    if (xml->done)
        return;
    if (code == XML_ERROR_NO_MEMORY) {
        tdi_fail_memory(xml->stream->failure);
    } else if (xml->has_root && xml->depth == 0) {
        /* Whatever follows a root has to be another document. */
        xml->lines_before += XML_GetCurrentLineNumber(xml->parser) - 1;
        begin_document(xml, parser_offset(xml));
    } else if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
               code == XML_ERROR_UNCLOSED_CDATA_SECTION || code == XML_ERROR_PARTIAL_CHAR) {
        tdi_xml_fail(xml, "the XML is truncated");
    } else {
        tdi_xml_fail(xml, "invalid XML: %s", XML_ErrorString(code));
    }
}

/* The text before the first `mark`, or all of it. The mark's byte at `rare` is looked for. */
static struct tdi_text text_before(struct tdi_text text, const char *mark, size_t rare)
{
    for (size_t from = rare; from < text.size;) {
        const char *found = memchr(text.data + from, mark[rare], text.size - from);

        if (!found)
            break;
        from = (size_t)(found - text.data) + 1;
        if (tdi_text_starts(tdi_text_after(text, from - 1 - rare), mark))
            return (struct tdi_text){text.data, from - 1 - rare};
    }
    return text;
}

/*
 * Captured output is much of a report, and mostly nobody wants it. Any filtered text is sound in a
 * CDATA section, so expat need not see it. It gets the last line break, to count columns from.
 */
static void skip_unwanted_cdata(struct tdi_xml *xml)
{
    struct tdi_text rest = tdi_text_after(tdi_buffer_text(&xml->text), xml->fed);
    struct tdi_text skipped;

    if (!xml->is_in_cdata || xml->capture || xml->digested != xml->fed)
        return;
    skipped = tdi_text_before_last(text_before(rest, "]]>", 0), '\n');
    xml->lines_before += tdi_count_lines(skipped);
    xml->document_offset += (int64_t)skipped.size;
    xml->fed += skipped.size;
    xml->digested = xml->fed;
}

/* A piece ends where a CDATA section starts, so that expat can say whether it is one. */
static size_t piece_size(const struct tdi_xml *xml, size_t wanted)
{
    static const char mark[] = "<![CDATA[";
    struct tdi_text piece = tdi_text_after(tdi_buffer_text(&xml->text), xml->fed);

    piece.size = TDI_MIN(piece.size, wanted);
    /* In a long comment, short pieces would have expat scan it again and again. */
    if (xml->fed - xml->digested > FIRST_PIECE)
        return piece.size;
    return TDI_MIN(text_before(piece, mark, 1).size + strlen(mark), piece.size);
}

static void feed(struct tdi_xml *xml)
{
    struct tdi_stream *stream = xml->stream;
    size_t undigested = xml->fed - xml->digested;
    /* expat scans an unfinished token again with each piece, so the pieces must grow with it. */
    size_t wanted = TDI_MAX(xml->piece, undigested);
    bool is_last;
    size_t size;

    if (!check_token_size(xml, undigested))
        return;
    is_last = filter_more(xml, undigested > FIRST_PIECE ? wanted : 1);
    if (tdi_stream_failed(stream))
        return;
    skip_unwanted_cdata(xml);
    size = piece_size(xml, wanted);
    xml->fed += size;
    is_last &= xml->fed == xml->text.size;
    xml->piece = TDI_MIN(xml->piece * 4, LARGEST_PIECE);
    if (XML_Parse(xml->parser, size ? xml->text.data + xml->fed - size : "", (int)size, is_last) !=
        XML_STATUS_OK) {
        handle_fault(xml);
        return;
    }
    xml->digested = parser_offset(xml);
    xml->done = is_last;
}

static bool parse(struct tdi_xml *xml)
{
    struct tdi_stream *stream = xml->stream;

    do
        while (tdi_is_space(*stream->at))
            stream->at++;
    while (stream->at == stream->end && tdi_stream_extend(stream));
    xml->lines_before = tdi_stream_position(stream, stream->at).line - 1;
    xml->parser = XML_ParserCreate(NULL);
    if (!xml->parser)
        return tdi_fail_memory(stream->failure);
    begin_document(xml, 0);
    while (!xml->done && !tdi_stream_failed(stream))
        feed(xml);
    XML_ParserFree(xml->parser);
    tdi_buffer_free(&xml->text);
    return !tdi_stream_failed(stream);
}

bool tdi_xml_read(struct tdi_stream *stream, const struct tdi_xml_reader *reader, void *state)
{
    return parse(&(struct tdi_xml){.stream = stream, .reader = reader, .state = state});
}

struct root {
    struct tdi_buffer *name;
    struct tdi_buffer *xmlns;
};

static void note_root(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct root *root = state;

    tdi_buffer_set(root->name, tdi_text_of(element->name));
    tdi_buffer_set(root->xmlns, tdi_xml_attribute(element, "xmlns"));
    if (root->name->failed || root->xmlns->failed)
        tdi_fail_memory(xml->stream->failure);
    xml->done = true;
}

bool tdi_xml_peek_root(struct tdi_stream *stream, struct tdi_buffer *name, struct tdi_buffer *xmlns)
{
    static const struct tdi_xml_reader reader = {.start = note_root};

    return parse(&(struct tdi_xml){.stream = stream,
                                   .reader = &reader,
                                   .state = &(struct root){name, xmlns},
                                   .peeking = true});
}
