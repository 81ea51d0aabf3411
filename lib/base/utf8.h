/* Walking UTF-8. Other encodings are iconv's business, in io/encoding.c. */
#ifndef TDI_UTF8_H
#define TDI_UTF8_H

#include <stdint.h>

#include "base/buffer.h"

#define TDI_REPLACEMENT "\xEF\xBF\xBD"
#define TDI_UTF8_MAX 4

/* The size of the first character, or 0 if `text` starts with NUL or with no whole character. */
size_t tdi_utf8_next(struct tdi_text text, uint32_t *code_point);
/* How many leading bytes are text. */
size_t tdi_utf8_span(struct tdi_text text);
/* The longest prefix of valid text that has at most `size` bytes and splits no character. */
struct tdi_text tdi_utf8_prefix(struct tdi_text text, size_t size);
/* The same for the longest suffix. */
struct tdi_text tdi_utf8_suffix(struct tdi_text text, size_t size);
/* Appends `text` with U+FFFD for each byte that is not text. */
void tdi_utf8_append_repaired(struct tdi_buffer *buffer, struct tdi_text text);
/* Appends a character from U+10000 on. */
void tdi_utf8_append_astral(struct tdi_buffer *buffer, uint32_t code_point);
/* Appends `text` as one line that is safe on a terminal: controls become spaces or U+FFFD. */
void tdi_utf8_append_printable(struct tdi_buffer *buffer, struct tdi_text text);

#endif
