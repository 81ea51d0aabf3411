#include "base/secret_shapes.h"

enum {
    SHORTEST_CREDENTIAL = 6,
    SHORTEST_UNNAMED_KEY = 32,
};

static bool has_any(struct tdi_text text, bool (*is_wanted)(char))
{
    for (size_t i = 0; i < text.size; i++)
        if (is_wanted(text.data[i]))
            return true;
    return false;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_key_char(char c)
{
    return tdi_is_name_char(c) || c == '%' || c == '+' || c == '=';
}

bool tdi_looks_like_credential(struct tdi_text value)
{
    if (value.size < SHORTEST_CREDENTIAL || tdi_text_starts(value, "/") ||
        !has_any(value, tdi_is_letter))
        return false;
    return has_any(value, tdi_is_digit) ||
           (value.size >= TDI_SHORTEST_TOKEN && has_any(value, is_capital) &&
            tdi_text_span(value, is_key_char) == value.size);
}

bool tdi_looks_like_key(struct tdi_text value)
{
    if (value.size < SHORTEST_UNNAMED_KEY || !has_any(value, tdi_is_digit))
        return false;
    return (tdi_text_span(value, tdi_is_hex) == value.size && has_any(value, tdi_is_letter)) ||
           (tdi_text_span(value, is_key_char) == value.size && has_any(value, is_capital) &&
            has_any(value, is_small));
}

/* Unlike "sk-learn-compatible-estimators", which is short words in small letters. */
static bool looks_random(struct tdi_text body)
{
    return body.size >= TDI_SHORTEST_TOKEN &&
           (tdi_text_span(body, tdi_is_alphanumeric) >= TDI_SHORTEST_TOKEN ||
            (has_any(body, is_capital) &&
             (has_any(body, tdi_is_digit) || has_any(body, is_small))));
}

static bool is_in_webhook(char c)
{
    return tdi_is_name_char(c) || c == '/';
}

struct token_shape {
    const char *prefix;
    bool (*belongs)(char); /* to what follows the prefix */
};

#define SHAPES(...) ((const struct token_shape[]){__VA_ARGS__, {NULL, NULL}})

/* Issuers give their tokens a prefix so that scanners can find them. Indexed by its first byte. */
static const struct token_shape *const token_shapes['z' + 1] = {
    ['A'] = SHAPES({"AIza", tdi_is_name_char}, {"AKIA", tdi_is_alphanumeric},
                   {"ASIA", tdi_is_alphanumeric}),
    ['S'] = SHAPES({"SG.", tdi_is_token_char}),
    ['d'] = SHAPES({"dckr_pat_", tdi_is_name_char}),
    ['e'] = SHAPES({"eyJ", tdi_is_token_char}),
    ['g'] = SHAPES({"gho_", tdi_is_alphanumeric}, {"ghp_", tdi_is_alphanumeric},
                   {"ghr_", tdi_is_alphanumeric}, {"ghs_", tdi_is_alphanumeric},
                   {"ghu_", tdi_is_alphanumeric}, {"github_pat_", tdi_is_name_char},
                   {"glcbt-", tdi_is_token_char}, {"glpat-", tdi_is_token_char},
                   {"glrt-", tdi_is_token_char}),
    ['h'] = SHAPES({"hf_", tdi_is_alphanumeric}, {"hooks.slack.com/services/", is_in_webhook},
                   {"hvs.", tdi_is_name_char}),
    ['n'] = SHAPES({"npm_", tdi_is_alphanumeric}),
    ['p'] = SHAPES({"pypi-", tdi_is_name_char}),
    ['r'] = SHAPES({"rk_live_", tdi_is_alphanumeric}),
    ['s'] = SHAPES({"sk-", tdi_is_name_char}, {"sk_live_", tdi_is_alphanumeric},
                   {"sk_test_", tdi_is_alphanumeric}),
    ['w'] = SHAPES({"whsec_", tdi_is_alphanumeric}),
    ['x'] = SHAPES({"xapp-", tdi_is_name_char}, {"xoxb-", tdi_is_name_char},
                   {"xoxp-", tdi_is_name_char}),
    ['y'] = SHAPES({"ya29.", tdi_is_token_char}),
};

struct tdi_text tdi_prefixed_token(struct tdi_text rest)
{
    const struct token_shape *shape;

    if (rest.size <= TDI_SHORTEST_TOKEN || !tdi_is_letter(rest.data[0]))
        return TDI_NO_TEXT;
    for (shape = token_shapes[(unsigned char)rest.data[0]]; shape && shape->prefix; shape++) {
        struct tdi_text body;

        if (shape->prefix[1] != rest.data[1] || !tdi_text_starts(rest, shape->prefix))
            continue;
        body = tdi_text_after(rest, strlen(shape->prefix));
        if (looks_random(tdi_text_leading(tdi_judged_part(body), shape->belongs)))
            return tdi_text_leading(body, shape->belongs);
    }
    return TDI_NO_TEXT;
}

struct tdi_text tdi_private_key(struct tdi_text rest)
{
    static const char label_end[] = "PRIVATE KEY";
    const size_t longest_label = 48;
    const char *label;
    const char *end;

    if (!tdi_text_starts(rest, "BEGIN "))
        return TDI_NO_TEXT;
    label =
        tdi_text_find((struct tdi_text){rest.data, TDI_MIN(rest.size, longest_label)}, label_end);
    if (!label)
        return TDI_NO_TEXT;
    rest = tdi_text_after(rest, (size_t)(label - rest.data) + strlen(label_end));
    if (!tdi_text_starts(rest, "-----"))
        return TDI_NO_TEXT;
    rest = tdi_text_after(rest, strlen("-----"));
    end = tdi_text_find(rest, "-----END");
    return end ? tdi_text_between(rest.data, end) : rest;
}
