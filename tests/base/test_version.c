#include "support/support.h"

START_TEST(the_library_has_the_version_of_its_header)
{
    ck_assert_str_eq(testodelta_version(),
                     formatted("%d.%d.%d", TESTODELTA_VERSION_MAJOR, TESTODELTA_VERSION_MINOR,
                               TESTODELTA_VERSION_PATCH));
}
END_TEST

SUITE("version", the_library_has_the_version_of_its_header)
