#include "base/secrets.h"

#include "base/block.h"

enum {
    SHORTEST_CREDENTIAL = 6,
    SHORTEST_TOKEN = 16, /* without its prefix */
    SHORTEST_UNNAMED_KEY = 32,
    JUDGED_BYTES = 128,
};

struct scan {
    struct tdi_text text;
    bool is_name;
};

/* Words */

static bool is_name_char(char c)
{
    return tdi_is_alphanumeric(c) || c == '_' || c == '-';
}

static bool is_token_char(char c)
{
    return is_name_char(c) || c == '.';
}

static bool is_blank_char(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_in_line(char c)
{
    return c != '\n' && c != '\r';
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

static bool is_in_url(char c)
{
    return !tdi_is_space(c) && c != '"' && c != '<' && c != '>';
}

static bool is_in_authority(char c)
{
    return is_in_url(c) && c != '/' && c != '?' && c != '#';
}

static bool is_in_value(char c)
{
    return is_in_url(c) && !strchr("&;,'`)]}\\", c);
}

static bool is_in_cookies(char c)
{
    return is_in_line(c) && c != '\'';
}

/* What is judged of a value. Judging all of it at each sign would take quadratic time. */
static struct tdi_text head_of(struct tdi_text text)
{
    return (struct tdi_text){text.data, TDI_MIN(text.size, (size_t)JUDGED_BYTES)};
}

static struct tdi_text leading(struct tdi_text text, bool (*belongs)(char))
{
    return (struct tdi_text){text.data, tdi_text_span(text, belongs)};
}

static struct tdi_text after_leading(struct tdi_text text, bool (*belongs)(char))
{
    return tdi_text_after(text, tdi_text_span(text, belongs));
}

static struct tdi_text rest_from(const struct scan *scan, const char *at)
{
    return tdi_text_between(at, scan->text.data + scan->text.size);
}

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
    return is_name_char(c) || c == '%' || c == '+' || c == '=';
}

/* Unlike a word, a number or a path. */
static bool looks_like_credential(struct tdi_text value)
{
    if (value.size < SHORTEST_CREDENTIAL || tdi_text_starts(value, "/") ||
        !has_any(value, tdi_is_letter))
        return false;
    return has_any(value, tdi_is_digit) ||
           (value.size >= SHORTEST_TOKEN && has_any(value, is_capital) &&
            tdi_text_span(value, is_key_char) == value.size);
}

/* Long hex or base64, which a UUID is not. */
static bool looks_like_key(struct tdi_text value)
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
    return body.size >= SHORTEST_TOKEN &&
           (tdi_text_span(body, tdi_is_alphanumeric) >= SHORTEST_TOKEN ||
            (has_any(body, is_capital) &&
             (has_any(body, tdi_is_digit) || has_any(body, is_small))));
}

static bool is_one_of(struct tdi_text name, const char *const *words)
{
    for (; *words; words++)
        if (tdi_text_is_any_case(name, *words))
            return true;
    return false;
}

static bool names_secret(struct tdi_text name)
{
    static const struct tdi_text endings[] = {
        TDI_LITERAL("password"),    TDI_LITERAL("passwd"),
        TDI_LITERAL("passphrase"),  TDI_LITERAL("pwd"),
        TDI_LITERAL("secret"),      TDI_LITERAL("token"),
        TDI_LITERAL("credential"),  TDI_LITERAL("credentials"),
        TDI_LITERAL("sessionid"),   TDI_LITERAL("session_id"),
        TDI_LITERAL("apikey"),      TDI_LITERAL("api_key"),
        TDI_LITERAL("api-key"),     TDI_LITERAL("accesskey"),
        TDI_LITERAL("access_key"),  TDI_LITERAL("access-key"),
        TDI_LITERAL("accountkey"),  TDI_LITERAL("secretkey"),
        TDI_LITERAL("secret_key"),  TDI_LITERAL("privatekey"),
        TDI_LITERAL("private_key"), TDI_LITERAL("subscription-key"),
    };
    char last = tdi_lower(name.data[name.size - 1]);

    for (size_t i = 0; i < TDI_COUNT(endings); i++)
        if (endings[i].data[endings[i].size - 1] == last &&
            tdi_text_ends_any_case(name, endings[i].data))
            return true;
    return false;
}

/*
 * Each function from here on looks at one place in the text, and returns the secret that it finds
 * there. An empty one is none.
 */

/* Where "user:pass/word@host" ends its password, unless the colon is that of a port. */
static size_t unescaped_password_end(struct tdi_text url, struct tdi_text authority)
{
    struct tdi_text port = authority;

    tdi_text_split(&port, ':');
    if (port.size == 0 || tdi_is_digit(port.data[0]) || strchr("[$%{:", port.data[0]) ||
        authority.data[0] == '[')
        return 0;
    for (size_t i = authority.size; i < url.size && is_in_url(url.data[i]) && url.data[i] != ':';
         i++)
        if (url.data[i] == '@')
            return i;
    return 0;
}

/* `url` starts after "://". A short user name without a password, such as git, is no secret. */
static struct tdi_text url_credentials(struct tdi_text url)
{
    struct tdi_text authority = leading(url, is_in_authority);
    struct tdi_text user = tdi_text_before_last(authority, '@');

    if (!user.data)
        return (struct tdi_text){url.data, unescaped_password_end(url, authority)};
    return user.size >= SHORTEST_TOKEN || memchr(user.data, ':', user.size) ? user : TDI_NO_TEXT;
}

static struct tdi_text query_secret(struct tdi_text name, struct tdi_text rest)
{
    static const char *const secret_names[] = {"pass", "sig", "auth", "authorization", "jwt", NULL};
    static const char *const doubtful_names[] = {"key", "code", "session", "sid", "ticket", NULL};
    struct tdi_text value = leading(head_of(rest), is_in_value);

    /* A variable, as in k6's and Postman's names for endpoints, or a mask. */
    if (value.size == 0 || tdi_text_starts(value, "${") || strchr("{*", value.data[0]))
        return TDI_NO_TEXT;
    if (names_secret(name) || tdi_text_ends_any_case(name, "signature") ||
        is_one_of(name, secret_names) || looks_like_key(value) ||
        (is_one_of(name, doubtful_names) && looks_like_credential(value)))
        return leading(rest, is_in_value);
    return TDI_NO_TEXT;
}

static struct tdi_text credential(struct tdi_text rest)
{
    if (rest.size == 0)
        return TDI_NO_TEXT;
    return looks_like_credential(leading(head_of(rest), is_in_value)) ? leading(rest, is_in_value)
                                                                      : TDI_NO_TEXT;
}

/* The scheme stays, since it helps to find the fault. */
static struct tdi_text authorization(struct tdi_text rest)
{
    static const char *const with_token[] = {"Bearer", "Basic", "Negotiate", "NTLM", NULL};
    static const char *const with_parameters[] = {"Digest", "OAuth", "AWS4-HMAC-SHA256", NULL};
    struct tdi_text scheme = leading(head_of(rest), is_in_value);
    struct tdi_text value = after_leading(tdi_text_after(rest, scheme.size), is_blank_char);

    if (is_one_of(scheme, with_token))
        return leading(value, is_in_value);
    if (is_one_of(scheme, with_parameters))
        return leading(value, is_in_line);
    return credential(looks_like_credential(scheme) ? rest : value);
}

static struct tdi_text cookies(struct tdi_text rest, char quote)
{
    if (!tdi_text_starts(after_leading(rest, is_token_char), "="))
        return TDI_NO_TEXT;
    for (size_t i = 0; i < rest.size; i++)
        if (!is_in_cookies(rest.data[i]) || rest.data[i] == quote)
            return (struct tdi_text){rest.data, i};
    return rest;
}

static bool is_before_value(char c)
{
    return is_blank_char(c) || is_quote(c) || c == '[' || c == '\\' || c == '>';
}

static bool is_after_name(char c)
{
    return is_quote(c) || c == '\\' || c == ' ';
}

/* A header or a setting, in any language's way to print one: `'name': ['value']`, `name=value`. */
static struct tdi_text named_secret(struct tdi_text name, struct tdi_text rest, bool may_be_prose)
{
    struct tdi_text value;

    if (tdi_text_ends_any_case(name, "authorization"))
        return authorization(after_leading(rest, is_before_value));
    if (tdi_text_ends_any_case(name, "cookie")) {
        value = after_leading(rest, is_before_value);
        return cookies(value, value.size && value.data[-1] == '"' ? '"' : '\n');
    }
    /* Parsers say "unexpected token: utf8mb4". */
    if (!names_secret(name) || (may_be_prose && tdi_text_is_any_case(name, "token")))
        return TDI_NO_TEXT;
    return credential(after_leading(rest, is_before_value));
}

/* The run of bytes that belong and that ends at `end`. */
static struct tdi_text trailing(const struct scan *scan, const char *end, bool (*belongs)(char))
{
    const char *start = end;

    while (start > scan->text.data && belongs(start[-1]))
        start--;
    return tdi_text_between(start, end);
}

static bool starts_query_parameter(const struct scan *scan, const char *name)
{
    struct tdi_text before = tdi_text_between(scan->text.data, name);

    return tdi_text_ends_any_case(before, "?") || tdi_text_ends_any_case(before, "&") ||
           tdi_text_ends_any_case(before, "#") || tdi_text_ends_any_case(before, "&amp;");
}

/* Traces are full of these. */
static bool starts_with_number(struct tdi_text text)
{
    size_t digits = tdi_text_span(text, tdi_is_digit);

    return digits && (digits == text.size || !is_name_char(text.data[digits]));
}

static struct tdi_text secret_after_sign(const struct scan *scan, const char *sign)
{
    struct tdi_text rest = rest_from(scan, sign + 1);
    struct tdi_text quotes;
    struct tdi_text name;

    if (*sign == ':' && tdi_text_starts(rest, "//"))
        return url_credentials(tdi_text_after(rest, 2));
    if (*sign == ':' && starts_with_number(rest))
        return TDI_NO_TEXT;
    quotes = trailing(scan, sign, is_after_name);
    name = trailing(scan, quotes.data, is_token_char);
    if (name.size == 0 || tdi_text_starts(rest, ":") || tdi_text_starts(rest, "="))
        return TDI_NO_TEXT;
    if (*sign == '=' && starts_query_parameter(scan, name.data))
        return query_secret(name, rest);
    if (scan->is_name)
        return TDI_NO_TEXT;
    return named_secret(name, rest, *sign == ':' && quotes.size == 0);
}

static bool is_in_webhook(char c)
{
    return is_name_char(c) || c == '/';
}

struct token_shape {
    const char *prefix;
    bool (*belongs)(char); /* to what follows the prefix */
};

#define SHAPES(...) ((const struct token_shape[]){__VA_ARGS__, {NULL, NULL}})

/*
 * Issuers give their tokens a prefix so that scanners can find them. These are by its first byte.
 */
static const struct token_shape *const token_shapes['z' + 1] = {
    ['A'] = SHAPES({"AIza", is_name_char}, {"AKIA", tdi_is_alphanumeric},
                   {"ASIA", tdi_is_alphanumeric}),
    ['S'] = SHAPES({"SG.", is_token_char}),
    ['d'] = SHAPES({"dckr_pat_", is_name_char}),
    ['e'] = SHAPES({"eyJ", is_token_char}),
    ['g'] = SHAPES({"gho_", tdi_is_alphanumeric}, {"ghp_", tdi_is_alphanumeric},
                   {"ghr_", tdi_is_alphanumeric}, {"ghs_", tdi_is_alphanumeric},
                   {"ghu_", tdi_is_alphanumeric}, {"github_pat_", is_name_char},
                   {"glcbt-", is_token_char}, {"glpat-", is_token_char}, {"glrt-", is_token_char}),
    ['h'] = SHAPES({"hf_", tdi_is_alphanumeric}, {"hooks.slack.com/services/", is_in_webhook},
                   {"hvs.", is_name_char}),
    ['n'] = SHAPES({"npm_", tdi_is_alphanumeric}),
    ['p'] = SHAPES({"pypi-", is_name_char}),
    ['r'] = SHAPES({"rk_live_", tdi_is_alphanumeric}),
    ['s'] = SHAPES({"sk-", is_name_char}, {"sk_live_", tdi_is_alphanumeric},
                   {"sk_test_", tdi_is_alphanumeric}),
    ['w'] = SHAPES({"whsec_", tdi_is_alphanumeric}),
    ['x'] = SHAPES({"xapp-", is_name_char}, {"xoxb-", is_name_char}, {"xoxp-", is_name_char}),
    ['y'] = SHAPES({"ya29.", is_token_char}),
};

static TDI_HOT struct tdi_text prefixed_token(struct tdi_text rest)
{
    const struct token_shape *shape = token_shapes[(unsigned char)rest.data[0]];

    for (; shape && shape->prefix; shape++) {
        struct tdi_text body;

        if (shape->prefix[1] != rest.data[1] || !tdi_text_starts(rest, shape->prefix))
            continue;
        body = tdi_text_after(rest, strlen(shape->prefix));
        if (looks_random(leading(head_of(body), shape->belongs)))
            return leading(body, shape->belongs);
    }
    return TDI_NO_TEXT;
}

static struct tdi_text private_key(struct tdi_text rest)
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

static struct tdi_text secret_at_word(const struct scan *scan, struct tdi_text rest)
{
    if (rest.data[0] == 'B' && !scan->is_name)
        return tdi_text_starts(rest, "Bearer ")
                   ? credential(tdi_text_after(rest, strlen("Bearer ")))
                   : private_key(rest);
    return rest.size > SHORTEST_TOKEN ? prefixed_token(rest) : TDI_NO_TEXT;
}

static unsigned alphanumeric_bits(tdi_block block)
{
    return tdi_match_bits(((block | 0x20) - 'a' < 26) | (block - '0' < 10));
}

/* A bit for each sign and each start of a word, among the next bytes. */
static unsigned places_to_look(const struct scan *scan, const char *at)
{
    struct tdi_text rest = rest_from(scan, at);
    unsigned follows_word = at > scan->text.data && tdi_is_alphanumeric(at[-1]);
    tdi_block block = {0};
    unsigned words;

    if (rest.size >= TDI_BLOCK_SIZE)
        block = tdi_block_at(at);
    else
        memcpy(&block, at, rest.size);
    words = alphanumeric_bits(block);
    return (words & ~(words << 1 | follows_word)) | tdi_match_bits((block == ':') | (block == '='));
}

/* The first secret that shows from `start` on. */
static struct tdi_text next_secret(const struct scan *scan, const char *start)
{
    size_t size = rest_from(scan, start).size;

    for (size_t offset = 0; offset < size; offset += TDI_BLOCK_SIZE) {
        for (unsigned bits = places_to_look(scan, start + offset); bits; bits &= bits - 1) {
            const char *at = start + offset + tdi_first_bit(bits);
            struct tdi_text secret = *at == ':' || *at == '='
                                         ? secret_after_sign(scan, at)
                                         : secret_at_word(scan, rest_from(scan, at));

            if (secret.size)
                return secret;
        }
    }
    return TDI_NO_TEXT;
}

static struct tdi_text mask(struct tdi_buffer *out, struct scan scan)
{
    const char *done = scan.text.data;
    struct tdi_text secret = next_secret(&scan, done);

    if (secret.size == 0)
        return scan.text;
    for (out->size = 0; secret.size; secret = next_secret(&scan, done)) {
        tdi_buffer_append_text(out, tdi_text_between(done, secret.data));
        tdi_buffer_append_string(out, TDI_MASK);
        done = secret.data + secret.size;
    }
    tdi_buffer_append_text(out, rest_from(&scan, done));
    return tdi_buffer_text(out);
}

struct tdi_text tdi_mask_secrets(struct tdi_buffer *out, struct tdi_text text)
{
    return text.size ? mask(out, (struct scan){text, .is_name = false}) : text;
}

/* A secret in a name comes with '=' or '@', or has letters and digits that fill half a block. */
static bool block_may_hold_secret(tdi_block block)
{
    unsigned words = alphanumeric_bits(block);

    return tdi_match_bits((block == '=') | (block == '@')) || (words & 0xFF) == 0xFF ||
           words >= 0xFF00;
}

static bool name_may_hold_secret(struct tdi_text text)
{
    if (text.size < TDI_BLOCK_SIZE)
        return text.size &&
               (memchr(text.data, '=', text.size) || memchr(text.data, '@', text.size));
    for (size_t at = 0; at + TDI_BLOCK_SIZE < text.size; at += TDI_BLOCK_SIZE)
        if (block_may_hold_secret(tdi_block_at(text.data + at)))
            return true;
    return block_may_hold_secret(tdi_block_at(text.data + text.size - TDI_BLOCK_SIZE));
}

struct tdi_text tdi_mask_secrets_in_name(struct tdi_buffer *out, struct tdi_text text)
{
    return name_may_hold_secret(text) ? mask(out, (struct scan){text, .is_name = true}) : text;
}
