/* Every class, and the functions of the module that make their objects. */
#ifndef TDL_CLASSES_H
#define TDL_CLASSES_H

#include "call.h"

#pragma GCC visibility push(hidden)

/* clang-format off */
#define TDL_CLASSES(CLASS)                                                                         \
    CLASS(builder) CLASS(case) CLASS(case_diff) CLASS(cause) CLASS(change) CLASS(delta)            \
    CLASS(endpoint) CLASS(endpoint_delta) CLASS(finding) CLASS(history) CLASS(known_failure)       \
    CLASS(list) CLASS(metric_delta) CLASS(policy) CLASS(rename) CLASS(report) CLASS(run)           \
    CLASS(stage) CLASS(stage_delta) CLASS(track) CLASS(trend)
/* clang-format on */

#define TDL_DECLARE_CLASS(name) extern const struct tdl_class tdl_##name##_class;
TDL_CLASSES(TDL_DECLARE_CLASS)

int tdl_compare(struct tdl_call *call);
int tdl_store_compare(struct tdl_call *call);
int tdl_store_record(struct tdl_call *call);
int tdl_check_outputs(struct tdl_call *call);
int tdl_read(struct tdl_call *call);
int tdl_read_string(struct tdl_call *call);
int tdl_read_from(struct tdl_call *call);
int tdl_new_builder(struct tdl_call *call);
int tdl_new_delta(struct tdl_call *call);
int tdl_new_case_diff(struct tdl_call *call);
int tdl_new_history(struct tdl_call *call);
int tdl_new_policy(struct tdl_call *call);
int tdl_read_policy(struct tdl_call *call);
int tdl_read_policy_string(struct tdl_call *call);

/* Methods that have a file of their own. */
int tdl_rows(struct tdl_call *call);
int tdl_to_table(struct tdl_call *call);
testodelta_status tdl_add_cases(struct tdl_call *call);
testodelta_status tdl_add_samples(struct tdl_call *call);

#pragma GCC visibility pop

#endif
