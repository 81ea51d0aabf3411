#include "base/patterns.h"

/* The root stands for the empty literal. No link but a fallback leads to it, so 0 ends a list. */
enum {
    ROOT = 0
};

struct tdi_pattern {
    const char *text;
    const struct tdi_pattern *next; /* under the same literal */
};

/* A node of the trie of literals. It stands for the bytes on the way from the root. */
struct tdi_pattern_node {
    const struct tdi_pattern *patterns;
    size_t last_text; /* the number of the last text for which its patterns were tried */
    uint32_t child;
    uint32_t sibling;
    uint32_t fallback;       /* its longest proper suffix that is a node */
    uint32_t suffix_literal; /* its longest proper suffix that has patterns */
    uint32_t uses;           /* how often it is a literal of a pattern */
    char byte;
};

static uint32_t find_child(const struct tdi_pattern_node *nodes, uint32_t node, char byte)
{
    uint32_t child = nodes[node].child;

    while (child && nodes[child].byte != byte)
        child = nodes[child].sibling;
    return child;
}

static uint32_t advance(const struct tdi_pattern_node *nodes, uint32_t node, char byte)
{
    uint32_t child = find_child(nodes, node, byte);

    while (!child && node != ROOT) {
        node = nodes[node].fallback;
        child = find_child(nodes, node, byte);
    }
    return child;
}

static bool add_literal(struct tdi_patterns *patterns, struct tdi_text literal)
{
    struct tdi_pattern_node *nodes;
    uint32_t node = ROOT;

    if (literal.size > UINT32_MAX - patterns->nodes.count ||
        !TDI_ARRAY_RESERVE(patterns->nodes, literal.size))
        return false;
    nodes = patterns->nodes.items;
    for (size_t i = 0; i < literal.size; i++) {
        uint32_t child = find_child(nodes, node, literal.data[i]);

        if (!child) {
            child = (uint32_t)patterns->nodes.count++;
            nodes[child] =
                (struct tdi_pattern_node){.sibling = nodes[node].child, .byte = literal.data[i]};
            nodes[node].child = child;
        }
        node = child;
    }
    nodes[node].uses++;
    return true;
}

bool tdi_patterns_add(struct tdi_patterns *patterns, const char *pattern)
{
    if (patterns->nodes.count == 0 &&
        !TDI_ARRAY_PUSH(patterns->nodes, (struct tdi_pattern_node){0}))
        return false;
    for (struct tdi_text rest = tdi_text_of(pattern); rest.size;)
        if (!add_literal(patterns, tdi_text_split(&rest, '*')))
            return false;
    return TDI_ARRAY_PUSH(patterns->list, (struct tdi_pattern){pattern, NULL});
}

static void file_under_rarest_literal(struct tdi_pattern_node *nodes, struct tdi_pattern *pattern)
{
    uint32_t rarest = ROOT;

    for (struct tdi_text rest = tdi_text_of(pattern->text); rest.size;) {
        struct tdi_text literal = tdi_text_split(&rest, '*');
        uint32_t node = ROOT;

        for (size_t i = 0; i < literal.size; i++)
            node = find_child(nodes, node, literal.data[i]);
        if (node != ROOT && (rarest == ROOT || nodes[node].uses < nodes[rarest].uses))
            rarest = node;
    }
    pattern->next = nodes[rarest].patterns;
    nodes[rarest].patterns = pattern;
}

/* Breadth first, because a node's links come from those of shorter nodes. */
static bool link_suffixes(struct tdi_pattern_node *nodes, size_t count)
{
    uint32_t *queue = calloc(count, sizeof *queue);
    size_t queued = 1;

    if (!queue)
        return false;
    for (size_t i = 0; i < queued; i++) {
        uint32_t parent = queue[i];

        for (uint32_t child = nodes[parent].child; child; child = nodes[child].sibling) {
            uint32_t suffix =
                parent == ROOT ? ROOT : advance(nodes, nodes[parent].fallback, nodes[child].byte);

            nodes[child].fallback = suffix;
            nodes[child].suffix_literal =
                nodes[suffix].patterns ? suffix : nodes[suffix].suffix_literal;
            queue[queued++] = child;
        }
    }
    free(queue);
    return true;
}

bool tdi_patterns_index(struct tdi_patterns *patterns)
{
    if (patterns->list.count == 0)
        return true;
    for (size_t i = 0; i < patterns->list.count; i++)
        file_under_rarest_literal(patterns->nodes.items, &patterns->list.items[i]);
    if (!link_suffixes(patterns->nodes.items, patterns->nodes.count))
        return false;
    patterns->matches = calloc(patterns->list.count, sizeof *patterns->matches);
    return patterns->matches != NULL;
}

/* Tries the patterns of a node and its suffixes, once for each text. Returns the new count. */
static size_t try_node(struct tdi_patterns *patterns, uint32_t node, struct tdi_text text,
                       size_t count)
{
    struct tdi_pattern_node *nodes = patterns->nodes.items;

    for (; nodes[node].last_text != patterns->text_count; node = nodes[node].suffix_literal) {
        nodes[node].last_text = patterns->text_count;
        for (const struct tdi_pattern *pattern = nodes[node].patterns; pattern;
             pattern = pattern->next)
            if (tdi_text_matches(text, pattern->text))
                patterns->matches[count++] = (size_t)(pattern - patterns->list.items);
    }
    return count;
}

size_t tdi_patterns_match(struct tdi_patterns *patterns, const char *string)
{
    struct tdi_text text;
    uint32_t node = ROOT;
    size_t count;

    if (!patterns->matches || !string)
        return 0;
    text = tdi_text_of(string);
    patterns->text_count++;
    count = try_node(patterns, ROOT, text, 0);
    for (size_t i = 0; i < text.size; i++) {
        node = advance(patterns->nodes.items, node, text.data[i]);
        count = try_node(patterns, node, text, count);
    }
    return count;
}

void tdi_patterns_free(struct tdi_patterns *patterns)
{
    free(patterns->list.items);
    free(patterns->nodes.items);
    free(patterns->matches);
}
