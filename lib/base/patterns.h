/*
 * Finds which of many patterns match a text, in a time that does not grow with their number.
 *
 * A pattern can match only a text that holds each of its literals, the parts between its stars.
 * So each pattern is filed under the literal that the fewest others share. One pass over the text
 * finds the literals in it (Aho and Corasick's method), and only their patterns are tried.
 */
#ifndef TDI_PATTERNS_H
#define TDI_PATTERNS_H

#include <stdint.h>

#include "base/array.h"
#include "base/text.h"

/* All zeros is an empty set. Matching writes to it, so threads cannot share one. */
struct tdi_patterns {
    TDI_ARRAY(struct tdi_pattern) list;
    TDI_ARRAY(struct tdi_pattern_node) nodes;
    size_t *matches; /* of the latest text, as numbers in the order of adding */
    size_t text_count;
};

/* Borrows a pattern as tdi_text_matches takes it. False when memory runs out. */
bool tdi_patterns_add(struct tdi_patterns *patterns, const char *pattern);
/* Call it once, between adding and matching. False when memory runs out. */
bool tdi_patterns_index(struct tdi_patterns *patterns);
/* Fills `matches`, and returns how many there are. NULL matches nothing. */
size_t tdi_patterns_match(struct tdi_patterns *patterns, const char *string);
void tdi_patterns_free(struct tdi_patterns *patterns);

#endif
