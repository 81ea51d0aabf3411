/* The public functions that read one run. */
#include "read/read.h"

static testodelta_status read_paths(struct tdi_wanted_run wanted, const testodelta_options *options,
                                    testodelta_run **run, testodelta_error **error)
{
    struct tdi_failure failure = {0};

    if (wanted.paths && wanted.path_count)
        tdi_read_runs(&wanted, 1, tdi_options_or_defaults(options), &failure);
    else
        tdi_fail(&failure, TESTODELTA_ERR_INVALID_ARGUMENT, "no path was given");
    *run = wanted.run;
    return tdi_failure_publish(&failure, error);
}

testodelta_status testodelta_run_read_many(const char *const *paths, const char *const *stages,
                                           size_t count, const testodelta_options *options,
                                           testodelta_run **run, testodelta_error **error)
{
    struct tdi_wanted_run wanted = {
        .paths = paths, .stages = stages, .path_count = count, .role = TDI_ROLE_CURRENT};

    if (!run)
        return TDI_REFUSE_NULL(error);
    return read_paths(wanted, options, run, error);
}

testodelta_status testodelta_run_read(const char *path, const testodelta_options *options,
                                      testodelta_run **run, testodelta_error **error)
{
    return testodelta_run_read_many(&path, NULL, 1, options, run, error);
}

testodelta_status testodelta_run_read_baseline(const char *path, const testodelta_options *options,
                                               testodelta_run **run, testodelta_error **error)
{
    struct tdi_wanted_run wanted = {.paths = &path, .path_count = 1, .role = TDI_ROLE_BASELINE};

    if (!run)
        return TDI_REFUSE_NULL(error);
    return read_paths(wanted, options, run, error);
}

testodelta_status testodelta_run_read_memory(const void *bytes, size_t size,
                                             const testodelta_options *options,
                                             testodelta_run **run, testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_bytes memory = {0};

    if (run)
        *run = NULL;
    if (!run || (!bytes && size))
        return TDI_REFUSE_NULL(error);
    tdi_bytes_from_memory(&memory, (struct tdi_text){bytes, size});
    *run = tdi_read_bytes(&memory, "memory", tdi_options_or_defaults(options), &failure);
    return tdi_failure_publish(&failure, error);
}

testodelta_status testodelta_run_read_callback(testodelta_read_fn read, void *data,
                                               const testodelta_options *options,
                                               testodelta_run **run, testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_bytes callback = {0};

    if (run)
        *run = NULL;
    if (!run || !read)
        return TDI_REFUSE_NULL(error);
    tdi_bytes_from_callback(&callback, (struct tdi_callback){read, data});
    *run = tdi_read_bytes(&callback, "input", tdi_options_or_defaults(options), &failure);
    return tdi_failure_publish(&failure, error);
}
