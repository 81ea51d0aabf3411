#include "compare/causes.h"

#include "base/hash.h"
#include "base/names.h"
#include "compare/mask.h"
#include "compare/subtests.h"
#include "model/draft.h"

/* The size of a masked number with its unit or exponent: "<n> ms", "<n>m<n>s", "<n>e-<n>". */
static size_t quantity_size(struct tdi_text text)
{
    size_t size = 0;

    while (tdi_text_starts(tdi_text_after(text, size), TDI_NUMBER_MASK)) {
        struct tdi_text rest = tdi_text_after(text, size + strlen(TDI_NUMBER_MASK));

        size += strlen(TDI_NUMBER_MASK);
        if (tdi_text_starts(rest, "e-" TDI_NUMBER_MASK) ||
            tdi_text_starts(rest, "e+" TDI_NUMBER_MASK))
            size += strlen("e-");
        else
            size += tdi_time_unit_size(rest);
    }
    return size;
}

/*
 * Python writes a duration with only the units that it needs: "seconds=1, microseconds=5". This is
 * the size of such a unit at the end of `before`, together with the number that it continues.
 */
static size_t unit_keyword_size(struct tdi_text before)
{
    static const char *const keywords[] = {"days=", "microseconds=", "seconds="};

    for (size_t i = 0; i < TDI_COUNT(keywords); i++) {
        size_t size = strlen(keywords[i]);

        if (!tdi_text_ends_any_case(before, keywords[i]))
            continue;
        before.size -= size;
        return tdi_text_ends_any_case(before, "<, ") ? size + strlen("<, ") : size;
    }
    return 0;
}

/* How one number is written depends on its size, so each is cut down to its first byte. */
static void drop_units(struct tdi_buffer *cause)
{
    struct tdi_text text = tdi_buffer_text(cause);
    size_t kept = 0;

    for (size_t at = 0; at < text.size;) {
        char c = text.data[at];
        size_t size = c == TDI_NUMBER_MASK[0] ? quantity_size(tdi_text_after(text, at)) : 0;

        if (size && kept && cause->data[kept - 1] == '=')
            kept -= unit_keyword_size((struct tdi_text){cause->data, kept});
        cause->data[kept++] = c;
        at += TDI_MAX(size, 1);
    }
    cause->size = kept;
}

/* Sets and maps are printed in any order, so the items between braces are added up. */
static uint64_t hash_line(struct tdi_text line)
{
    uint64_t outside = 0;
    uint64_t items = 0;
    size_t depth = 0;
    size_t start = 0;

    for (size_t i = 0; i < line.size; i++) {
        char c = line.data[i];
        struct tdi_text part = {line.data + start, i - start};

        if (c != '{' && (depth == 0 || (c != '}' && c != ',')))
            continue;
        if (depth == 0)
            outside = tdi_hash_text(outside, part);
        else
            items += tdi_hash_text(outside, tdi_text_trim(part));
        depth += c == '{';
        depth -= c == '}';
        start = i + 1;
    }
    return tdi_hash_text(outside + items, tdi_text_after(line, start));
}

static struct tdi_text message_of(const testodelta_case *test)
{
    return tdi_text_of(testodelta_case_get_message(test));
}

/* Lines are added up too, because tools list the differences of sets one on each. */
static uint64_t hash_of_part(const testodelta_case *test, struct tdi_text part,
                             struct tdi_buffer *scratch)
{
    uint64_t sum = 0;

    tdi_mask_cause(test, part, scratch);
    drop_units(scratch);
    for (struct tdi_text rest = tdi_buffer_text(scratch); rest.size;)
        sum += hash_line(tdi_text_split(&rest, '\n'));
    return scratch->size ? sum | 1 : 0;
}

uint64_t tdi_cause_hash(const testodelta_case *test, struct tdi_buffer *scratch)
{
    return hash_of_part(test, message_of(test), scratch);
}

/* Takes off what comes before a further error that the message made room for, or else all. */
static struct tdi_text take_part(struct tdi_text *message)
{
    const char *mark = tdi_text_find(*message, TDI_CUT_MARK "\n");
    struct tdi_text part =
        mark ? tdi_text_between(message->data, mark + strlen(TDI_CUT_MARK)) : *message;

    *message = tdi_text_after(*message, part.size);
    return part;
}

/* Shorter numbers let one more line fit before a cut, so only lines that both have there count. */
static void drop_unmatched_lines(const testodelta_case *const tests[2], struct tdi_text parts[2])
{
    const bool is_cut[] = {tdi_ends_at_cut(tests[0], parts[0]),
                           tdi_ends_at_cut(tests[1], parts[1])};
    struct tdi_text rests[] = {parts[0], parts[1]};

    if (!is_cut[0] && !is_cut[1])
        return;
    while (tdi_text_find(rests[0], "\n") && tdi_text_find(rests[1], "\n"))
        for (size_t i = 0; i < 2; i++)
            tdi_text_split(&rests[i], '\n');
    for (size_t i = 0; i < 2; i++)
        if (rests[i].size >= TDI_NEAR_CUT_BYTES || rests[i].size == parts[i].size)
            return;
    for (size_t i = 0; i < 2; i++)
        parts[i].size -= rests[i].size;
}

bool tdi_same_cause(const testodelta_case *a, const testodelta_case *b, struct tdi_buffer *scratch)
{
    struct tdi_text messages[] = {message_of(a), message_of(b)};

    while (!tdi_text_equals(messages[0], messages[1])) {
        struct tdi_text parts[] = {take_part(&messages[0]), take_part(&messages[1])};

        drop_unmatched_lines((const testodelta_case *[]){a, b}, parts);
        if (hash_of_part(a, parts[0], scratch) != hash_of_part(b, parts[1], scratch))
            return false;
    }
    return true;
}

static int by_size(const void *left, const void *right)
{
    const testodelta_cause *a = left;
    const testodelta_cause *b = right;

    return a->count != b->count ? TDI_ORDER(b->count, a->count) : TDI_ORDER(a->changes, b->changes);
}

/* A parent that fails only through a subtest belongs with that subtest. */
static const testodelta_change *at_fault(const struct tdi_changes *failing,
                                         const testodelta_change *change)
{
    while (tdi_may_fail_through_subtest(change->current)) {
        const testodelta_change *subtest = tdi_find_subtest(failing, change->current);

        if (!subtest)
            break;
        change = subtest;
    }
    return change;
}

static bool count_members(struct tdi_causes *groups, const struct tdi_changes *failing,
                          tdi_label_fn *label_of, const void *data, uint32_t *group_of,
                          struct tdi_arena *arena)
{
    struct tdi_names labels = {0};
    struct tdi_buffer label = {0};
    size_t i;

    for (i = 0; i < failing->list.count; i++) {
        testodelta_cause group = {0};
        size_t index;

        label_of(data, at_fault(failing, &failing->list.items[i]), &label);
        index = tdi_names_add(&labels, arena, tdi_buffer_text(&label));
        if (index == TDI_NO_INDEX || label.failed)
            break;
        group.pattern = label.size ? labels.list.items[index].data : NULL;
        if (index == groups->list.count && !TDI_ARRAY_PUSH(groups->list, group))
            break;
        groups->list.items[index].count++;
        group_of[i] = (uint32_t)index;
    }
    tdi_names_free(&labels);
    tdi_buffer_free(&label);
    return i == failing->list.count;
}

static void fill_groups(struct tdi_causes *groups, const struct tdi_changes *failing,
                        const uint32_t *group_of, testodelta_change *members)
{
    for (size_t i = 0; i < groups->list.count; i++) {
        groups->list.items[i].changes = members;
        members += groups->list.items[i].count;
        groups->list.items[i].count = 0;
    }
    for (size_t i = 0; i < failing->list.count; i++) {
        testodelta_cause *group = &groups->list.items[group_of[i]];

        group->changes[group->count++] = failing->list.items[i];
    }
    TDI_ARRAY_SORT(groups->list, by_size);
}

void tdi_group_failures(struct tdi_causes *groups, const struct tdi_changes *failing,
                        tdi_label_fn *label_of, const void *data, struct tdi_arena *arena)
{
    testodelta_change *members = tdi_arena_new(arena, failing->list.count, sizeof *members);
    uint32_t *group_of = calloc(failing->list.count + 1, sizeof *group_of);

    if (members && group_of && count_members(groups, failing, label_of, data, group_of, arena))
        fill_groups(groups, failing, group_of, members);
    else
        arena->failed = true;
    free(group_of);
}

static void label_by_cause(const void *data, const testodelta_change *change,
                           struct tdi_buffer *label)
{
    (void)data;
    tdi_mask_cause(change->current, message_of(change->current), label);
}

void tdi_group_causes(struct tdi_causes *causes, const struct tdi_changes *failing,
                      struct tdi_arena *arena)
{
    tdi_group_failures(causes, failing, label_by_cause, NULL, arena);
}

const char *testodelta_cause_get_pattern(const testodelta_cause *cause)
{
    return cause ? cause->pattern : NULL;
}

size_t testodelta_cause_get_change_count(const testodelta_cause *cause)
{
    return cause ? cause->count : 0;
}

const testodelta_change *testodelta_cause_get_change(const testodelta_cause *cause, size_t index)
{
    return index < testodelta_cause_get_change_count(cause) ? &cause->changes[index] : NULL;
}
