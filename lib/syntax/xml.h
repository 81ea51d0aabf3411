/*
 * Reading XML as events, through expat. It takes what real tools write (forbidden characters, space
 * before the declaration, several roots), and refuses truncation, entities and deep nesting.
 */
#ifndef TDI_XML_H
#define TDI_XML_H

#include "io/stream.h"

struct tdi_xml;

/* Names come without their namespace prefix. */
struct tdi_xml_element {
    const char *name;
    const char *const *attributes; /* name, value, name, value, NULL; NULL at an element's end */
    size_t depth;                  /* 1 for a root */
};

struct tdi_xml_reader {
    const char *const *roots; /* the names that a root may have, then NULL */
    void (*start)(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element);
    void (*end)(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element);
};

/* Stops at the first failure that anyone records in the stream. */
bool tdi_xml_read(struct tdi_stream *stream, const struct tdi_xml_reader *reader, void *state);
/* Gives the first root's name and default namespace, and consumes nothing. */
bool tdi_xml_peek_root(struct tdi_stream *stream, struct tdi_buffer *name,
                       struct tdi_buffer *xmlns);

/* For a start handler: no events for what the element holds, nor for its end. */
void tdi_xml_skip(struct tdi_xml *xml);
/*
 * For a start handler: no events for what the element holds, and its text is appended to `into`,
 * without leading space and until `into` has `limit` bytes. Other text is never kept.
 */
void tdi_xml_capture(struct tdi_xml *xml, struct tdi_buffer *into, size_t limit);
/* The same, but it keeps the last `limit` bytes of the text. */
void tdi_xml_capture_end(struct tdi_xml *xml, struct tdi_buffer *into, size_t limit);
/* The same for a name, which is never shortened: past the limit on tokens, reading fails. */
void tdi_xml_capture_whole(struct tdi_xml *xml, struct tdi_buffer *into);
/* Records that the file is malformed at the current element. */
void tdi_xml_fail(struct tdi_xml *xml, const char *format, ...) TDI_PRINTF(2, 3);

static inline bool tdi_xml_is(const struct tdi_xml_element *element, const char *name)
{
    return element->name[0] == name[0] && strcmp(element->name, name) == 0;
}

/* Absent text if the element has no such attribute. */
static inline struct tdi_text tdi_xml_attribute(const struct tdi_xml_element *element,
                                                const char *name)
{
    for (const char *const *pair = element->attributes; *pair; pair += 2)
        if (pair[0][0] == name[0] && strcmp(pair[0], name) == 0)
            return tdi_text_of(pair[1]);
    return TDI_NO_TEXT;
}

#endif
