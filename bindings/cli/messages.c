#include "messages.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    LONGEST_MESSAGE = 16384
};

bool complain(const char *format, ...)
{
    char message[LONGEST_MESSAGE];
    va_list values;

    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    /* It may quote an argument, which must command neither a terminal nor, with ##, a CI runner. */
    for (char *at = message; *at; at++)
        if (iscntrl((unsigned char)*at) || (at > message && at[-1] == '#' && *at == '#'))
            *at = '?';
    (void)fprintf(stderr, "testodelta: %s\n", message);
    return false;
}

bool succeeded(testodelta_status status, testodelta_error **error)
{
    if (status == TESTODELTA_OK)
        return true;
    complain("%s", testodelta_error_get_message(*error));
    testodelta_error_free(*error);
    *error = NULL;
    return false;
}
