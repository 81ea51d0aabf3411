#include "formats/format.h"

bool tdi_probe_has(const struct tdi_probe *probe, const char *path)
{
    bool anywhere = path[0] == '*';
    struct tdi_text rest = probe->outline;

    path += anywhere;
    for (const char *found; (found = tdi_text_find(rest, path));) {
        /* Each line of the outline has a line break before and after it. */
        if ((anywhere || found[-1] == '\n') && found[strlen(path)] == '\n')
            return true;
        rest = tdi_text_after(rest, (size_t)(found - rest.data) + 1);
    }
    return false;
}

struct tdi_place tdi_reading_base_place(struct tdi_reading *reading, struct tdi_text file)
{
    struct tdi_case_origin origin = {reading->origin.shard, reading->origin.container,
                                     tdi_draft_import_text(reading->draft, file)};
    struct tdi_place place = {
        .stage = tdi_draft_import(reading->draft, reading->origin.stage),
        .folder = tdi_draft_import(reading->draft, reading->origin.folder),
        .format = reading->format->name,
    };

    tdi_draft_set_origin(reading->draft, &place, origin);
    return place;
}

/* A long name may be kept once, but each test that has it takes time and room in reports. */
static void count_long_name(struct tdi_reading *reading, size_t size)
{
    enum {
        GENEROUS_LENGTH = 1024
    };

    if (size > GENEROUS_LENGTH)
        reading->long_name_bytes += size - GENEROUS_LENGTH;
}

bool tdi_reading_count_memory(struct tdi_reading *reading)
{
    uint64_t size = tdi_used_bytes(reading->draft) + reading->long_name_bytes;
    uint64_t growth = size > reading->counted_bytes ? size - reading->counted_bytes : 0;

    reading->counted_bytes += growth;
    return tdi_bytes_keep(reading->stream->bytes, growth);
}

const struct tdi_place *tdi_reading_place(struct tdi_reading *reading, struct tdi_text suite,
                                          const char *framework)
{
    struct tdi_place place = tdi_reading_base_place(reading, tdi_text_of(reading->origin.file));

    count_long_name(reading, suite.size);
    if (tdi_reading_count_memory(reading))
        place.suite = tdi_draft_share(reading->draft, suite);
    place.framework = framework;
    return tdi_draft_place(reading->draft, place);
}

bool tdi_reading_allocated(struct tdi_reading *reading, bool succeeded)
{
    if (!succeeded)
        return tdi_fail_memory(reading->stream->failure);
    return true;
}

/* Room that the cases do not use costs no memory. */
void tdi_reading_expect_cases(struct tdi_reading *reading)
{
    enum {
        LARGE_FILE = 8 << 20,
        BYTES_FOR_A_CASE = 128,
        MOST_EXPECTED = 1 << 20
    };
    testodelta_run *run = reading->draft->run;
    uint64_t size = reading->stream->ended ? 0 : tdi_bytes_file_size(reading->stream->bytes);
    size_t count = (size_t)TDI_MIN(size / BYTES_FOR_A_CASE, MOST_EXPECTED);

    if (size < LARGE_FILE)
        return;
    tdi_arena_expect_much(&run->arena);
    tdi_reading_allocated(reading, TDI_ARRAY_RESERVE(run->cases, count));
}

bool tdi_reading_has_room(struct tdi_reading *reading, size_t waiting)
{
    struct tdi_stream *stream = reading->stream;

    if (reading->draft->run->cases.count + waiting >=
        stream->options->numbers[TESTODELTA_OPTION_MAX_ENTRIES])
        tdi_fail_limit(stream->failure, (struct tdi_position){.path = stream->bytes->path},
                       "the number of tests", stream->options, TESTODELTA_OPTION_MAX_ENTRIES);
    return tdi_reading_count_memory(reading) && !tdi_stream_failed(stream);
}

testodelta_case *tdi_reading_add_case(struct tdi_reading *reading,
                                      const struct tdi_new_case *fields)
{
    testodelta_case *test;

    count_long_name(reading, fields->class_name.size + fields->group.size);
    if (!tdi_reading_has_room(reading, 0))
        return NULL;
    test = tdi_draft_add_case(reading->draft, fields);
    tdi_reading_allocated(reading, test != NULL);
    return test;
}

void tdi_reading_add_time(struct tdi_reading *reading, int64_t start, int64_t duration_ns)
{
    tdi_run_include_time(reading->draft->run, start, duration_ns);
}

testodelta_case_status tdi_status_of_word(const struct tdi_status_word *words, struct tdi_text word,
                                          testodelta_case_status otherwise)
{
    for (word = tdi_text_trim(word); word.size && words->word; words++)
        if (tdi_text_is_any_case(word, words->word))
            return words->status;
    return otherwise;
}

testodelta_case_status tdi_status_of_name(struct tdi_text name)
{
    static const struct tdi_status_word words[] = {
        {"passed", TESTODELTA_CASE_PASSED},
        {"failed", TESTODELTA_CASE_FAILED},
        {"broken", TESTODELTA_CASE_BROKEN},
        {"skipped", TESTODELTA_CASE_SKIPPED},
        {0},
    };

    return tdi_status_of_word(words, name, TESTODELTA_CASE_UNKNOWN);
}

int64_t tdi_duration_of_seconds(struct tdi_text seconds)
{
    return tdi_duration_of_ms(tdi_number_parse_written(seconds) * 1000);
}

int64_t tdi_time_of_parts(struct tdi_text date, struct tdi_text clock)
{
    char joined[64];

    if (date.size == 0 || clock.size == 0 || date.size + clock.size >= sizeof joined)
        return TDI_NO_TIME;
    memcpy(joined, date.data, date.size);
    joined[date.size] = ' ';
    memcpy(joined + date.size + 1, clock.data, clock.size);
    return tdi_time_parse((struct tdi_text){joined, date.size + 1 + clock.size});
}

double tdi_rank_of_name(struct tdi_text name)
{
    char digits[16];
    double rank;

    name = tdi_text_trim(name);
    if (tdi_text_is_any_case(name, "med") || tdi_text_is_any_case(name, "median"))
        return 50;
    if (tdi_text_starts_any_case(name, "p(") && tdi_text_ends_any_case(name, ")"))
        name = (struct tdi_text){name.data + 2, name.size - 3};
    else if (tdi_text_starts_any_case(name, "p"))
        name = tdi_text_after(name, 1);
    else if (tdi_text_ends_any_case(name, "th") || tdi_text_ends_any_case(name, "%"))
        name.size -= tdi_text_ends_any_case(name, "%") ? 1 : 2;
    else
        return TDI_MISSING;
    if (name.size > sizeof digits)
        return TDI_MISSING;
    for (size_t i = 0; i < name.size; i++)
        digits[i] = (char)(name.data[i] == '_' || name.data[i] == ',' ? '.' : name.data[i]);
    rank = tdi_number_parse((struct tdi_text){digits, name.size});
    if (rank == 999 || rank == 9999)
        return rank == 999 ? 99.9 : 99.99;
    return tdi_is_quantile_rank(rank) ? rank : TDI_MISSING;
}
