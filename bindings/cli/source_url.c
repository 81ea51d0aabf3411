#include "source_url.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_URL = 2048
};

/* The address is the first variable's value, the first text, the second variable's value and so on.
 */
static const struct {
    const char *variable;
    const char *text;
} services[][4] = {
    {{"GITHUB_SERVER_URL", "/"},
     {"GITHUB_REPOSITORY", "/blob/"},
     {"GITHUB_SHA", "/{file}#L{line}"}},
    {{"CI_PROJECT_URL", "/-/blob/"}, {"CI_COMMIT_SHA", "/{file}#L{line}"}},
};

static bool write_url(size_t service, char url[LONGEST_URL])
{
    size_t size = 0;

    for (size_t i = 0; services[service][i].variable; i++) {
        const char *value = getenv(services[service][i].variable);

        if (!value || !value[0])
            return false;
        size += (size_t)snprintf(url + size, LONGEST_URL - size, "%s%s", value,
                                 services[service][i].text);
        if (size >= LONGEST_URL)
            return false;
    }
    return true;
}

void source_url_derive(testodelta_options *options)
{
    char url[LONGEST_URL];

    /* If the library refuses the address, the report only goes without links. */
    for (size_t service = 0; service < sizeof services / sizeof services[0]; service++)
        if (write_url(service, url))
            testodelta_options_set_text(options, TESTODELTA_OPTION_SOURCE_URL, url, NULL);
}
