/*
 * What the bindings are held against: a plain C program in the locale of its environment.
 *
 *     client json BASELINE CURRENT   prints the locale, then the report
 *     client time BASELINE CURRENT   prints the microseconds of processor time that comparing takes
 */
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <testodelta.h>
#include <time.h>

int main(int argc, char **argv)
{
    testodelta_report *report = NULL;
    testodelta_error *error = NULL;
    char *json = NULL;
    clock_t start = clock();
    bool has_failed;

    if (argc != 4 || !setlocale(LC_ALL, ""))
        return 2;
    if (testodelta_compare_paths(argv[2], argv[3], NULL, &report, &error) == TESTODELTA_OK) {
        if (strcmp(argv[1], "time") == 0)
            printf("%ld\n", (long)(clock() - start) * 1000000 / CLOCKS_PER_SEC);
        else if (testodelta_report_render(report, TESTODELTA_OUTPUT_JSON, NULL, &json, &error) ==
                 TESTODELTA_OK)
            printf("%s\n%s", setlocale(LC_NUMERIC, NULL), json);
    }
    has_failed = error != NULL;
    if (has_failed)
        (void)fprintf(stderr, "%s\n", testodelta_error_get_message(error));
    testodelta_error_free(error);
    testodelta_text_free(json);
    testodelta_report_free(report);
    return has_failed;
}
