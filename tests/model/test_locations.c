#include "model/runs.h"

static const char *location_of(const testodelta_case *test)
{
    const char *file = testodelta_case_get_source_file(test);
    uint64_t line = 0;

    testodelta_case_get_source_line(test, &line);
    return file ? formatted("%s:%u", file, (unsigned)line) : NULL;
}

static const testodelta_case *failed_with(const char *group, const char *file, const char *trace,
                                          const testodelta_options *options)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);

    testodelta_builder_add_case(builder, group, "t", TESTODELTA_CASE_FAILED, NULL);
    testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_SOURCE_FILE, file, NULL);
    testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_DETAIL, trace, NULL);
    return testodelta_run_get_case(finished(builder, options), 0);
}

START_TEST(a_trace_gives_the_frame_in_the_tests_own_file_or_the_innermost_of_the_project)
{
    static const char *const rows[][3] = {
        {"tests.test_cart",
         "  File \"/v/lib/python3.11/unittest/case.py\", line 57, in run\n"
         "  File \"my tests/test_cart.py\", line 5, in test_adds\n"
         "  File \"tests/test_util.py\", line 7, in check\n"
         "  File \"shop/cart.py\", line 9, in add\nKeyError",
         "my tests/test_cart.py:5"},
        {NULL, "shop/a.py:3: in f\nshop/b c.py:4: in g\n/v/site-packages/x.py:5: KeyError",
         "shop/b c.py:4"},
        {NULL, "E   cannot open the app.py:3: no", "app.py:3"},
        {"cart",
         "Error: no\n    at eq (/r/node_modules/@jest/expect/test.js:1:2)\n    at add "
         "(/r/cart.js:2:3)\n"
         "    at Object.<anonymous> (/r/app/(a b)/cart.test.ts:5:9)\n    at "
         "node:internal/timers:1:2",
         "/r/app/(a b)/cart.test.ts:5"},
        {NULL, "    at /r/a b/x.js:4:1", "/r/a b/x.js:4"},
        {NULL, "    at f (http://localhost:3000/app.js:1:2)\n    at file:///r/a%20b/x.mjs:4:1",
         "/r/a b/x.mjs:4"},
        {NULL, "    at f (file:///C:/r/x.mjs:4:1)", "C:/r/x.mjs:4"},
        {NULL, " \u276F \x1B[2msrc/x.spec.ts:\x1B[22m7:3", "src/x.spec.ts:7"},
        {"shop.CartIT$Nested",
         "\tat org.junit.Assert.fail(Assert.java:89)\n\tat shop.Cart.add(Cart.java:3)\n"
         "\tat app//shop.CartIT$Nested.adds(CartIT.java:12)\n\tat shop.CartIT.all(CartIT.java:20)",
         "shop/CartIT.java:12"},
        {NULL, "\tat java.base/java.util.List.get(List.java:1)\n\tat shop.Cart.add(Cart.kt:3)",
         "shop/Cart.kt:3"},
        {NULL,
         "panic: no\ntesting.tRunner()\n\ttesting/testing.go:1396 +0x24e\n\truntime/panic.go:884 "
         "+0x2\n"
         "\t/r/cart.go:9 +0x1\n\t/r/cart_test.go:14 +0x1d",
         "/r/cart_test.go:14"},
        {"Shop.CartTests",
         "   at Xunit.Assert.True(Boolean b) in /_/src/Asserts.cs:line 1\n"
         "   at Shop.CartTests.Adds() in C:\\my shop\\CartTests.cs:line 21",
         "C:/my shop/CartTests.cs:21"},
        {NULL, "# /v/gems/rspec-3/lib/spec.rb:1:in `x'\n# ./spec/cart_spec.rb:6:in `block'",
         "spec/cart_spec.rb:6"},
        {NULL, "cart: src/cart.c:31: add: Assertion `n' failed.", "src/cart.c:31"},
        {NULL, "src\\cart.cpp(12): error: no", "src/cart.cpp:12"},
        {NULL, "no route to db.example.com:5432, v1.2:3, a.c:0, b.c:99999999999, .c:4", NULL},
    };

    for (size_t i = 0; i < COUNT(rows); i++)
        assert_text(location_of(failed_with(rows[i][0], NULL, rows[i][1], NULL)), rows[i][2]);
}
END_TEST

START_TEST(a_stated_file_takes_only_its_own_frames_and_a_stated_line_stays)
{
    const char *trace = "at f (/r/lib/index.js:1:1)\nat g (/r/specs/index.js:2:1)";

    assert_text(location_of(failed_with(NULL, "./specs/index.js", trace, NULL)),
                "specs/index.js:2");
    assert_text(location_of(failed_with(NULL, "other.js", trace, NULL)), "other.js:0");
    assert_text(location_of(failed_with(NULL, repeated("a", 2000), NULL, NULL)), NULL);
    assert_text(
        location_of(case_named(test_run("F t|source_file=a.c|source_line=3|detail=a.c:9"), "t")),
        "a.c:3");
    assert_text(location_of(case_named(test_run("F t|message=a.c:9: no"), "t")), "a.c:9");
    assert_text(location_of(case_named(test_run("P t|message=a.c:9: no"), "t")), NULL);
}
END_TEST

START_TEST(paths_are_relative_to_the_source_root)
{
    const testodelta_options *options =
        options_with_text(TESTODELTA_OPTION_SOURCE_ROOT, "/ci/shop/");
    const char *here = keep_until_end(realpath(".", NULL), free);

    assert_text(location_of(failed_with(NULL, NULL, "/ci/shop/t/a.c:1", options)), "t/a.c:1");
    assert_text(location_of(failed_with(NULL, NULL, "/ci/shops/a.c:1", options)),
                "/ci/shops/a.c:1");
    assert_text(location_of(failed_with(NULL, formatted("%s/t/a.c", here), NULL, NULL)), "t/a.c:0");
    assert_text(location_of(failed_with(NULL, "/ci/shop/out/x/../../t/./a.c", NULL, options)),
                "t/a.c:0");
    assert_text(location_of(failed_with(NULL, "./../t/../../a../a.c", NULL, options)),
                "../../a../a.c:0");
    options = options_with_text(TESTODELTA_OPTION_SOURCE_ROOT, "C:\\shop");
    assert_text(location_of(failed_with(NULL, "C:\\shop\\t\\a.cs", NULL, options)), "t/a.cs:0");
}
END_TEST

static const char *found_in_repository(const char *class_name, const char *trace)
{
    const testodelta_run *run;

    write_file("core/target/junit.xml",
               formatted("<testsuite><testcase classname='%s' name='t'><failure>%s</failure>"
                         "</testcase></testsuite>",
                         class_name, trace));
    run = read_path(scratch_path(""),
                    options_with_text(TESTODELTA_OPTION_SOURCE_ROOT, scratch_path("")));
    return location_of(testodelta_run_get_case(run, 0));
}

START_TEST(a_path_without_its_folder_is_completed_if_the_file_is_there)
{
    write_file("core/src/test/java/shop/CartTest.java", "");
    write_file("internal/cart/cart_test.go", "");
    write_file("cart_test.go", "");
    write_file("tests/cart.c", "");
    assert_text(found_in_repository("shop.CartTest", "at shop.CartTest.t(CartTest.java:5)"),
                "core/src/test/java/shop/CartTest.java:5");
    assert_text(found_in_repository("example.com/shop/internal/cart", "cart_test.go:5: no"),
                "internal/cart/cart_test.go:5");
    assert_text(found_in_repository("example.com/shop", "cart_test.go:5: no"), "cart_test.go:5");
    assert_text(found_in_repository("cart", "../tests/cart.c:5: no"), "tests/cart.c:5");
    assert_text(found_in_repository("cart", "../gone.c:5: no"), "../gone.c:5");
}
END_TEST

START_TEST(a_long_detail_keeps_both_ends_and_a_passing_test_keeps_none)
{
    const char *trace =
        formatted("first%s\na.c:7\n%slast", repeated("é", 3000), repeated("é", 3000));
    const testodelta_case *test = failed_with(NULL, NULL, trace, NULL);

    assert_text(testodelta_case_get_detail(test),
                formatted("first%s\u2026%slast", repeated("é", 996), repeated("é", 998)));
    assert_text(location_of(test), "a.c:7");
    assert_text(testodelta_case_get_detail(case_named(test_run("P t|detail=d"), "t")), NULL);
}
END_TEST

START_TEST(the_details_of_a_run_are_bounded_however_it_is_put_together)
{
    const testodelta_run *half = test_run(formatted("700F t|detail=a.c:1 %s", repeated("x", 3994)));
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);
    const testodelta_run *runs[2];

    testodelta_builder_add_run(builder, half, NULL);
    testodelta_builder_add_run(builder, half, NULL);
    runs[0] = finished(builder, NULL);
    runs[1] = test_run(formatted("1400F t|detail=a.c:1 %s", repeated("x", 3994)));
    for (size_t i = 0; i < COUNT(runs); i++) {
        ck_assert_ptr_nonnull(testodelta_case_get_detail(testodelta_run_get_case(runs[i], 1048)));
        ck_assert_ptr_null(testodelta_case_get_detail(testodelta_run_get_case(runs[i], 1049)));
        assert_text(location_of(testodelta_run_get_case(runs[i], 1399)), "a.c:1");
    }
}
END_TEST

START_TEST(only_whole_tags_are_kept_past_their_limit)
{
    const testodelta_run *run = test_run(formatted("P t|tags=slow\n%s", repeated("x", 2000)));

    assert_text(testodelta_case_get_tags(case_named(run, "t")), "slow");
}
END_TEST

SUITE("locations", a_trace_gives_the_frame_in_the_tests_own_file_or_the_innermost_of_the_project,
      a_stated_file_takes_only_its_own_frames_and_a_stated_line_stays,
      paths_are_relative_to_the_source_root,
      a_path_without_its_folder_is_completed_if_the_file_is_there,
      a_long_detail_keeps_both_ends_and_a_passing_test_keeps_none,
      the_details_of_a_run_are_bounded_however_it_is_put_together,
      only_whole_tags_are_kept_past_their_limit)
