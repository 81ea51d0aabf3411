/* Damage gives an error or leaves the run whole. It never takes a test away, or alters one. */
#include "packed.h"

#define WHOLE "adds=passed clears=failed sorts=failed"

static struct bytes two_files(const char *kind)
{
    const struct member members[] = {{"a.xml", bytes_of(junit_of("adds !clears"))},
                                     {"b.xml", bytes_of(junit_of("!sorts"))},
                                     {0}};

    return packed(kind, members);
}

/* Unlike XML, lines that stop early can look complete. */
static struct bytes lines(const char *filter)
{
    return compressed(filter, BYTES("1..3\nok 1 adds\nnot ok 2 clears\nnot ok 3 sorts\n"));
}

static void assert_refused_or_whole(struct bytes bytes, const char *kind, size_t offset)
{
    struct attempt attempt = attempt_bytes(bytes, NULL);
    const char *got = attempt.run ? outcomes(attempt.run) : WHOLE;

    /* No checksum covers the names in a zip, and they set the order. */
    ck_assert_msg(strcmp(got, WHOLE) == 0 ||
                      strcmp(got, "sorts=failed adds=passed clears=failed") == 0,
                  "%s, damaged at %zu, gave: %s", kind, offset, got);
}

static void cut_everywhere(struct bytes bytes, const char *kind)
{
    ck_assert_str_eq(outcomes(run_of(attempt_bytes(bytes, NULL))), WHOLE);
    while (bytes.size--)
        assert_refused_or_whole(bytes, kind, bytes.size);
}

START_TEST(cut_at_any_byte)
{
    for (size_t i = 0; i < COUNT(kinds); i++)
        cut_everywhere(two_files(kinds[i]), kinds[i]);
    for (size_t i = 0; i < COUNT(filters); i++)
        cut_everywhere(lines(filters[i]), filters[i]);
}
END_TEST

static void flip_everywhere(struct bytes bytes, const char *kind)
{
    for (size_t i = 0; i < bytes.size; i++) {
        for (int bit = 1; bit < 0x80; bit <<= 3) {
            bytes.data[i] = (char)(bytes.data[i] ^ bit);
            assert_refused_or_whole(bytes, kind, i);
            bytes.data[i] = (char)(bytes.data[i] ^ bit);
        }
    }
}

/* A bare tar has no checksum of its contents, and libarchive writes zstd without one. */
START_TEST(a_bit_flipped_in_any_byte)
{
    static const char *const checked[] = {"gzip", "xz", "bzip2", "zip", "stored"};

    for (size_t i = 0; i < COUNT(checked); i++)
        flip_everywhere(two_files(checked[i]), checked[i]);
    for (size_t i = 0; i < 3; i++)
        flip_everywhere(lines(checked[i]), checked[i]);
}
END_TEST

START_TEST(the_checksum_is_read_however_far_behind_the_tar_it_lies)
{
    struct bytes zeros = {repeated("x", 1 << 20), 1 << 20};
    struct bytes archive;

    memset(zeros.data, 0, zeros.size);
    archive = compressed("gzip", joined(two_files("tar"), zeros));
    ck_assert_str_eq(outcomes(run_of(attempt_bytes(archive, NULL))), WHOLE);
    archive.data[archive.size - 8] ^= 1;
    assert_contains(attempt_bytes(archive, NULL).message, "cannot be unpacked");
}
END_TEST

START_TEST(a_second_gzip_member_cannot_get_lost)
{
    struct bytes first = compressed("gzip", bytes_of(junit_of("adds")));
    struct bytes both = joined(first, compressed("gzip", bytes_of(junit_of("!clears !sorts"))));

    both.data[first.size] ^= 1;
    ck_assert_int_eq(attempt_bytes(both, NULL).status, TESTODELTA_ERR_MALFORMED);
    both.data[first.size] ^= 1;
    while (--both.size > first.size)
        ck_assert_int_eq(attempt_bytes(both, NULL).status, TESTODELTA_ERR_MALFORMED);
}
END_TEST

START_TEST(a_tar_header_that_was_wiped_hides_nothing)
{
    struct bytes archive = two_files("tar");

    memset(memmem(archive.data, archive.size, "b.xml", strlen("b.xml")), 0, 512);
    ck_assert_int_eq(attempt_bytes(archive, NULL).status, TESTODELTA_ERR_MALFORMED);
}
END_TEST

START_TEST(in_a_folder_even_the_first_bytes_of_an_archive_are_an_error)
{
    static const char *const names[][2] = {{"zip", "shard.zip"},
                                           {"tar", "shard.tar"},
                                           {"gzip", "shard.tgz"},
                                           {"xz", "shard.tar.xz"},
                                           {"zstd", "shard.xml.zst"}};

    for (size_t i = 0; i < COUNT(names); i++) {
        struct bytes archive = two_files(names[i][0]);

        write_file(formatted("%zu/sound.xml", i), junit_of("a"));
        for (size_t size = 0; size < 40; size++) {
            write_bytes(formatted("%zu/%s", i, names[i][1]), archive.data, size);
            assert_contains(
                refuse_path(scratch_path(formatted("%zu", i)), NULL, TESTODELTA_ERR_MALFORMED),
                names[i][1]);
        }
    }
}
END_TEST

START_TEST(an_empty_result_is_no_better_for_being_compressed)
{
    write_file("run/sound.xml", junit_of("a"));
    for (size_t i = 0; i < COUNT(filters); i++) {
        struct bytes nothing = compressed(filters[i], BYTES(""));

        write_bytes("run/TEST-a.xml.gz", nothing.data, nothing.size);
        assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED), "empty");
    }
}
END_TEST

START_TEST(a_damaged_entry_is_named_and_can_be_skipped)
{
    const struct member members[] = {
        {"api/TEST-a.xml", BYTES("<testsuite>\n<testcase name='lost'/><")},
        {"ui/TEST-b.xml", bytes_of(junit_of("b"))},
        {0}};
    const testodelta_options *skip = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);

    for (size_t i = 0; i < COUNT(kinds); i++) {
        struct bytes archive = packed(kinds[i], members);
        const testodelta_run *run = run_of(attempt_bytes(archive, skip));

        assert_contains(attempt_bytes(archive, NULL).message, "memory/api/TEST-a.xml:2:");
        ck_assert_str_eq(outcomes(run), "b=passed");
        ck_assert_str_eq(judgement(compare(read_text(junit_of("b"), NULL), run, NULL)),
                         "inconclusive unreadable_file");
    }
}
END_TEST

START_TEST(a_skipped_archive_never_passes)
{
    const testodelta_options *skip = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);
    const testodelta_run *baseline = read_text(junit_of("adds !clears !sorts"), NULL);

    for (size_t i = 0; i < COUNT(kinds); i++) {
        struct bytes archive = two_files(kinds[i]);

        archive.size /= 2;
        assert_contains(judgement(compare(baseline, run_of(attempt_bytes(archive, skip)), NULL)),
                        "unreadable_file");
    }
}
END_TEST

SUITE("damaged archives", cut_at_any_byte, a_bit_flipped_in_any_byte,
      the_checksum_is_read_however_far_behind_the_tar_it_lies, a_second_gzip_member_cannot_get_lost,
      a_tar_header_that_was_wiped_hides_nothing,
      in_a_folder_even_the_first_bytes_of_an_archive_are_an_error,
      an_empty_result_is_no_better_for_being_compressed,
      a_damaged_entry_is_named_and_can_be_skipped, a_skipped_archive_never_passes)
