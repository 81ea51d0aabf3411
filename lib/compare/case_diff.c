#include "compare/case_diff.h"

#include "compare/change_order.h"
#include "compare/delta.h"

testodelta_case_diff *tdi_case_diff_new(const struct tdi_pairing *pairing)
{
    testodelta_case_diff *diff = calloc(1, sizeof *diff);
    testodelta_change change;
    bool ok = true;

    if (!diff)
        return NULL;
    diff->baseline = tdi_retain(pairing->baseline);
    diff->current = tdi_retain(pairing->current);
    for (size_t position = 0; ok && tdi_pairing_next(pairing, &position, &change);) {
        testodelta_change_kind kind = tdi_change_kind(&change);

        diff->kind_counts[kind]++;
        ok = kind == TESTODELTA_CHANGE_UNCHANGED || TDI_ARRAY_PUSH(diff->changes.list, change);
    }
    if (ok && tdi_changes_sort(&diff->changes))
        return diff;
    testodelta_case_diff_free(diff);
    return NULL;
}

testodelta_status testodelta_case_diff_new(const testodelta_run *baseline,
                                           const testodelta_run *current,
                                           const testodelta_options *options,
                                           testodelta_case_diff **diff, testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_pairing pairing;

    (void)options; /* none bears on a case diff yet, and one could not be added to the ABI later */
    if (!diff)
        return TDI_REFUSE_NULL(error);
    *diff = NULL;
    if (!tdi_check_comparable(baseline, current, &failure))
        return tdi_failure_publish(&failure, error);
    if (!testodelta_run_has_cases(baseline) || !testodelta_run_has_cases(current))
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "the %s run has no list of cases",
                          testodelta_run_has_cases(baseline) ? "current" : "baseline");
    if (tdi_pair_cases(&pairing, baseline, current))
        *diff = tdi_case_diff_new(&pairing);
    tdi_pairing_free(&pairing);
    return *diff ? TESTODELTA_OK : tdi_refuse_memory(error);
}

void testodelta_case_diff_free(testodelta_case_diff *diff)
{
    if (!diff)
        return;
    tdi_release(diff->baseline);
    tdi_release(diff->current);
    free(diff->changes.list.items);
    free(diff);
}

size_t testodelta_case_diff_get_kind_count(const testodelta_case_diff *diff,
                                           testodelta_change_kind kind)
{
    return diff && testodelta_change_kind_name(kind) ? diff->kind_counts[kind] : 0;
}

size_t testodelta_case_diff_get_change_count(const testodelta_case_diff *diff)
{
    return diff ? diff->changes.list.count : 0;
}

const testodelta_change *testodelta_case_diff_get_change(const testodelta_case_diff *diff,
                                                         size_t index)
{
    return diff ? TDI_ARRAY_AT(diff->changes.list, index) : NULL;
}

const char *testodelta_change_get_key(const testodelta_change *change)
{
    return change ? tdi_change_latest(change)->key : NULL;
}

testodelta_change_kind testodelta_change_get_kind(const testodelta_change *change)
{
    return change ? tdi_change_kind(change) : TESTODELTA_CHANGE_STATUS_CHANGE;
}

const testodelta_case *testodelta_change_get_baseline(const testodelta_change *change)
{
    return change ? change->baseline : NULL;
}

const testodelta_case *testodelta_change_get_current(const testodelta_change *change)
{
    return change ? change->current : NULL;
}

double tdi_change_duration_delta_ms(const testodelta_change *change)
{
    if (!change->baseline || !change->current || change->baseline->duration_ns == TDI_NO_DURATION ||
        change->current->duration_ns == TDI_NO_DURATION)
        return TDI_MISSING;
    return (double)(change->current->duration_ns - change->baseline->duration_ns) / 1e6;
}

bool testodelta_change_get_duration_delta_ms(const testodelta_change *change, double *value)
{
    return change && tdi_give_number(tdi_change_duration_delta_ms(change), value);
}

static testodelta_status check_column(const testodelta_case_diff *diff, testodelta_side side,
                                      struct tdi_column column, testodelta_error **error)
{
    if (!diff || !testodelta_side_name(side))
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT,
                          diff ? "there is no such side" : "the case diff is NULL");
    return tdi_column_check(column, diff->changes.list.count, true, error);
}

static const testodelta_case *case_on(const testodelta_change *change, testodelta_side side)
{
    return side == TESTODELTA_SIDE_LATEST     ? tdi_change_latest(change)
           : side == TESTODELTA_SIDE_BASELINE ? change->baseline
                                              : change->current;
}

testodelta_status testodelta_case_diff_get_text_column(const testodelta_case_diff *diff,
                                                       testodelta_side side, testodelta_field field,
                                                       size_t offset, size_t count,
                                                       const char **values,
                                                       testodelta_error **error)
{
    testodelta_status status =
        check_column(diff, side, (struct tdi_column){field, offset, count, values, true}, error);

    for (size_t i = 0; status == TESTODELTA_OK && i < count; i++)
        values[i] =
            tdi_case_text(case_on(testodelta_case_diff_get_change(diff, offset + i), side), field);
    return status;
}

testodelta_status testodelta_case_diff_get_number_column(const testodelta_case_diff *diff,
                                                         testodelta_side side,
                                                         testodelta_field field, size_t offset,
                                                         size_t count, double *values,
                                                         testodelta_error **error)
{
    testodelta_status status =
        check_column(diff, side, (struct tdi_column){field, offset, count, values, false}, error);

    for (size_t i = 0; status == TESTODELTA_OK && i < count; i++) {
        const testodelta_change *change = testodelta_case_diff_get_change(diff, offset + i);

        values[i] = field == TESTODELTA_FIELD_KIND ? (double)tdi_change_kind(change)
                                                   : tdi_case_number(case_on(change, side), field);
    }
    return status;
}
