/* Student's t distribution. */
#ifndef TDI_STUDENT_H
#define TDI_STUDENT_H

#include <stddef.h>

/* The chance of a value above `t`, which may be infinite. */
double tdi_t_tail(double t, size_t freedom);
/* The value that t exceeds with the chance `risk`, which is below one half. */
double tdi_t_quantile(double risk, size_t freedom);

#endif
