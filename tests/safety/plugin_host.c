/*
 * Usage: plugin_host LIBRARY BASELINE CURRENT...
 * Takes the environment's locale. For each pair it loads the library, prints every kind of report,
 * and unloads it again.
 */
#include <dlfcn.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <testodelta.h>

#ifdef WITH_JANSSON
#include <jansson.h>
#endif

#define CALL(name, ...) (__extension__(__typeof__(name) *) dlsym(library, #name))(__VA_ARGS__)

static void require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "not so: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static bool print(void *data, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, data) == size;
}

static void use_once(const char *path, const char *baseline, const char *current)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    testodelta_options *options;
    testodelta_report *report;
    testodelta_error *error;

    require(library, "the library loads");
    require(CALL(testodelta_options_new, &options, NULL) == TESTODELTA_OK, "options are made");
    CALL(testodelta_options_set_number, options, TESTODELTA_OPTION_THREADS, 2, NULL);
    if (CALL(testodelta_compare_paths, baseline, current, options, &report, &error)) {
        puts(CALL(testodelta_error_get_message, error));
        CALL(testodelta_error_free, error);
    }
    for (testodelta_output output = 0; report && CALL(testodelta_output_name, output); output++)
        if (CALL(testodelta_output_is_for_reports, output))
            require(!CALL(testodelta_report_write, report, output, print, stdout, NULL, NULL),
                    "the report is written");
    CALL(testodelta_report_free, report);
    CALL(testodelta_options_free, options);
    require(dlclose(library) == 0, "the library closes");
#ifdef __GLIBC__ /* musl never unloads anything. */
    require(!dlopen(path, RTLD_NOW | RTLD_NOLOAD), "the library unloads");
#endif
}

/* Its json_object_get has the name of a function of json-c. */
static void use_jansson(void)
{
#ifdef WITH_JANSSON
    json_t *object = json_loads("{\"a\": 7}", 0, NULL);

    require(json_integer_value(json_object_get(object, "a")) == 7, "jansson works");
    json_decref(object);
#endif
}

int main(int argc, char **argv)
{
    char before[8];
    char after[8];

    require(setlocale(LC_ALL, ""), "the locale exists");
    (void)snprintf(before, sizeof before, "%.1f", 1.5);
    for (int i = 2; i + 1 < argc; i += 2) {
        use_once(argv[1], argv[i], argv[i + 1]);
        use_jansson();
    }
    (void)snprintf(after, sizeof after, "%.1f", 1.5);
    require(strcmp(before, after) == 0, "the host keeps its locale");
    (void)fprintf(stderr, "%s\n", after);
    return EXIT_SUCCESS;
}
