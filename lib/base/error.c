#include "base/error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/ci_commands.h"
#include "base/system.h"
#include "base/utf8.h"

struct testodelta_error {
    const char *message;
    const char *path;
    uint64_t line;
    atomic_size_t other_owners; /* a builder or a policy shares its failure with callers */
    _Atomic(testodelta_error **)
        holder; /* the variable that it was last put into, until it is freed */
};

/* Reporting that memory ran out must need none. */
static const testodelta_error out_of_memory = {.message = "out of memory"};

static testodelta_error *new_error(struct tdi_position at, struct tdi_text message)
{
    struct tdi_buffer block = {0};
    struct tdi_buffer line = {0};
    testodelta_error *error;
    size_t path_offset;

    tdi_buffer_append(&block, (const char *)&out_of_memory, sizeof *error);
    tdi_utf8_append_printable(&line, message);
    tdi_append_without_ci_commands(&block, tdi_buffer_text(&line), TDI_CI_PLAIN_ESCAPES);
    block.failed |= line.failed;
    tdi_buffer_free(&line);
    tdi_buffer_append_char(&block, '\0');
    path_offset = block.size;
    if (at.path)
        tdi_buffer_append(&block, at.path, strlen(at.path) + 1);
    if (block.failed) {
        tdi_buffer_free(&block);
        return NULL;
    }
    error = (void *)block.data;
    error->message = block.data + sizeof *error;
    error->path = at.path ? block.data + path_offset : NULL;
    error->line = at.line;
    return error;
}

bool tdi_fail_memory(struct tdi_failure *failure)
{
    if (!failure->status)
        *failure = (struct tdi_failure){TESTODELTA_ERR_OUT_OF_MEMORY, (void *)&out_of_memory};
    return false;
}

bool tdi_vfail_at(struct tdi_failure *failure, testodelta_status status, struct tdi_position at,
                  const char *format, va_list arguments)
{
    struct tdi_buffer message = {0};

    if (failure->status)
        return false;
    tdi_buffer_append_string(&message, at.path);
    if (at.line)
        tdi_buffer_printf(&message, ":%" PRIu64, at.line);
    if (at.line && at.column)
        tdi_buffer_printf(&message, ":%" PRIu64, at.column);
    if (message.size)
        tdi_buffer_append_string(&message, ": ");
    tdi_buffer_vprintf(&message, format, arguments);
    failure->error = message.failed ? NULL : new_error(at, tdi_buffer_text(&message));
    tdi_buffer_free(&message);
    if (!failure->error)
        return tdi_fail_memory(failure);
    failure->status = status;
    return false;
}

bool tdi_fail_at(struct tdi_failure *failure, testodelta_status status, struct tdi_position at,
                 const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    tdi_vfail_at(failure, status, at, format, arguments);
    va_end(arguments);
    return false;
}

bool tdi_fail(struct tdi_failure *failure, testodelta_status status, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    tdi_vfail_at(failure, status, (struct tdi_position){0}, format, arguments);
    va_end(arguments);
    return false;
}

bool tdi_fail_errno(struct tdi_failure *failure, const char *path, const char *action, int number)
{
    if (number == ENOMEM)
        return tdi_fail_memory(failure);
    return tdi_fail_at(failure, number == ENOENT ? TESTODELTA_ERR_NOT_FOUND : TESTODELTA_ERR_IO,
                       (struct tdi_position){.path = path}, "cannot %s: %s", action,
                       tdi_error_text(number).text);
}

void tdi_failure_reword(struct tdi_failure *failure, struct tdi_text message)
{
    struct tdi_position at = {.path = failure->error->path, .line = failure->error->line};
    struct tdi_failure reworded = {failure->status, new_error(at, message)};

    tdi_failure_clear(failure);
    if (reworded.error)
        *failure = reworded;
    else
        tdi_fail_memory(failure);
}

void tdi_failure_clear(struct tdi_failure *failure)
{
    testodelta_error_free(failure->error);
    *failure = (struct tdi_failure){0};
}

bool tdi_failure_take(struct tdi_failure *failure, struct tdi_failure *other)
{
    if (!failure->status) {
        *failure = *other;
        *other = (struct tdi_failure){0};
    }
    tdi_failure_clear(other);
    return !failure->status;
}

testodelta_status tdi_failure_publish(struct tdi_failure *failure, testodelta_error **error)
{
    testodelta_status status = failure->status;

    if (status && error) {
        *error = failure->error;
        failure->error = NULL;
    }
    tdi_failure_clear(failure);
    return status;
}

testodelta_status tdi_failure_repeat(const struct tdi_failure *failure, testodelta_error **error)
{
    testodelta_error *shared = failure->error;

    if (!failure->status || !error)
        return failure->status;
    /* A caller who passes one variable to many calls frees it once. */
    if (shared != &out_of_memory &&
        (atomic_exchange(&shared->holder, error) != error || *error != shared))
        shared->other_owners++;
    *error = shared;
    return failure->status;
}

testodelta_status tdi_refuse(testodelta_error **error, testodelta_status status, const char *format,
                             ...)
{
    struct tdi_failure failure = {0};
    va_list arguments;

    va_start(arguments, format);
    tdi_vfail_at(&failure, status, (struct tdi_position){0}, format, arguments);
    va_end(arguments);
    return tdi_failure_publish(&failure, error);
}

testodelta_status tdi_refuse_memory(testodelta_error **error)
{
    struct tdi_failure failure = {0};

    tdi_fail_memory(&failure);
    return tdi_failure_publish(&failure, error);
}

void testodelta_error_free(testodelta_error *error)
{
    if (!error || error == &out_of_memory)
        return;
    error->holder = NULL;
    if (atomic_fetch_sub(&error->other_owners, 1) == 0)
        free(error);
}

const char *testodelta_error_get_message(const testodelta_error *error)
{
    return error ? error->message : NULL;
}

const char *testodelta_error_get_path(const testodelta_error *error)
{
    return error ? error->path : NULL;
}

bool testodelta_error_get_line(const testodelta_error *error, uint64_t *line)
{
    if (!error || !error->line)
        return false;
    if (line)
        *line = error->line;
    return true;
}
