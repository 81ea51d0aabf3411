#include <testodelta.h>

#define TEXT_OF(token) #token
#define DOTTED(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *testodelta_version(void)
{
    return DOTTED(TESTODELTA_VERSION_MAJOR, TESTODELTA_VERSION_MINOR, TESTODELTA_VERSION_PATCH);
}
