#include <stdlib.h>

#include "support.h"

Suite *suite_of(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    TCase *group = tcase_create(name);

    tcase_add_checked_fixture(group, NULL, release_kept);
    tcase_set_timeout(group, 0); /* no test may depend on how fast the machine is */
    for (; *tests; tests++)
        tcase_add_test(group, *tests);
    suite_add_tcase(suite, group);
    return suite;
}

int main(void)
{
    SRunner *runner = srunner_create(make_suite());
    bool passed;

    check_set_max_msg_size(1 << 20); /* a failed comparison of long texts prints both */
    srunner_run_all(runner, CK_ENV);
    passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
