#include "model/location.h"

/* A place that one line of a trace names. */
struct frame {
    struct tdi_location location;
    struct tdi_text function; /* with its package; only the JVM and .NET give one */
    struct tdi_text stem;     /* of the file's name */
};

/* How sure it is that a frame is the one to show. */
enum {
    FIT_NONE = 0,
    FIT_PROJECT_FILE = 1,
    FIT_TEST_FILE = 2,
    FIT_OWN_FILE = 3,
};

static bool is_source_extension(struct tdi_text extension)
{
    static const char all[] = " c cc cpp cxx h hh hpp m mm cs fs vb go groovy java kt scala "
                              "cjs cts js jsx mjs mts ts tsx vue py rb feature bats dart ex exs "
                              "lua php rs sh swift ";
    char word[16] = " ";

    if (extension.size == 0 || extension.size + 3 > sizeof word)
        return false;
    memcpy(word + 1, extension.data, extension.size);
    word[extension.size + 1] = ' ';
    return strstr(all, word) != NULL;
}

/* The line in `:12`, `(12)`, Python's `", line 12` or .NET's `:line 12`; else 0. */
static size_t line_number(struct tdi_text rest)
{
    static const char *const openings[] = {"\", line ", ":line ", ":", "("};

    if (rest.size == 0 || rest.data[0] == '.')
        return 0;
    for (size_t i = 0; i < TDI_COUNT(openings); i++) {
        struct tdi_text digits = tdi_text_after(rest, strlen(openings[i]));
        int64_t line;

        if (!tdi_text_starts(rest, openings[i]))
            continue;
        digits.size = tdi_text_span(digits, tdi_is_digit);
        return tdi_integer_parse(digits, &line) && line <= TDI_LAST_SOURCE_LINE ? (size_t)line : 0;
    }
    return 0;
}

static struct tdi_text after_first(struct tdi_text text, const char *mark)
{
    const char *found = tdi_text_find(text, mark);

    return found ? tdi_text_after(text, (size_t)(found - text.data) + strlen(mark)) : TDI_NO_TEXT;
}

/* As "my tests/test_cart.py:5: AssertionError". pytest starts the lines of a message with "E ". */
static bool is_pytest_location(struct tdi_text head, struct tdi_text rest)
{
    struct tdi_text number = tdi_text_after(rest, 1);

    return tdi_text_ends_any_case(head, ".py") &&
           tdi_text_starts(tdi_text_after(number, tdi_text_span(number, tdi_is_digit)), ":") &&
           !tdi_text_starts(head, "E ") && !tdi_text_find(head, ": ") &&
           !tdi_text_find(head, " = ");
}

/* The path at the end of `head`. It may hold spaces where the frame's form shows its start. */
static struct tdi_text path_at_end(struct tdi_text head, struct tdi_text rest)
{
    struct tdi_text path = TDI_NO_TEXT;
    size_t start = head.size;

    if (tdi_text_starts(rest, "\""))
        path = after_first(head, "\"");
    else if (tdi_text_starts(rest, ":line "))
        path = after_first(head, ") in ");
    else if (tdi_text_starts(head, "at /"))
        path = after_first(head, " ");
    else if (tdi_text_starts(head, "at "))
        path = after_first(head, " (");
    else if (is_pytest_location(head, rest))
        path = head;
    if (path.size)
        return path;
    while (start && !strchr(" \t\"'`(<[,=", head.data[start - 1]))
        start--;
    return tdi_text_after(head, start);
}

/* "at java.base/java.lang.Thread.run(" gives java.lang.Thread.run. */
static struct tdi_text function_in(struct tdi_text line)
{
    struct tdi_text rest = tdi_text_after(line, strlen("at "));
    struct tdi_text function = tdi_text_split(&rest, '(');

    if (!tdi_text_starts(line, "at ") || rest.size == 0 || tdi_text_find(function, " "))
        return TDI_NO_TEXT;
    return tdi_text_file_name(function);
}

/* The first frame of a line. */
static bool parse_frame(struct tdi_text line, struct frame *frame)
{
    for (struct tdi_text rest = line; rest.size;) {
        struct tdi_text extension;
        struct tdi_text after;
        struct tdi_text path;

        tdi_text_split(&rest, '.');
        extension = (struct tdi_text){rest.data, tdi_text_span(rest, tdi_is_letter)};
        after = tdi_text_after(rest, extension.size);
        frame->location.line = line_number(after);
        if (frame->location.line == 0 || !is_source_extension(extension))
            continue;
        path = path_at_end(tdi_text_between(line.data, after.data), after);
        frame->location.file = path;
        frame->function = function_in(line);
        frame->stem = tdi_text_before_last(tdi_text_file_name(path), '.');
        return frame->stem.size && path.size <= TDI_MAX_SOURCE_FILE_BYTES;
    }
    return false;
}

static bool lies_in_dependency(struct tdi_text path)
{
    static const struct tdi_text folders[] = {
        TDI_LITERAL("site-packages/"),   TDI_LITERAL("dist-packages/"),
        TDI_LITERAL("lib/python"),       TDI_LITERAL("node_modules/"),
        TDI_LITERAL("pkg/mod/"),         TDI_LITERAL("testing/testing.go"),
        TDI_LITERAL("runtime/panic.go"), TDI_LITERAL("_testmain.go"),
        TDI_LITERAL("usr/local/go/"),    TDI_LITERAL("gems/"),
        TDI_LITERAL("lib/ruby/"),        TDI_LITERAL("vendor/"),
        TDI_LITERAL("third_party/"),     TDI_LITERAL("_deps/"),
        TDI_LITERAL(".cargo/"),          TDI_LITERAL("rustc/"),
        TDI_LITERAL("usr/include/"),     TDI_LITERAL("usr/lib/"),
        TDI_LITERAL("usr/local/lib/"),   TDI_LITERAL("usr/share/"),
        TDI_LITERAL("sysdeps/"),         TDI_LITERAL("libsanitizer/"),
    };

    for (size_t at = 0; at < path.size; at++) {
        if (at && !tdi_is_slash(path.data[at - 1]))
            continue;
        for (size_t i = 0; i < TDI_COUNT(folders); i++)
            if (path.data[at] == folders[i].data[0] &&
                tdi_text_starts_path(tdi_text_after(path, at), folders[i]))
                return true;
    }
    return false;
}

static bool is_foreign(const struct frame *frame)
{
    static const char *const packages[] = {
        "java.",
        "javax.",
        "jdk.",
        "sun.",
        "com.sun.",
        "kotlin.",
        "kotlinx.",
        "scala.",
        "groovy.",
        "junit.",
        "org.junit.",
        "org.testng.",
        "org.opentest4j.",
        "org.assertj.",
        "org.hamcrest.",
        "org.mockito.",
        "org.gradle.",
        "org.apache.maven.",
        "org.codehaus.groovy.",
        "org.spockframework.",
        "org.springframework.",
        "org.scalatest.",
        "org.openqa.",
        "io.cucumber.",
        "io.kotest.",
        "io.restassured.",
        "com.google.common.",
        "System.",
        "Microsoft.",
        "NUnit.",
        "Xunit.",
        "FluentAssertions.",
    };
    struct tdi_text path = frame->location.file;

    for (size_t i = 0; frame->function.size && i < TDI_COUNT(packages); i++)
        if (frame->function.data[0] == packages[i][0] &&
            tdi_text_starts(frame->function, packages[i]))
            return true;
    return (tdi_text_find(path, "://") && !tdi_text_starts(path, "file://")) ||
           lies_in_dependency(path);
}

static bool is_test_file(struct tdi_text stem)
{
    bool starts_with_word = tdi_text_starts_any_case(stem, "test") &&
                            !tdi_text_starts(tdi_text_after(stem, strlen("test")), "ing");

    return starts_with_word || tdi_text_ends_any_case(stem, "test") ||
           tdi_text_ends_any_case(stem, "tests") || tdi_text_ends_any_case(stem, "spec");
}

/* Whether `name` has the stem as a whole word, as tests.test_cart and shop.CartTest$Nested do. */
static bool mentions(const char *name, struct tdi_text stem)
{
    for (const char *at = name; at && *at && at - name < TDI_MAX_SOURCE_FILE_BYTES; at++)
        if ((at == name || !tdi_is_alphanumeric(at[-1])) &&
            strncmp(at, stem.data, stem.size) == 0 && !tdi_is_alphanumeric(at[stem.size]) &&
            at[stem.size] != '_')
            return true;
    return false;
}

static bool path_ends(struct tdi_text path, struct tdi_text end)
{
    size_t start = path.size - end.size;

    return path.size >= end.size && (start == 0 || tdi_is_slash(path.data[start - 1])) &&
           tdi_text_starts_path(tdi_text_after(path, start), end);
}

static struct tdi_text without_leading_dots(struct tdi_text path)
{
    while (tdi_text_starts(path, "./") || tdi_text_starts(path, "../"))
        tdi_text_split(&path, '/');
    return path;
}

static bool is_same_file(struct tdi_text a, struct tdi_text b)
{
    return path_ends(a, without_leading_dots(b)) || path_ends(b, without_leading_dots(a));
}

static int fit_of(const struct frame *frame, const testodelta_case *test, struct tdi_text own_file)
{
    bool is_mentioned;

    if (own_file.size)
        return is_same_file(frame->location.file, own_file) ? FIT_OWN_FILE : FIT_NONE;
    is_mentioned = mentions(test->group, frame->stem) || mentions(test->full_name, frame->stem);
    /* A class has a file of its name. Elsewhere "cart" may as well name what is tested. */
    if (is_mentioned && (frame->function.size || is_test_file(frame->stem)))
        return FIT_OWN_FILE;
    return is_test_file(frame->stem) ? FIT_TEST_FILE : FIT_PROJECT_FILE;
}

static bool has_folder(struct tdi_text path)
{
    return tdi_text_file_name(path).size < path.size;
}

static struct tdi_text take_last_line(struct tdi_text *rest)
{
    struct tdi_text before = tdi_text_before_last(*rest, '\n');
    struct tdi_text line = before.data ? tdi_text_after(*rest, before.size + 1) : *rest;

    *rest = before;
    return line;
}

/* Takes lines off one end of the trace until one has a frame. */
static bool take_frame(struct tdi_text *trace, bool from_end, struct frame *frame)
{
    while (trace->size) {
        struct tdi_text line = from_end ? take_last_line(trace) : tdi_text_split(trace, '\n');

        if (parse_frame(tdi_text_trim(line), frame))
            return true;
    }
    return false;
}

/* Only Python lists the innermost frame last. */
static bool is_python(struct tdi_text trace)
{
    struct frame first;

    return take_frame(&trace, false, &first) && tdi_text_ends_any_case(first.location.file, ".py");
}

bool tdi_locate_failure(struct tdi_text trace, const testodelta_case *test,
                        struct tdi_location *location)
{
    bool from_end = is_python(trace);
    int best_fit = FIT_NONE;
    struct frame best = {0};
    struct frame frame;

    while (best_fit < FIT_OWN_FILE && take_frame(&trace, from_end, &frame)) {
        int fit = fit_of(&frame, test, location->file);

        if (fit > best_fit && (location->file.size || !is_foreign(&frame))) {
            best = frame;
            best_fit = fit;
        }
    }
    if (best_fit == FIT_NONE)
        return false;
    location->line = best.location.line;
    if (!has_folder(location->file)) {
        location->file = best.location.file;
        if (!has_folder(location->file))
            location->package = tdi_text_before_last(tdi_text_before_last(best.function, '.'), '.');
    }
    return true;
}
