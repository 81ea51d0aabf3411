/* Refusing outputs that would replace what a command reads, or each other. */
#include "io/folder.h"
#include "io/output_file.h"
#include "read/recognise.h"

static bool is_file_path(const char *path)
{
    return path && strcmp(path, "-") != 0;
}

static bool refuse(struct tdi_failure *failure, const char *output, const char *what,
                   const char *other)
{
    return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                    "writing %s would replace %s %s; give the output another name", output, what,
                    other);
}

static bool check_against_folder(const char *output, const char *path, struct tdi_failure *failure)
{
    struct tdi_progress progress;
    struct tdi_folder folder = {0};
    struct tdi_failure unlisted = {0};
    bool is_inside = tdi_path_lies_below(output, path, failure);

    tdi_progress_init(&progress, tdi_options_or_defaults(NULL));
    if (!tdi_path_holds_results(output, &progress, failure))
        return !failure->status;
    if (!is_inside && tdi_folder_list(&folder, path, &progress, &unlisted) && folder.has_links) {
        struct tdi_file_identity identity = tdi_path_identify(output);

        for (size_t i = 0; i < folder.entries.count && !is_inside; i++)
            is_inside =
                tdi_same_inode(identity, tdi_folder_identify(&folder, &folder.entries.items[i]));
    }
    /* Any other fault of the folder is for reading to report. */
    if (unlisted.status == TESTODELTA_ERR_OUT_OF_MEMORY)
        tdi_fail_memory(failure);
    tdi_failure_clear(&unlisted);
    tdi_folder_close(&folder);
    if (is_inside)
        return refuse(failure, output, "a result file in", path);
    return !failure->status;
}

static bool check_against_input(const char *output, const char *input, struct tdi_failure *failure)
{
    bool is_named = is_file_path(input);

    if (is_named && tdi_path_is_folder(input))
        return check_against_folder(output, input, failure);
    if (tdi_same_inode(tdi_path_identify(output),
                       is_named ? tdi_path_identify(input) : tdi_standard_input_identify()))
        return refuse(failure, output, "the input", input);
    return true;
}

testodelta_status testodelta_check_outputs(const char *const *outputs, size_t output_count,
                                           const char *const *inputs, size_t input_count,
                                           testodelta_error **error)
{
    struct tdi_failure failure = {0};

    if ((!outputs && output_count) || (!inputs && input_count))
        return TDI_REFUSE_NULL(error);
    for (size_t i = 0; i < output_count && !failure.status; i++) {
        if (!is_file_path(outputs[i]))
            continue;
        for (size_t j = 0; j < i; j++)
            if (is_file_path(outputs[j]) && tdi_outputs_collide(outputs[i], outputs[j]))
                refuse(&failure, outputs[i], "the output", outputs[j]);
        for (size_t j = 0; j < input_count && !failure.status; j++)
            if (inputs[j])
                check_against_input(outputs[i], inputs[j], &failure);
    }
    return tdi_failure_publish(&failure, error);
}
