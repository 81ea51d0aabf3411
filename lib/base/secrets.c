#include "base/secrets.h"

#include "base/block.h"
#include "base/secret_shapes.h"

struct scan {
    struct tdi_text text;
    bool is_name;
};

/* Words */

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

static struct tdi_text after_leading(struct tdi_text text, bool (*belongs)(char))
{
    return tdi_text_after(text, tdi_text_span(text, belongs));
}

static struct tdi_text rest_from(const struct scan *scan, const char *at)
{
    return tdi_text_between(at, scan->text.data + scan->text.size);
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
        TDI_LITERAL("_pass"),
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

/*
 * Where a password ends whose '@' is not in the authority, as it has a slash or was cut short.
 * 0 if the colon is that of a port.
 */
static size_t stray_password_end(struct tdi_text url, struct tdi_text authority)
{
    struct tdi_text port = authority;
    const char *cut;

    tdi_text_split(&port, ':');
    if (port.size == 0 || tdi_is_digit(port.data[0]) || strchr("[$%{:", port.data[0]) ||
        authority.data[0] == '[')
        return 0;
    for (size_t i = authority.size; i < url.size && is_in_url(url.data[i]) && url.data[i] != ':';
         i++)
        if (url.data[i] == '@')
            return i;
    cut = tdi_text_find(port, TDI_ELLIPSIS);
    if (!cut)
        cut = tdi_text_find(port, "...");
    return cut && cut > port.data ? (size_t)(cut - url.data) : 0;
}

/* `url` starts after "://". A short user name without a password, such as git, is no secret. */
static struct tdi_text url_credentials(struct tdi_text url)
{
    struct tdi_text authority = tdi_text_leading(url, is_in_authority);
    struct tdi_text user = tdi_text_before_last(authority, '@');

    if (!user.data)
        return (struct tdi_text){url.data, stray_password_end(url, authority)};
    return user.size >= TDI_SHORTEST_TOKEN || memchr(user.data, ':', user.size) ? user
                                                                                : TDI_NO_TEXT;
}

static struct tdi_text query_secret(struct tdi_text name, struct tdi_text rest)
{
    static const char *const secret_names[] = {"pass", "sig", "auth", "authorization", "jwt", NULL};
    static const char *const doubtful_names[] = {"key", "code", "session", "sid", "ticket", NULL};
    struct tdi_text value = tdi_text_leading(tdi_judged_part(rest), is_in_value);

    /* A variable, as in k6's and Postman's names for endpoints, or a mask. */
    if (value.size == 0 || tdi_text_starts(value, "${") || strchr("{*", value.data[0]))
        return TDI_NO_TEXT;
    if (names_secret(name) || tdi_text_ends_any_case(name, "signature") ||
        is_one_of(name, secret_names) || tdi_looks_like_key(value) ||
        (is_one_of(name, doubtful_names) && tdi_looks_like_credential(value)))
        return tdi_text_leading(rest, is_in_value);
    return TDI_NO_TEXT;
}

static bool is_in_quoted_value(char c)
{
    return !tdi_is_space(c) && !is_quote(c) && c != '\\';
}

/* As in the source that a trace quotes: `token = make_token2(user)`. */
static bool is_call(struct tdi_text rest)
{
    return rest.data[-1] == ' ' && rest.data[-2] == '=' &&
           tdi_text_starts(after_leading(tdi_judged_part(rest), tdi_is_token_char), "(");
}

/* `rest` follows a name. Within quotes, a comma or a bracket is part of the value. */
static struct tdi_text credential(struct tdi_text rest)
{
    bool (*belongs)(char);

    if (rest.size == 0 || is_call(rest))
        return TDI_NO_TEXT;
    belongs =
        is_quote(rest.data[-1]) && is_in_value(rest.data[0]) ? is_in_quoted_value : is_in_value;
    if (!tdi_looks_like_credential(tdi_text_leading(tdi_judged_part(rest), belongs)))
        return TDI_NO_TEXT;
    return tdi_text_leading(rest, belongs);
}

/* A scheme such as HMAC-SHA256 looks like the credential that follows it. */
static struct tdi_text credentials_in_a_row(struct tdi_text rest)
{
    struct tdi_text all = credential(rest);

    for (struct tdi_text next = all; next.size;) {
        all = tdi_text_between(all.data, next.data + next.size);
        next = credential(after_leading(tdi_text_after(rest, all.size), is_blank_char));
    }
    return all;
}

/* The scheme stays, since it helps to find the fault. */
static struct tdi_text authorization(struct tdi_text rest)
{
    static const char *const with_token[] = {"Bearer", "Basic", "Negotiate", "NTLM", NULL};
    static const char *const with_parameters[] = {"Digest", "OAuth", "AWS4-HMAC-SHA256", NULL};
    struct tdi_text scheme = tdi_text_leading(tdi_judged_part(rest), is_in_value);
    struct tdi_text value = after_leading(tdi_text_after(rest, scheme.size), is_blank_char);

    if (is_one_of(scheme, with_token))
        return tdi_text_leading(value, is_in_value);
    if (is_one_of(scheme, with_parameters))
        return tdi_text_leading(value, is_in_line);
    return credentials_in_a_row(tdi_looks_like_credential(scheme) ? rest : value);
}

static struct tdi_text cookies(struct tdi_text rest, char quote)
{
    if (!tdi_text_starts(after_leading(rest, tdi_is_token_char), "="))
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

/* Skips to the value, also into Python's b'value'. */
static struct tdi_text value_in(struct tdi_text rest)
{
    rest = after_leading(rest, is_before_value);
    if (rest.size > 1 && rest.data[0] == 'b' && is_quote(rest.data[1]))
        return tdi_text_after(rest, 2);
    return rest;
}

/*
 * A header or a setting, in any language's way to print one: `'name': ['value']`, `name=value`.
 * In a list, as `('name', 'value')`, only the names of headers and flags count.
 */
static struct tdi_text named_secret(struct tdi_text name, struct tdi_text rest, bool is_in_list)
{
    struct tdi_text value;

    if (tdi_text_ends_any_case(name, "authorization"))
        return authorization(value_in(rest));
    if (tdi_text_ends_any_case(name, "cookie")) {
        value = value_in(rest);
        return cookies(value, value.size && value.data[-1] == '"' ? '"' : '\n');
    }
    if (!names_secret(name) || (is_in_list && !memchr(name.data, '-', name.size)))
        return TDI_NO_TEXT;
    return credential(value_in(rest));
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

    return digits && (digits == text.size || !tdi_is_name_char(text.data[digits]));
}

static struct tdi_text secret_after_sign(const struct scan *scan, const char *sign)
{
    struct tdi_text rest = rest_from(scan, sign + 1);
    struct tdi_text quotes;
    struct tdi_text name;

    if (*sign == ':' && tdi_text_starts(rest, "//"))
        return url_credentials(tdi_text_after(rest, 2));
    if (*sign == ':' && tdi_text_starts(rest, "\\/\\/")) /* as PHP writes JSON */
        return url_credentials(tdi_text_after(rest, 4));
    if (*sign == ':' && starts_with_number(rest))
        return TDI_NO_TEXT;
    quotes = trailing(scan, sign, is_after_name);
    name = trailing(scan, quotes.data, tdi_is_token_char);
    if (name.size == 0 || tdi_text_starts(rest, ":") || tdi_text_starts(rest, "="))
        return TDI_NO_TEXT;
    if (*sign == '=' && starts_query_parameter(scan, name.data))
        return query_secret(name, rest);
    /* Parsers say "unexpected token: utf8mb4". */
    if (scan->is_name || (*sign == ':' && quotes.size == 0 && tdi_text_is_any_case(name, "token")))
        return TDI_NO_TEXT;
    return named_secret(name, rest, *sign == ',');
}

/* `rest` without what follows the first of the `ends`, which are escapes of percent-encoding. */
static struct tdi_text encoded_part(struct tdi_text rest, const char *const *ends)
{
    size_t size = 0;

    while (
        size < rest.size && is_in_value(rest.data[size]) &&
        !(rest.data[size] == '%' &&
          is_one_of((struct tdi_text){rest.data + size, TDI_MIN(rest.size - size, strlen("%2F"))},
                    ends)))
        size++;
    return (struct tdi_text){rest.data, size};
}

/* `url` starts after the encoding of "://". */
static struct tdi_text encoded_credentials(struct tdi_text url)
{
    static const char *const ends[] = {"%2F", "%3F", "%23", NULL};
    struct tdi_text user = encoded_part(url, ends);

    while (user.size && !tdi_text_ends_any_case(user, "%40"))
        user.size--;
    user.size -= TDI_MIN(user.size, strlen("%40"));
    return user;
}

/* A URL that is percent-encoded as a whole, as it is within the query of another. */
static struct tdi_text encoded_secret(const struct scan *scan, struct tdi_text rest)
{
    static const char *const ends[] = {"%26", NULL};
    struct tdi_text name;

    if (tdi_text_starts_any_case(rest, "%3A%2F%2F"))
        return encoded_credentials(tdi_text_after(rest, strlen("%3A%2F%2F")));
    if (!tdi_text_starts_any_case(rest, "%3D"))
        return TDI_NO_TEXT;
    name = trailing(scan, rest.data, tdi_is_token_char);
    rest = tdi_text_after(rest, strlen("%3D"));
    /* The name has taken along the digits of any "%3F" or "%26" before it. */
    if (name.data > scan->text.data && name.data[-1] == '%')
        name = tdi_text_after(name, TDI_MIN(name.size, 2));
    if (name.size == 0 || query_secret(name, encoded_part(tdi_judged_part(rest), ends)).size == 0)
        return TDI_NO_TEXT;
    return encoded_part(rest, ends);
}

/* As `--password hunter2`. */
static struct tdi_text secret_after_flag(struct tdi_text rest)
{
    struct tdi_text name = tdi_text_leading(tdi_judged_part(rest), tdi_is_name_char);

    rest = tdi_text_after(rest, name.size);
    if (!tdi_text_starts(rest, " ") || tdi_text_starts(rest, " -") || !names_secret(name))
        return TDI_NO_TEXT;
    return credential(value_in(rest));
}

static struct tdi_text secret_at(const struct scan *scan, const char *at)
{
    struct tdi_text rest = rest_from(scan, at);

    if (*at == ':' || *at == '=' || *at == ',')
        return secret_after_sign(scan, at);
    if (*at == '%')
        return encoded_secret(scan, rest);
    if (scan->is_name)
        return tdi_prefixed_token(rest);
    if (*at == '-')
        return secret_after_flag(rest);
    if (tdi_text_starts_any_case(rest, "bearer "))
        return credential(tdi_text_after(rest, strlen("bearer ")));
    return *at == 'B' ? tdi_private_key(rest) : tdi_prefixed_token(rest);
}

static tdi_matches alphanumerics(tdi_block block)
{
    return ((block | 0x20) - 'a' < 26) | (block - '0' < 10);
}

static tdi_matches quotes_in(tdi_block block)
{
    return (block == '"') | (block == '\'');
}

static unsigned token_bits(tdi_block block)
{
    return tdi_match_bits(alphanumerics(block) | (block - '-' < 2) | (block == '_'));
}

/*
 * A bit for each byte of a block at which a secret may show. The byte before the block and the
 * block after it must be readable.
 */
static TDI_HOT unsigned places_to_look(const char *at)
{
    tdi_block before = tdi_block_at(at - 1);
    tdi_block block = tdi_block_at(at);
    tdi_block after = tdi_block_at(at + 1);
    tdi_block after_blank = tdi_block_at(at + 2);
    tdi_matches between_strings =
        (block == ',') & quotes_in(before) &
        (quotes_in(after) | quotes_in(after_blank) | (after_blank == 'b'));
    tdi_matches signs = (block == ':') | (block == '=') | (block == '%') | between_strings;
    tdi_matches flags = (block == '-') & (after == '-') & (before != '-');
    tdi_matches bearer_or_begin = ((block | 0x20) == 'b') & ((after | 0x20) == 'e');
    uint32_t runs = token_bits(block) | token_bits(tdi_block_at(at + TDI_BLOCK_SIZE)) << 16;

    /* Leaves the starts of 15 token characters in a row, as many as "hooks.slack.com" has. */
    runs &= runs >> 1;
    runs &= runs >> 2;
    runs &= runs >> 4;
    runs &= runs >> 7;
    return tdi_match_bits(signs | flags) |
           (tdi_match_bits(alphanumerics(block) & ~alphanumerics(before)) &
            (runs | tdi_match_bits(bearer_or_begin)));
}

/* The same near either end of the text, through a padded copy. */
static unsigned places_near_end(const struct scan *scan, const char *at)
{
    char copy[1 + 2 * TDI_BLOCK_SIZE] = {0};

    if (at > scan->text.data)
        copy[0] = at[-1];
    memcpy(copy + 1, at, TDI_MIN(rest_from(scan, at).size, sizeof copy - 1));
    return places_to_look(copy + 1);
}

/* The first secret that shows from `start` on. */
static struct tdi_text next_secret(const struct scan *scan, const char *start)
{
    size_t size = rest_from(scan, start).size;

    for (size_t offset = 0; offset < size; offset += TDI_BLOCK_SIZE) {
        const char *at = start + offset;
        bool is_inside = offset && size - offset >= (size_t)2 * TDI_BLOCK_SIZE;
        unsigned bits = is_inside ? places_to_look(at) : places_near_end(scan, at);

        for (; bits; bits &= bits - 1) {
            struct tdi_text secret = secret_at(scan, at + tdi_first_bit(bits));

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

/* A secret in a name comes with '=', '@' or '%', or has letters and digits that fill half a block.
 */
static bool block_may_hold_secret(tdi_block block)
{
    unsigned words = tdi_match_bits(alphanumerics(block));

    return tdi_match_bits((block == '=') | (block == '@') | (block == '%')) ||
           (words & 0xFF) == 0xFF || words >= 0xFF00;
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
