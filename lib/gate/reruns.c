/* Shell commands that run the newly failing tests again. */
#include "base/ci_commands.h"
#include "base/secrets.h"
#include "compare/subtests.h"
#include "gate/gate.h"

/* With more, the commands are too long to paste, and running all the tests is simpler. */
enum {
    MOST_TESTS = 200
};

/* The tests that one command runs. */
struct batch {
    const testodelta_case *tests[MOST_TESTS];
    size_t count;
    struct tdi_buffer command;
    struct tdi_buffer word; /* the next argument, not yet quoted */
};

struct runner {
    const char *framework;
    const char *(*scope_of)(const testodelta_case *test); /* one command for each; may be NULL */
    void (*write_command)(struct batch *batch);
};

static bool needs_no_quotes(char c)
{
    return tdi_is_letter(c) || tdi_is_digit(c) || strchr("_-./:", c);
}

/* Appends `prefix` and the word to the command, and empties the word. */
static void append_word(struct batch *batch, const char *prefix)
{
    struct tdi_text word = tdi_buffer_text(&batch->word);
    const char *quote = word.size && tdi_text_span(word, needs_no_quotes) == word.size ? "" : "'";

    tdi_buffer_printf(&batch->command, "%s%s", prefix, quote);
    for (size_t i = 0; i < word.size; i++) {
        if (word.data[i] == '\'')
            tdi_buffer_append_string(&batch->command, "'\\''");
        else
            tdi_buffer_append_char(&batch->command, word.data[i]);
    }
    tdi_buffer_append_string(&batch->command, quote);
    batch->word.size = 0;
}

/* Appends a path or a package, which must not be taken for an option. */
static void append_operand(struct batch *batch)
{
    bool is_like_option = batch->word.size && strchr("-@", batch->word.data[0]);

    append_word(batch, is_like_option ? " ./" : " ");
}

static void append_replacing(struct tdi_buffer *out, struct tdi_text text, const char *bytes,
                             const char *replacement)
{
    for (size_t i = 0; i < text.size; i++) {
        if (strchr(bytes, text.data[i]))
            tdi_buffer_append_string(out, replacement);
        else
            tdi_buffer_append_char(out, text.data[i]);
    }
}

/* A control character cannot be pasted, so any character stands for it. */
static void append_regex_literal(struct tdi_buffer *out, struct tdi_text text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (strchr("\\.+*?()|[]{}^$", text.data[i]))
            tdi_buffer_append_char(out, '\\');
        tdi_buffer_append_char(out, (char)((unsigned char)text.data[i] < ' ' ? '.' : text.data[i]));
    }
}

/* Whether `file` is that of the module, as "api/tests/cart.py" is that of "tests.cart". */
static bool is_module_file(struct tdi_text file, struct tdi_text module)
{
    size_t size = module.size + strlen(".py");
    size_t start = file.size - size;

    if (file.size < size || !tdi_text_ends_any_case(file, ".py") ||
        (start && file.data[start - 1] != '/'))
        return false;
    for (size_t i = 0; i < module.size; i++)
        if (module.data[i] != (file.data[start + i] == '/' ? '.' : file.data[start + i]))
            return false;
    return true;
}

/*
 * pytest joins folders, file and classes with dots. This appends the file, and returns the size of
 * its part. Unless the source file settles it, classes are the last names that have a capital.
 */
static size_t append_python_file(struct tdi_buffer *out, struct tdi_text dotted, const char *source)
{
    struct tdi_text module;

    for (module = dotted; module.size; module = tdi_text_before_last(module, '.')) {
        if (is_module_file(tdi_text_of(source), module)) {
            tdi_buffer_append_string(out, source);
            return module.size;
        }
    }
    for (module = dotted;;) {
        struct tdi_text outer = tdi_text_before_last(module, '.');
        struct tdi_text last = tdi_text_after(module, outer.size + 1);

        if (outer.size == 0 || last.size == 0 || tdi_lower(last.data[0]) == last.data[0])
            break;
        module = outer;
    }
    append_replacing(out, module, ".", "/");
    tdi_buffer_append_string(out, ".py");
    return module.size;
}

/* pytest reports a module that it could not collect under its dotted name, without a class. */
static bool is_python_module(const testodelta_case *test)
{
    return tdi_string_order(test->place->framework, "pytest") == 0 &&
           strcmp(test->key, test->name) == 0 && test->name[0] != '(';
}

static void append_node_id(struct tdi_buffer *out, const testodelta_case *test)
{
    struct tdi_text dotted = tdi_text_of(test->group);
    struct tdi_text name = tdi_text_of(test->name);
    size_t module_size;

    if (test->full_name && strchr(test->full_name, '#')) {
        /* Allure's name may be a title, and its full name is "module.Class#function". */
        name = tdi_text_of(test->full_name);
        dotted = tdi_text_split(&name, '#');
    } else if (is_python_module(test)) {
        dotted = name;
        name = TDI_NO_TEXT;
    }
    /* No test has the parameters that a masked secret leaves, so the whole function is run. */
    if (tdi_text_find(name, TDI_MASK))
        name = tdi_text_split(&name, '[');
    module_size = append_python_file(out, dotted, testodelta_case_get_source_file(test));
    append_replacing(out, tdi_text_after(dotted, module_size), ".", "::");
    tdi_buffer_append_string(out, name.size ? "::" : "");
    tdi_buffer_append_text(out, name);
}

static void write_pytest(struct batch *batch)
{
    tdi_buffer_append_string(&batch->command, "pytest");
    for (size_t i = 0; i < batch->count; i++) {
        append_node_id(&batch->word, batch->tests[i]);
        append_operand(batch);
    }
}

/* Any other name stands for a failure of the whole package. */
static bool is_go_function(struct tdi_text name)
{
    return (tdi_text_starts(name, "Test") && !tdi_text_is(name, "TestMain")) ||
           tdi_text_starts(name, "Example") || tdi_text_starts(name, "Fuzz");
}

/* Go takes a regular expression for each level of subtests. */
static void write_go(struct batch *batch)
{
    bool can_select = true;

    tdi_buffer_append_string(&batch->command, "go test");
    for (size_t i = 0; i < batch->count; i++) {
        struct tdi_text rest = tdi_text_of(batch->tests[i]->name);

        can_select &= is_go_function(rest);
        tdi_buffer_append_string(&batch->word, i ? "|^" : "^");
        while (rest.size) {
            append_regex_literal(&batch->word, tdi_text_split(&rest, '/'));
            if (tdi_text_find(rest, TDI_MASK))
                rest = TDI_NO_TEXT;
            tdi_buffer_append_string(&batch->word, rest.size ? "$/^" : "$");
        }
    }
    if (can_select)
        append_word(batch, " -run ");
    tdi_buffer_set(&batch->word,
                   tdi_text_of(batch->tests[0]->group ? batch->tests[0]->group : "./..."));
    append_operand(batch);
}

/* The results do not name the program, and the filter cannot escape its own syntax. */
static void write_googletest(struct batch *batch)
{
    tdi_buffer_append_string(&batch->command, "\"${TEST_PROGRAM:?}\"");
    for (size_t i = 0; i < batch->count; i++) {
        tdi_buffer_append_string(&batch->word, i ? ":" : "");
        append_replacing(&batch->word, tdi_text_of(batch->tests[i]->group), "-:*\n", "?");
        tdi_buffer_append_char(&batch->word, '.');
        append_replacing(&batch->word, tdi_text_of(batch->tests[i]->name), "-:*\n", "?");
    }
    append_word(batch, " --gtest_filter=");
}

static void write_ctest(struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        tdi_buffer_append_string(&batch->word, i ? "|" : "^(");
        append_regex_literal(&batch->word, tdi_text_of(batch->tests[i]->name));
    }
    tdi_buffer_append_string(&batch->word, ")$");
    append_word(batch, "ctest --output-on-failure -R ");
}

static const struct runner runners[] = {
    {"pytest", NULL, write_pytest},
    {"go", testodelta_case_get_group, write_go},
    {"googletest", testodelta_case_get_file, write_googletest},
    {"ctest", NULL, write_ctest},
};

/*
 * The case for a run that was cut short names nothing to run, unless it is a Go test or package,
 * or a Python module.
 */
static bool can_be_run(const testodelta_case *test)
{
    return !tdi_case_is_cut_short(test) || tdi_is_go_test(test) || is_python_module(test);
}

static bool is_in_batch(const struct runner *runner, const struct batch *batch,
                        const testodelta_case *test)
{
    if (tdi_string_order(test->place->framework, runner->framework) != 0 || !can_be_run(test))
        return false;
    return batch->count == 0 || !runner->scope_of ||
           tdi_string_order(runner->scope_of(test), runner->scope_of(batch->tests[0])) == 0;
}

/* Fills the batch from the tests that no command has taken. False if it has none. */
static bool take_batch(struct batch *batch, const struct runner *runner,
                       const struct tdi_changes *failing, bool *is_taken)
{
    batch->count = 0;
    for (size_t i = 0; i < failing->list.count; i++) {
        const testodelta_case *test = failing->list.items[i].current;

        if (is_taken[i] || !is_in_batch(runner, batch, test))
            continue;
        is_taken[i] = true;
        /* Naming a parent would run its other subtests too. */
        if (!tdi_find_subtest(failing, test) &&
            (batch->count == 0 || !tdi_same_key(batch->tests[batch->count - 1], test)))
            batch->tests[batch->count++] = test;
    }
    return batch->count != 0;
}

static void add_command(testodelta_report *report, struct tdi_text command)
{
    for (size_t i = 0; i < report->reruns.count; i++)
        if (tdi_text_is(command, report->reruns.items[i]))
            return;
    report->arena.failed |=
        !TDI_ARRAY_PUSH(report->reruns, tdi_arena_copy(&report->arena, command));
}

void tdi_list_reruns(testodelta_report *report)
{
    const struct tdi_changes *failing = &report->topics[TESTODELTA_TOPIC_NEWLY_FAILING];
    bool is_taken[MOST_TESTS] = {false};
    struct batch batch = {0};
    struct tdi_buffer safe = {0};

    if (failing->list.count > MOST_TESTS)
        return;
    for (size_t i = 0; i < TDI_COUNT(runners); i++) {
        while (take_batch(&batch, &runners[i], failing, is_taken)) {
            batch.command.size = 0;
            runners[i].write_command(&batch);
            /* Such a bracket is always within quotes, which may close and open again before it. */
            safe.size = 0;
            tdi_append_without_ci_commands(&safe, tdi_buffer_text(&batch.command),
                                           (struct tdi_ci_escapes){.bracket = "''["});
            add_command(report, tdi_buffer_text(&safe));
        }
    }
    report->arena.failed |= batch.command.failed || batch.word.failed || safe.failed;
    tdi_buffer_free(&safe);
    tdi_buffer_free(&batch.command);
    tdi_buffer_free(&batch.word);
}
