/*
 * What the bindings are held against: a plain C program in the locale of its environment. Given a
 * baseline and a current run, it prints the locale, then the report.
 */
#include <locale.h>
#include <stdio.h>
#include <testodelta.h>

int main(int argc, char **argv)
{
    testodelta_report *report = NULL;
    testodelta_error *error = NULL;
    char *json = NULL;
    bool has_failed;

    if (argc != 3 || !setlocale(LC_ALL, ""))
        return 2;
    if (testodelta_compare_paths(argv[1], argv[2], NULL, &report, &error) == TESTODELTA_OK &&
        testodelta_report_render(report, TESTODELTA_OUTPUT_JSON, NULL, &json, &error) ==
            TESTODELTA_OK)
        printf("%s\n%s", setlocale(LC_NUMERIC, NULL), json);
    has_failed = error != NULL;
    if (has_failed)
        (void)fprintf(stderr, "%s\n", testodelta_error_get_message(error));
    testodelta_error_free(error);
    testodelta_text_free(json);
    testodelta_report_free(report);
    return has_failed;
}
