#include "formats/file_names.h"

#include "base/compiler.h"
#include "io/folder.h"
#include "io/output_file.h"

static const char *const result_endings[] = {".trx", ".jtl", ".tap", ".trs", NULL};
static const char *const data_endings[] = {".xml", ".json", ".jsonl", ".ndjson", NULL};

static bool ends_with_any(struct tdi_text name, const char *const *endings)
{
    for (; *endings; endings++)
        if (tdi_text_ends_any_case(name, *endings))
            return true;
    return false;
}

static bool holds_word(struct tdi_text name, const char *word)
{
    for (; name.size; name = tdi_text_after(name, 1))
        if (tdi_text_starts_any_case(name, word))
            return true;
    return false;
}

/* The hexadecimal digits before the first dash, as Allure's files have; 0 if there is a word. */
static size_t id_size(struct tdi_text name)
{
    struct tdi_text first = tdi_text_split(&name, '-');

    return tdi_text_span(first, tdi_is_hex) == first.size ? first.size : 0;
}

/* Packages are zip files too, and often hold the sample reports of their own tests. */
static bool is_never_result(struct tdi_text name)
{
    static const char *const endings[] = {
        "trace.zip", ".png",  ".jpg", ".jpeg",  ".gif",   ".svg",  ".webm",
        ".mp4",      ".html", ".css", ".js",    ".class", ".jar",  ".war",
        ".aar",      ".apk",  ".whl", ".nupkg", ".docx",  ".xlsx", NULL,
    };
    /* Source code and its documents may quote results. */
    static const char *const sources[] = {".c",  ".h",  ".cc", ".cpp", ".go", ".java", ".lua",
                                          ".md", ".py", ".rb", ".rs",  ".sh", ".ts",   NULL};

    return ends_with_any(name, endings) || ends_with_any(name, sources) ||
           tdi_text_starts(name, "._") || tdi_text_starts(name, TDI_TEMPORARY_PREFIX);
}

/* Cut short within its first bytes, such a file cannot be told by its content. */
static bool may_be_packed_result(struct tdi_text name)
{
    static const char *const archives[] = {".zip", ".tar", ".tgz", NULL};
    struct tdi_text inner = tdi_name_uncompressed(name);

    return ends_with_any(inner, archives) ||
           (inner.size < name.size &&
            (ends_with_any(inner, result_endings) || ends_with_any(inner, data_endings)));
}

static enum tdi_name_claim claim_of(struct tdi_text name)
{
    const size_t first_group_of_uuid = 8;
    bool has_uuid = id_size(name) >= first_group_of_uuid;

    if (has_uuid && tdi_text_ends_any_case(name, "result.json"))
        return TDI_NAME_SAYS_RESULT;
    if (is_never_result(name) || (id_size(name) && tdi_text_find(name, "-attachment")))
        return TDI_NAME_NEVER_RESULT;
    if (has_uuid && tdi_text_ends_any_case(name, "-container.json"))
        return TDI_NAME_SAYS_SIDE_FILE;
    if (ends_with_any(name, result_endings) ||
        (tdi_text_starts(name, "TEST-") && tdi_text_ends_any_case(name, ".xml")))
        return TDI_NAME_SAYS_RESULT;
    if (!ends_with_any(name, data_endings))
        return may_be_packed_result(name) ? TDI_NAME_HINTS_RESULT : TDI_NAME_SAYS_NOTHING;
    return tdi_text_starts_any_case(name, "test") || holds_word(name, "junit") ||
                   holds_word(name, "result") || holds_word(name, "report")
               ? TDI_NAME_HINTS_RESULT
               : TDI_NAME_SAYS_DATA;
}

struct tdi_file_name tdi_file_name_of(struct tdi_text text)
{
    return (struct tdi_file_name){text, claim_of(text)};
}

struct tdi_text tdi_name_uncompressed(struct tdi_text name)
{
    static const char *const endings[] = {".gz", ".zst", ".xz", ".bz2"};

    for (size_t i = 0; i < TDI_COUNT(endings); i++)
        if (tdi_text_ends_any_case(name, endings[i]))
            return (struct tdi_text){name.data, name.size - strlen(endings[i])};
    return name;
}

/* Ant's junitreport. */
bool tdi_name_says_aggregate(struct tdi_text name)
{
    return tdi_text_matches(tdi_name_uncompressed(name), "TESTS-*.xml");
}

bool tdi_name_says_recorded_run(struct tdi_text name)
{
    size_t digits = tdi_text_span(name, tdi_is_digit);
    struct tdi_text rest = tdi_text_after(name, digits);

    return digits >= TDI_RECORDED_TIME_DIGITS && (tdi_text_matches(rest, "_test_*_*_*.json") ||
                                                  tdi_text_matches(rest, "_load_*_*_*.json"));
}

bool tdi_name_says_rerun(struct tdi_text name)
{
    return holds_word(name, "rerun") || holds_word(name, "re-run") || holds_word(name, "retry") ||
           holds_word(name, "retries") || holds_word(name, "attempt");
}

struct tdi_earlier_attempt tdi_earlier_attempt_at(struct tdi_text folder, struct tdi_text name)
{
    struct tdi_text last = tdi_text_file_name(folder);
    struct tdi_text retries = tdi_path_folder(tdi_path_folder(folder));

    name = tdi_name_uncompressed(name);
    /* Bazel: test_attempts/attempt_1.xml beside test.xml. */
    if (tdi_text_is(last, "test_attempts") && tdi_text_matches(name, "attempt_*.xml"))
        return (struct tdi_earlier_attempt){true, true, name, tdi_path_folder(folder)};
    /* Microsoft.Testing.Platform: Retries/ID/1/a.trx beside a.trx, which is the last attempt. */
    if (tdi_text_is(tdi_text_file_name(retries), "Retries") &&
        tdi_text_span(last, tdi_is_digit) == last.size && tdi_text_ends_any_case(name, ".trx"))
        return (struct tdi_earlier_attempt){true, false, last, tdi_path_folder(retries)};
    return (struct tdi_earlier_attempt){0};
}
