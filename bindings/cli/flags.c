#include "flags.h"

enum {
    RUN = 1 << VERB_RUN,
    DIFF = 1 << VERB_DIFF,
    SHOW = 1 << VERB_SHOW,
    SAVE = 1 << VERB_SAVE,
    HISTORY = 1 << VERB_HISTORY,
    JUDGING = RUN | DIFF,
    READING = JUDGING | SHOW | SAVE,
    RENDERING = JUDGING | SHOW | HISTORY,
    ALL = (1 << VERB_COUNT) - 1
};

#define PATHS "A path is a result file, a folder, an archive, or - for standard input.\n"
#define EXIT_CODES "It exits with 0 for pass, 1 for fail, 2 for an error and 3 for inconclusive.\n"
#define STORE "With --store, give no BASELINE.\n"

const struct verb_description verbs[VERB_COUNT] = {
    [VERB_RUN] =
        {"run", "BASELINE CURRENT -- COMMAND [ARG]...",
         "run the tests, then compare their results with a baseline",
         "CURRENT is the file or folder that COMMAND writes its results to.\n" STORE EXIT_CODES},
    [VERB_DIFF] = {"diff", "BASELINE CURRENT", "compare two runs", PATHS STORE EXIT_CODES},
    [VERB_SHOW] = {"show", "PATH...", "describe one run", PATHS},
    [VERB_SAVE] = {"save", "PATH...", "save a run as one file, to serve as a baseline", PATHS},
    [VERB_HISTORY] = {"history", "DIR", "show flaky tests, lasting failures and shifts in metrics",
                      "DIR is a store, or another folder of saved runs.\n"},
    [VERB_FORMATS] = {"formats", "", "list the input formats",
                      "Files are recognised by their content.\n"},
};

#define HEADING(title)                                                                             \
    {                                                                                              \
        .action = ACTION_HEADING, .help = (title)                                                  \
    }
#define OPTION(name) ACTION_OPTION, .option = TESTODELTA_OPTION_##name

/* clang-format off */
const struct flag flags[] = {
    HEADING("Output"),
    {"format", "FORMAT", JUDGING, "text, json, markdown, html, junit or github",
     .action = ACTION_FORMAT},
    {"format", "FORMAT", SHOW | HISTORY, "text, json, markdown or html", .action = ACTION_FORMAT},
    {"output", "FILE", JUDGING | SAVE | HISTORY, "write to FILE, not to standard output",
     ACTION_OUTPUT, .letter = 'o'},
    {"also", "FORMAT=FILE", JUDGING, "write another format too (repeatable)",
     .action = ACTION_ALSO},
    {"color", "WHEN", RENDERING, "auto, always or never", .action = ACTION_COLOR},
    {"metrics-only", NULL, JUDGING, "leave out the list of changes", OPTION(METRICS_ONLY)},
    {"max-markdown-bytes", "N", RENDERING, "the most that Markdown may take (65536)",
     OPTION(MAX_MARKDOWN_BYTES)},
    {"source-url", "URL", RENDERING, "link to sources; it has {file} and {line}",
     OPTION(SOURCE_URL)},
    {"codeowners", "FILE", JUDGING, "group new failures by their owners", OPTION(CODEOWNERS)},
    {"test", "PATTERN", HISTORY, "show the record of the tests that match", OPTION(TEST)},

    HEADING("The gate"),
    {"exit-status", "N", DIFF | SHOW | SAVE, "how the program that made the run exited",
     OPTION(EXIT_STATUS)},
    {"policy", "FILE", READING | HISTORY, "your limits, known failures and secrets",
     .action = ACTION_POLICY},
    {"subset", NULL, JUDGING, "a smaller run was intended", OPTION(SUBSET)},
    {"only", "SELECTOR", READING, "take only these tests or endpoints (repeatable)", OPTION(ONLY)},
    {"exclude", "SELECTOR", READING, "leave these out (repeatable)", OPTION(EXCLUDE)},
    {"skip-first", "SECONDS", READING, "leave out a load run's warm-up", OPTION(SKIP_FIRST)},
    {"keep-order", NULL, JUDGING, "never swap load runs by their creation times",
     OPTION(KEEP_ORDER)},
    {"today", "YYYY-MM-DD", JUDGING, "the day on which to judge expiry dates", OPTION(TODAY)},

    HEADING("Earlier runs"),
    {"store", "DIR", JUDGING, "take the baseline and the history from DIR", .action = ACTION_STORE},
    {"record", NULL, JUDGING, "add the current run to the store", .action = ACTION_RECORD},
    {"store-keep", "N", JUDGING, "how many runs of a kind the store keeps (200)",
     OPTION(STORE_KEEP)},
    {"history", "PATH", JUDGING, "an earlier run, or a folder of them (repeatable)",
     .action = ACTION_HISTORY},
    {"history-window", "N", JUDGING, "how many of the latest runs count (20)",
     OPTION(HISTORY_WINDOW)},
    {"history-window", "N", HISTORY, "how many of the latest runs count (1000)",
     OPTION(HISTORY_WINDOW)},
    {"test-kind", "KIND", HISTORY, "take the runs of this kind", OPTION(TEST_KIND)},
    {"profile", "NAME", HISTORY, "take the load runs of this profile, or - for none", OPTION(PROFILE)},

    HEADING("Reading"),
    {"retries", NULL, READING, "all repeats of a test in a stage are retries", OPTION(RETRIES)},
    {"rerun", "PATH", READING, "later attempts at failed tests (repeatable)", OPTION(RERUN)},
    {"secret", "TEXT", READING | HISTORY, "mask this text (repeatable)", OPTION(SECRET)},
    {"source-root", "DIR", READING, "what source paths are relative to (.)", OPTION(SOURCE_ROOT)},
    {"skip-unreadable", NULL, READING | HISTORY, "warn about a corrupt file, and never pass",
     OPTION(SKIP_UNREADABLE)},
    {"input-format", "NAME", READING, "read only this format", OPTION(INPUT_FORMAT)},
    {"percentiles", "LIST", READING, "ranks that a file does not record, as 50,95,99",
     OPTION(PERCENTILES)},
    {"threads", "N", READING | HISTORY, "how many threads read (one for each processor)",
     OPTION(THREADS)},
    {"max-depth", "N", READING | HISTORY, "the limit on nesting", OPTION(MAX_DEPTH)},
    {"max-token-bytes", "N", READING | HISTORY, "the limit on one line or value",
     OPTION(MAX_TOKEN_BYTES)},
    {"max-entries", "N", READING | HISTORY, "the limit on tests and on files", OPTION(MAX_ENTRIES)},
    {"max-expanded-bytes", "N", READING | HISTORY, "the limit on what an archive unpacks to",
     OPTION(MAX_EXPANDED_BYTES)},

    HEADING("Labels"),
    {"id", "ID", READING, "the run's id, such as a commit", OPTION(ID)},
    {"test-kind", "KIND", READING, "what sort of tests it has", OPTION(TEST_KIND)},
    {"profile", "NAME", READING, "the load that it applied", OPTION(PROFILE)},
    {"created-at", "TIME", READING, "when it was made", OPTION(CREATED_AT)},
    {"metric", "NAME=NUMBER", READING, "add a metric of your own (repeatable)",
     .action = ACTION_METRIC},
    {"stage", "NAME", JUDGING, "the stage of all tests of both runs", .action = ACTION_STAGE},
    {"stage", "NAME", SHOW | SAVE, "the stage of the paths that follow", .action = ACTION_STAGE},
    {"baseline-id", "ID", JUDGING, "the baseline's id", OPTION(BASELINE_ID)},
    {"baseline-test-kind", "KIND", JUDGING, "the baseline's kind", OPTION(BASELINE_TEST_KIND)},
    {"baseline-profile", "NAME", JUDGING, "the baseline's profile", OPTION(BASELINE_PROFILE)},

    HEADING("Information"),
    {"help", NULL, ALL, "print this", ACTION_HELP, .letter = 'h'},
    {"version", NULL, ALL, "print the version", .action = ACTION_VERSION},
};
/* clang-format on */

const size_t flag_count = sizeof flags / sizeof flags[0];
