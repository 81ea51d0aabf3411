#include "packed.h"

static struct member junit_at(const char *name, const char *tests)
{
    return (struct member){name, bytes_of(junit_of(tests))};
}

static const testodelta_run *read_packed(const char *kind, const struct member *members)
{
    return run_of(attempt_bytes(packed(kind, members), NULL));
}

static const char *write_packed(const char *relative, struct bytes bytes)
{
    return write_bytes(relative, bytes.data, bytes.size);
}

START_TEST(an_archive_is_the_folder_that_it_holds_in_any_order)
{
    struct member members[] = {
        junit_at("api/1.xml", "same !a"),
        junit_at("api/2.xml", "!same"),
        junit_at("größe/测试.xml", "b"),
        junit_at("top.xml", "c"),
        {"ui/0a1b2c3d-result.json", bytes_of(allure_of("d", "failed"))},
        {"ui/1a1b2c3d-result.json", bytes_of(allure_of("e", "passed"))},
        {"ui/2a1b2c3d-attachment.xml", bytes_of(junit_of("attached"))},
        junit_at("node_modules/x/junit.xml", "foreign"),
        {"pom.xml", BYTES("<project/>")},
        {0},
    };
    const testodelta_run *folder;
    uint64_t seed = 1;

    for (const struct member *member = members; member->name; member++)
        write_packed(formatted("run/%s", member->name), member->contents);
    folder = read_path(scratch_path("run"), NULL);
    ck_assert_str_eq(places(folder), "api|api/1.xml|same api|api/1.xml|a api|api/2.xml|same "
                                     "größe|größe/测试.xml|b -|top.xml|c ui|ui|d ui|ui|e");
    for (size_t i = 0; i < 3 * COUNT(kinds); i++) {
        ck_assert_str_eq(saved_form(read_packed(kinds[i % COUNT(kinds)], members)),
                         saved_form(folder));
        for (size_t j = COUNT(members) - 2; j; j--) {
            struct member *other = &members[random_below(&seed, j + 1)];
            struct member swapped = *other;

            *other = members[j];
            members[j] = swapped;
        }
    }
}
END_TEST

START_TEST(a_single_wrapping_folder_is_no_stage)
{
    const struct member members[] = {
        {"./", {0}},
        {"./results/", {0}},
        junit_at("./results/api/1.xml", "a"),
        {"./results/0a1b2c3d-result.json", bytes_of(allure_of("b", "passed"))},
        {"__MACOSX/results/._1.xml", BYTES("\0\5\26\7")},
        {"._results", BYTES("\0\5\26\7")},
        {0},
    };

    for (size_t i = 0; i < COUNT(kinds); i++)
        ck_assert_str_eq(places(read_packed(kinds[i], members)), "-|-|b api|api/1.xml|a");
}
END_TEST

START_TEST(a_wrapping_folder_is_no_part_of_the_names_of_load_generators)
{
    struct bytes log = BYTES("timeStamp,elapsed,label,success\n1767225600000,12,home,true\n");
    const struct member members[] = {{"run/east/1.jtl", log}, {"run/west.jtl", log}, {0}};

    for (const struct member *member = members; member->name; member++)
        write_packed(member->name, member->contents);
    ck_assert_str_eq(saved_form(read_packed("zip", members)),
                     saved_form(read_path(scratch_path("run"), NULL)));
}
END_TEST

START_TEST(a_zip_from_windows_has_stages_too)
{
    const struct member members[] = {junit_at("api\\1.xml", "a"), junit_at("ü\\2.xml", "b"), {0}};

    ck_assert_str_eq(places(read_packed("zip", members)), "api|api/1.xml|a ü|ü/2.xml|b");
}
END_TEST

START_TEST(a_compressed_file_is_the_file_that_it_holds)
{
    struct bytes first = bytes_of(junit_of("a"));
    struct bytes second = bytes_of(junit_of("!b"));

    for (size_t i = 0; i < COUNT(filters); i++) {
        struct bytes both = joined(compressed(filters[i], first), compressed(filters[i], second));

        ck_assert_str_eq(places(run_of(attempt_bytes(both, NULL))), "-|-|a -|-|b");
    }
}
END_TEST

START_TEST(padding_after_gzip_and_a_frame_before_zstd_are_passed_over)
{
    struct bytes file = bytes_of(junit_of("a"));
    struct bytes padded = joined(compressed("gzip", file), BYTES("\0\0\0\0\0"));
    struct bytes framed = joined(BYTES("\x50\x2A\x4D\x18\4\0\0\0size"), compressed("zstd", file));

    ck_assert_str_eq(outcomes(run_of(attempt_bytes(padded, NULL))), "a=passed");
    ck_assert_str_eq(outcomes(run_of(attempt_bytes(framed, NULL))), "a=passed");
}
END_TEST

START_TEST(archives_are_read_within_folders_and_each_other)
{
    const struct member inner[] = {junit_at("out/1.xml", "a"), {0}};
    const struct member outer[] = {{"api/shard.tar.gz", packed("gzip", inner)},
                                   {"ui/2.xml.xz", compressed("xz", bytes_of(junit_of("b")))},
                                   {"ui/library.jar", packed("zip", inner)},
                                   {0}};

    write_packed("run/all.zip", packed("zip", outer));
    write_packed("run/unit/shard.zip", packed("zip", inner));
    ck_assert_str_eq(places(read_path(scratch_path("run"), NULL)),
                     "api|all.zip/api/shard.tar.gz/1.xml|a ui|all.zip/ui/2.xml.xz|b "
                     "unit|unit/shard.zip/1.xml|a");
}
END_TEST

START_TEST(saved_runs_and_samples_are_read_from_archives)
{
    const char *samples = "timeStamp,elapsed,label,responseCode,success\n"
                          "1700000000000,10,home,200,true\n";
    const struct member shards[] = {
        {"1.jtl", bytes_of(samples)}, {"2.jtl", bytes_of(samples)}, {0}};
    const char *saved = saved_form(read_path(data_path("sample/current"), NULL));

    assert_near(metric(read_packed("zip", shards), "totalRequests"), 2);
    ck_assert_str_eq(saved_form(run_of(attempt_bytes(compressed("zstd", bytes_of(saved)), NULL))),
                     saved);
}
END_TEST

START_TEST(an_archive_without_results_is_an_error)
{
    const struct member members[] = {{"notes.txt", BYTES("nothing here")}, {0}};

    for (size_t i = 0; i < COUNT(kinds); i++) {
        ck_assert_int_eq(attempt_bytes(packed(kinds[i], members), NULL).status,
                         TESTODELTA_ERR_NO_RESULTS);
        ck_assert_int_eq(attempt_bytes(packed(kinds[i], members + 1), NULL).status,
                         TESTODELTA_ERR_NO_RESULTS);
    }
}
END_TEST

START_TEST(nesting_and_entries_are_limited)
{
    const struct member members[] = {junit_at("1.xml", "a"), {"2", {0}}, {"3", {0}}, {0}};
    struct bytes deep = packed("zip", members);

    assert_contains(
        attempt_bytes(deep, options_with_number(TESTODELTA_OPTION_MAX_ENTRIES, 2)).message,
        "max_entries");
    for (size_t i = 0; i < COUNT(filters); i++) {
        deep = packed("zip", members);
        for (int level = 0; level < 10; level++)
            deep = compressed(filters[i], deep);
        assert_contains(attempt_bytes(deep, NULL).message, "archives are nested more than");
    }
}
END_TEST

START_TEST(the_limit_on_expansion_counts_each_byte_once_wanted_or_not)
{
    const struct member members[] = {
        junit_at("1.xml", "a"), {"video.mp4", bytes_of(repeated("x", 700000))}, {0}};
    const testodelta_options *enough =
        options_with_number(TESTODELTA_OPTION_MAX_EXPANDED_BYTES, 800000);
    const testodelta_options *less =
        options_with_number(TESTODELTA_OPTION_MAX_EXPANDED_BYTES, 600000);

    for (size_t i = 0; i < COUNT(kinds); i++) {
        struct bytes archive = packed(kinds[i], members);

        run_of(attempt_bytes(archive, enough));
        assert_contains(attempt_bytes(archive, less).message,
                        "limit of 600000 (the option max_expanded");
    }
}
END_TEST

/* 8 MB of one letter, doubled so many times. */
static struct bytes monotony(int doublings)
{
    struct bytes frames = compressed("zstd", bytes_of(repeated("x", 8 << 20)));

    while (doublings--)
        frames = joined(frames, frames);
    return frames;
}

START_TEST(a_highly_compressed_file_is_refused_by_default)
{
    const struct member members[] = {junit_at("1.xml", "a"), {"log.zst", monotony(13)}, {0}};
    struct bytes archive = packed("zip", members);
    struct attempt attempt;

    cap_resources(16);
    attempt = attempt_bytes(archive, NULL);
    ck_assert_int_eq(attempt.status, TESTODELTA_ERR_LIMIT);
    assert_contains(attempt.message, "max_expanded_bytes");
}
END_TEST

START_TEST(many_such_files_share_one_allowance)
{
    struct bytes file = monotony(4);

    write_file("run/1.xml", junit_of("a"));
    write_packed("run/0.log.zst", file);
    read_path(scratch_path("run"), NULL);
    for (int i = 1; i < 100; i++)
        write_packed(formatted("run/%d.log.zst", i), file);
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_LIMIT),
                    "max_expanded_bytes");
}
END_TEST

START_TEST(a_streamed_zip_may_have_a_deflated_entry_for_a_folder)
{
    assert_near(
        metric(read_path(data_path("../fuzz/seeds/archives/streamed-folder.zip"), NULL), "failed"),
        1);
}
END_TEST

START_TEST(a_tiny_archive_cannot_take_much_memory)
{
    cap_resources(128);
    assert_contains(refuse_path(data_path("../fuzz/seeds/archives/deep-path.tar.xz"), NULL,
                                TESTODELTA_ERR_LIMIT),
                    "nesting of folders");
    /* Each of its files alone is within the limit. */
    assert_contains(refuse_path(data_path("../fuzz/seeds/archives/long-uris.tar.xz"), NULL,
                                TESTODELTA_ERR_LIMIT),
                    "max_token_bytes");
}
END_TEST

START_TEST(what_is_kept_is_bounded_by_the_packed_size_unless_the_caller_vouches_for_it)
{
    const char *text = formatted("<testsuite name='%s'>%s</testsuite>", repeated("x", 300),
                                 repeated("<testcase name='a'/>", 50000));
    testodelta_options *options = options_with_number(TESTODELTA_OPTION_MAX_TOKEN_BYTES, 1 << 20);
    struct bytes file = compressed("zstd", bytes_of(text));

    read_text(text, options);
    ck_assert_int_eq(attempt_bytes(file, options).status, TESTODELTA_ERR_LIMIT);
    assert_ok(testodelta_options_set_number(options, TESTODELTA_OPTION_MAX_EXPANDED_BYTES, 1 << 30,
                                            NULL));
    run_of(attempt_bytes(file, options));
}
END_TEST

static const char *outcome_of(struct attempt attempt)
{
    return attempt.run ? saved_form(attempt.run) : attempt.message;
}

START_TEST(unpacking_on_another_thread_changes_nothing)
{
    const char *tests = repeated(junit_of("a !b"), 8000);
    const char *const texts[] = {formatted("<testsuites>%s</testsuites>", tests),
                                 formatted("<testsuites>%s<<%s", tests, tests)};

    for (size_t i = 0; i < COUNT(texts) * 2; i++) {
        struct bytes file = compressed("gzip", bytes_of(texts[i / 2]));
        const char *path;
        const char *alone;

        file.size -= i % 2 * file.size / 4;
        path = write_packed("junit.xml.gz", file);
        alone = outcome_of(attempt_paths(&path, 1, NULL));
        ck_assert(strcmp(outcome_of(attempt_paths(
                             &path, 1, options_with_number(TESTODELTA_OPTION_THREADS, 4))),
                         alone) == 0);
        if (i == 0)
            ck_assert(strcmp(alone, saved_form(read_text(texts[0], NULL))) == 0);
        else
            assert_contains(alone, i == 1 ? "cannot be unpacked" : "invalid XML");
    }
}
END_TEST

SUITE("archives", unpacking_on_another_thread_changes_nothing,
      a_streamed_zip_may_have_a_deflated_entry_for_a_folder, a_tiny_archive_cannot_take_much_memory,
      what_is_kept_is_bounded_by_the_packed_size_unless_the_caller_vouches_for_it,
      an_archive_is_the_folder_that_it_holds_in_any_order, a_single_wrapping_folder_is_no_stage,
      a_wrapping_folder_is_no_part_of_the_names_of_load_generators,
      a_zip_from_windows_has_stages_too, a_compressed_file_is_the_file_that_it_holds,
      padding_after_gzip_and_a_frame_before_zstd_are_passed_over,
      archives_are_read_within_folders_and_each_other,
      saved_runs_and_samples_are_read_from_archives, an_archive_without_results_is_an_error,
      nesting_and_entries_are_limited, the_limit_on_expansion_counts_each_byte_once_wanted_or_not,
      a_highly_compressed_file_is_refused_by_default, many_such_files_share_one_allowance)
