/* What the gate believes of each row of a load delta; see testodelta-load-rules(7). */
#ifndef TDI_DELTA_JUDGE_H
#define TDI_DELTA_JUDGE_H

#include "compare/delta.h"

/* `policy` may be NULL. When memory runs out, the delta's arena fails. */
void tdi_judge_load(testodelta_delta *delta, const testodelta_policy *policy);

#endif
