/*
 * Failures. Inside the library, work records its first failure in a tdi_failure and goes on until
 * somebody looks; a public function hands that to its caller with tdi_failure_publish.
 */
#ifndef TDI_ERROR_H
#define TDI_ERROR_H

#include <stdarg.h>

#include <testodelta.h>

#include "base/compiler.h"
#include "base/text.h"

/* Lines and columns count from 1; 0 is unknown. */
struct tdi_position {
    const char *path;
    uint64_t line;
    uint64_t column;
};

/* All zeros is success. */
struct tdi_failure {
    testodelta_status status;
    testodelta_error *error;
};

/* These record a failure unless there is one already, and return false. */
bool tdi_fail(struct tdi_failure *failure, testodelta_status status, const char *format, ...)
    TDI_PRINTF(3, 4);
bool tdi_vfail_at(struct tdi_failure *failure, testodelta_status status, struct tdi_position at,
                  const char *format, va_list arguments) TDI_PRINTF(4, 0);
bool tdi_fail_at(struct tdi_failure *failure, testodelta_status status, struct tdi_position at,
                 const char *format, ...) TDI_PRINTF(4, 5);
/* `action` completes "cannot ...". */
bool tdi_fail_errno(struct tdi_failure *failure, const char *path, const char *action, int number);
bool tdi_fail_memory(struct tdi_failure *failure);

/* Replaces the message of a failure. Its status, path and line stay. */
void tdi_failure_reword(struct tdi_failure *failure, struct tdi_text message);
void tdi_failure_clear(struct tdi_failure *failure);
/* Moves a failure from `other`, unless `failure` has one already. Returns whether all is well. */
bool tdi_failure_take(struct tdi_failure *failure, struct tdi_failure *other);
testodelta_status tdi_failure_publish(struct tdi_failure *failure, testodelta_error **error);
/* The same, but the failure stays, for an object that must go on failing. */
testodelta_status tdi_failure_repeat(const struct tdi_failure *failure, testodelta_error **error);

/* For public functions that fail on the spot. */
testodelta_status tdi_refuse(testodelta_error **error, testodelta_status status, const char *format,
                             ...) TDI_PRINTF(3, 4);
testodelta_status tdi_refuse_memory(testodelta_error **error);
#define TDI_REFUSE_NULL(error)                                                                     \
    tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "%s was given NULL", __func__)

#endif
