/* Taking one line of TAP apart. */
#ifndef TDI_TAP_LINE_H
#define TDI_TAP_LINE_H

#include "formats/format.h"

enum tdi_tap_kind {
    TDI_TAP_OTHER,
    TDI_TAP_BLANK,
    TDI_TAP_VERSION,
    TDI_TAP_PLAN,
    TDI_TAP_POINT,
    TDI_TAP_BAIL_OUT,
    TDI_TAP_COMMENT
};

struct tdi_tap_line {
    enum tdi_tap_kind kind;
    size_t indent;
    struct tdi_text text; /* without the indent; of a comment, without its hash */
    int64_t number;       /* a plan's count, or a point's number; else -1 */
    /* Of a point */
    testodelta_case_status status;
    struct tdi_text description; /* still escaped */
    struct tdi_text message;
    struct tdi_text source_file;
    int64_t duration_ns;
    bool opens_braces;
};

struct tdi_tap_line tdi_tap_parse_line(struct tdi_text line);

/* Takes the " in 12ms" of bats off a description; TDI_NO_DURATION if that is not its end. */
int64_t tdi_tap_cut_timing(struct tdi_text *description);

/* Whether a comment is a heading or a total, and so says nothing of the point before it. */
bool tdi_tap_is_framing_comment(struct tdi_text comment);
/* Finds the "at FILE line N" of Perl, or the "in test file FILE, line N" of bats. */
bool tdi_tap_find_location(struct tdi_text comment, struct tdi_text *file, struct tdi_text *line);

#endif
