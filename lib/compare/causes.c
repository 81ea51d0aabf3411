#include "compare/causes.h"

#include "base/names.h"
#include "compare/subtests.h"
#include "model/cause.h"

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
    tdi_cause_pattern(change->current, label);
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
