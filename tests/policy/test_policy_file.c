#include "model/runs.h"

static const char *refusal_of_file(const char *text)
{
    const char *path = write_file("policy.json", json(text));
    testodelta_error *error = NULL;
    testodelta_policy *policy;

    assert_status(testodelta_policy_read(path, &policy, &error), "invalid_policy");
    ck_assert_ptr_null(policy);
    assert_text(testodelta_error_get_path(error), path);
    return testodelta_error_get_message(kept_error(error));
}

START_TEST(a_fault_is_named_with_its_position)
{
    static const char *const cases[][3] = {
        {"{\n  'slower_pc': 1}", ":2:", "unknown key; the keys here are slower_pct,"},
        {"{'metrics': {\n'a': {\n'tolerence_pct': 1}}}", ":3:", "tolerence_pct"},
        {"{'known_failures': [\n{'test': 'a', 'reason': 'r', 'expires': 1}]}", ":2:", "expires"},
        {"{'slower_ms': 1,\n'slower_ms': 2}", ":2:", "given twice"},
        {"{'slower_ms':\n  -1}", ":2:3:", "0 or more"},
        {"{'slower_ms':\n'1'}", ":2:", "number"},
        {"{'fail_on_slower':\n1}", ":2:1:", "fail_on_slower"},
        {"{'metrics': {'a': {'direction':\n'up'}}}", ":2:", "higher_is_better"},
        {"{'metrics': {'a':\n{'tolerance_pct': -1}}}", ":2:1:", "0 or more"},
        {"{'metrics': {'a':\nnull}}", ":2:1:", "object"},
        {"{'metrics':\n[]}", ":2:1:", "object"},
        {"{'required_stages':\n'api'}", ":2:", "array"},
        {"{'required_stages': [\n'']}", ":2:", "needs a name"},
        {"{'known_failures': [\n{'test': 'a'}]}", ":2:1:", "needs a reason"},
        {"{'known_failures': [\n{'test': 'a', 'reason': 'r', 'expiry': '2026-02-30'}]}",
         ":2:1:", "date"},
        {"[]", ":1:1:", "object"},
    };

    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *message = refusal_of_file(cases[i][0]);

        assert_contains(message, formatted("policy.json%s", cases[i][1]));
        assert_contains(message, cases[i][2]);
    }
}
END_TEST

START_TEST(no_part_of_a_policy_is_a_policy)
{
    const char *whole = "{'metrics': {'a': {'fail_above': 10}}, 'required_stages': ['api']}";

    for (int size = 0; whole[size]; size++)
        refusal_of_file(formatted("%.*s", size, whole));
    refusal_of_file("{} {}");
}
END_TEST

START_TEST(a_file_as_an_editor_saves_it_is_read)
{
    const char *path = write_file(
        "policy.json",
        json("\xEF\xBB\xBF{\r\n'required_stages': ['\\u0061pi'],\r\n'slower_ms': null}\r\n"));
    testodelta_options *options = new_options();
    testodelta_policy *policy;

    assert_ok(testodelta_policy_read(path, &policy, NULL));
    testodelta_options_set_policy(options, kept_policy(policy));
    assert_contains(first_finding(compare_tests("P a", "P a", options)), "the stage api");
    testodelta_options_set_policy(options, NULL);
    assert_judged(compare_tests("P a", "P a", options), "pass");
}
END_TEST

START_TEST(a_missing_file_is_not_found)
{
    testodelta_policy *policy;

    assert_status(testodelta_policy_read(scratch_path("none.json"), &policy, NULL), "not_found");
}
END_TEST

SUITE("policy_file", a_fault_is_named_with_its_position, no_part_of_a_policy_is_a_policy,
      a_file_as_an_editor_saves_it_is_read, a_missing_file_is_not_found)
