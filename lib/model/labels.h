/* What the options state about a run. */
#ifndef TDI_LABELS_H
#define TDI_LABELS_H

#include "base/error.h"
#include "model/run.h"

/* Which of the options' labels a run takes. */
enum tdi_role {
    TDI_ROLE_CURRENT,
    TDI_ROLE_BASELINE,
    TDI_ROLE_EARLIER
};

/* Whether the options state any property, metric or exit status for a run in that role. */
bool tdi_options_have_labels(const testodelta_options *options, enum tdi_role role);
/* Sets a property to a caller's string; a blank one removes it. */
void tdi_run_set_property(testodelta_run *run, testodelta_property property, const char *value);
/* Sets the properties and states the metrics. When memory runs out, the run's arena fails. */
bool tdi_run_apply_labels(testodelta_run *run, enum tdi_role role,
                          const testodelta_options *options, struct tdi_failure *failure);
/* This comes last, since it records whether the run has a failure. */
void tdi_run_apply_exit_status(testodelta_run *run, enum tdi_role role,
                               const testodelta_options *options);

#endif
