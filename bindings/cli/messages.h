/* What the command says on standard error. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include <testodelta.h>

/* Writes one printable line, and returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Returns whether the status is success. If not, it writes the error and frees it. */
bool succeeded(testodelta_status status, testodelta_error **error);

#endif
