/*
 * Finds where JSON values begin and end, and checks their syntax, without building anything. It
 * works on a stream's window, whose padding stops every loop.
 */
#ifndef TDI_JSON_SCAN_H
#define TDI_JSON_SCAN_H

#include "base/block.h"
#include "base/compiler.h"
#include "base/text.h"

enum tdi_json_type {
    TDI_JSON_ABSENT,
    TDI_JSON_NULL,
    TDI_JSON_FALSE,
    TDI_JSON_TRUE,
    TDI_JSON_NUMBER,
    TDI_JSON_STRING,
    TDI_JSON_ARRAY,
    TDI_JSON_OBJECT,
};

struct tdi_json_value {
    enum tdi_json_type type;
    bool escaped;         /* a string that has to be decoded */
    struct tdi_text span; /* as written; a string's is without its quotes */
    struct tdi_text name; /* of the member that it is, for messages */
};

/* Why a scan stopped. If `at` is the end of the window, more text may put it right. */
struct tdi_json_fault {
    const char *at;
    const char *problem; /* NULL: nested too deeply */
};

/* The members to note while an object is scanned. */
struct tdi_json_wanted {
    const struct tdi_text *names;
    size_t count;
    struct tdi_json_value *values;
};

/* For the rare name that holds an escape. */
struct tdi_json_decoder {
    struct tdi_text (*decode)(void *data, struct tdi_text span);
    void *data;
};

/* A bit for each quote, backslash or control character in a block. */
static TDI_HOT unsigned tdi_json_stops_at(const char *bytes)
{
    tdi_block block = tdi_block_at(bytes);

    /* Flipping this bit swaps the quote with the space, which follows the controls. */
    return tdi_match_bits(((block ^ 2) <= ' ') | (block == '\\'));
}

const char *tdi_json_skip_indentation(const char *at);

/* Writers mostly put no space between tokens, or one. */
static TDI_HOT const char *tdi_json_skip_space(const char *at)
{
    if ((unsigned char)at[0] > ' ')
        return at;
    return at[0] == ' ' && (unsigned char)at[1] > ' ' ? at + 1 : tdi_json_skip_indentation(at);
}

/* The type of the value that starts with `first`, or TDI_JSON_ABSENT. */
enum tdi_json_type tdi_json_type_of(char first);

/* These start on the first byte, and return the one after the last or NULL with a fault. */
const char *tdi_json_scan_value(const char *at, size_t max_depth, struct tdi_json_value *value,
                                struct tdi_json_fault *fault);
const char *tdi_json_scan_object(const char *at, size_t max_depth,
                                 const struct tdi_json_wanted *wanted,
                                 struct tdi_json_decoder decoder, struct tdi_json_fault *fault);
/* A member's name, its colon and the space after that. */
const char *tdi_json_scan_name(const char *at, struct tdi_json_value *name,
                               struct tdi_json_fault *fault);

static inline const char *tdi_json_fault(struct tdi_json_fault *fault, const char *at,
                                         const char *problem)
{
    *fault = (struct tdi_json_fault){at, problem};
    return NULL;
}

#endif
