/* Reading a policy from JSON, by making the calls that a program would. */
#include "policy/policy.h"
#include "syntax/json.h"

struct reader {
    struct tdi_json json;
    testodelta_policy *policy;
    struct tdi_arena strings;
};

/* Takes the status of a call that was made for `where`. */
static void check(struct reader *reader, struct tdi_json_value where, testodelta_status status)
{
    if (status == TESTODELTA_ERR_OUT_OF_MEMORY || reader->strings.failed)
        tdi_fail_memory(reader->json.stream->failure);
    else if (status)
        tdi_stream_fail(reader->json.stream, where.span.data, "%s",
                        testodelta_error_get_message(reader->policy->first_failure.error));
}

static const char *string_of(struct reader *reader, struct tdi_json_value value)
{
    return tdi_json_is_set(value)
               ? tdi_arena_copy(&reader->strings, tdi_json_string(&reader->json, value))
               : NULL;
}

static void reject_key(struct reader *reader, struct tdi_json_value member, const char *const *keys,
                       size_t count)
{
    struct tdi_buffer problem = {0};

    for (size_t i = 0; i < count; i++)
        tdi_buffer_printf(&problem, "%s%s", i ? ", " : "is an unknown key; the keys here are ",
                          keys[i]);
    if (problem.failed)
        tdi_fail_memory(reader->json.stream->failure);
    tdi_json_reject(&reader->json, member, tdi_buffer_string(&problem));
    tdi_buffer_free(&problem);
}

/* Unlike a result file, a policy may hold nothing unknown and nothing twice. */
static bool pick_strictly(struct reader *reader, struct tdi_json_value object,
                          const char *const *keys, size_t count, struct tdi_json_value *values)
{
    memset(values, 0, count * sizeof *values);
    if (!tdi_json_is_set(object))
        tdi_json_reject(&reader->json, object, "must be an object");
    for (struct tdi_json_walk walk = tdi_json_members(&reader->json, object);
         tdi_json_walk(&reader->json, &walk);) {
        size_t i = 0;

        while (i < count && !tdi_text_is(walk.value.name, keys[i]))
            i++;
        if (i == count)
            reject_key(reader, walk.value, keys, count);
        else if (values[i].type != TDI_JSON_ABSENT)
            tdi_json_reject(&reader->json, walk.value, "is given twice");
        else
            values[i] = walk.value;
    }
    return !tdi_stream_failed(reader->json.stream);
}

static testodelta_direction direction_of(struct reader *reader, struct tdi_json_value value)
{
    for (testodelta_direction direction = 0; testodelta_direction_name(direction); direction++)
        if (tdi_text_is(value.span, testodelta_direction_name(direction)))
            return direction;
    tdi_json_reject(&reader->json, value, "must be higher_is_better, lower_is_better or none");
    return TESTODELTA_DIRECTION_NONE;
}

static double number_or_zero(struct reader *reader, struct tdi_json_value value)
{
    return tdi_json_is_set(value) ? tdi_json_number(&reader->json, value) : 0;
}

static void read_metric(struct reader *reader, struct tdi_json_value object)
{
    enum {
        DIRECTION,
        TOLERANCE_PCT,
        TOLERANCE_ABS,
        ON_REGRESSION,
        BELOW,
        ABOVE,
        KEY_COUNT
    };
    static const char *const keys[KEY_COUNT] = {"direction",     "tolerance_pct",
                                                "tolerance_abs", "fail_on_regression",
                                                "fail_below",    "fail_above"};
    const char *pattern = tdi_arena_copy(&reader->strings, object.name);
    testodelta_policy *policy = reader->policy;
    struct tdi_json_value values[KEY_COUNT];

    if (!pick_strictly(reader, object, keys, KEY_COUNT, values))
        return;
    if (tdi_json_is_set(values[DIRECTION]))
        check(reader, object,
              testodelta_policy_set_direction(policy, pattern,
                                              direction_of(reader, values[DIRECTION]), NULL));
    if (tdi_json_is_set(values[TOLERANCE_PCT]) || tdi_json_is_set(values[TOLERANCE_ABS]))
        check(reader, object,
              testodelta_policy_set_tolerance(policy, pattern,
                                              number_or_zero(reader, values[TOLERANCE_PCT]),
                                              number_or_zero(reader, values[TOLERANCE_ABS]), NULL));
    if (tdi_json_boolean(&reader->json, values[ON_REGRESSION]))
        check(reader, object, testodelta_policy_fail_on_regression(policy, pattern, NULL));
    if (tdi_json_is_set(values[BELOW]))
        check(reader, object,
              testodelta_policy_fail_below(policy, pattern, number_or_zero(reader, values[BELOW]),
                                           NULL));
    if (tdi_json_is_set(values[ABOVE]))
        check(reader, object,
              testodelta_policy_fail_above(policy, pattern, number_or_zero(reader, values[ABOVE]),
                                           NULL));
}

static void read_known_failure(struct reader *reader, struct tdi_json_value object)
{
    enum {
        TEST,
        REASON,
        EXPIRY,
        KEY_COUNT
    };
    static const char *const keys[KEY_COUNT] = {"test", "reason", "expiry"};
    struct tdi_json_value values[KEY_COUNT];

    if (pick_strictly(reader, object, keys, KEY_COUNT, values))
        check(reader, object,
              testodelta_policy_add_known_failure(reader->policy, string_of(reader, values[TEST]),
                                                  string_of(reader, values[REASON]),
                                                  string_of(reader, values[EXPIRY]), NULL));
}

static void read_setting(struct reader *reader, testodelta_setting setting,
                         struct tdi_json_value value)
{
    if (tdi_json_is_set(value))
        check(reader, value,
              testodelta_policy_set(reader->policy, setting,
                                    tdi_is_switch(setting) ? tdi_json_boolean(&reader->json, value)
                                                           : tdi_json_number(&reader->json, value),
                                    NULL));
}

static void read_strings(struct reader *reader, struct tdi_json_value list,
                         testodelta_status (*add)(testodelta_policy *, const char *,
                                                  testodelta_error **))
{
    for (struct tdi_json_walk walk = tdi_json_elements(&reader->json, list);
         tdi_json_walk(&reader->json, &walk);)
        check(reader, walk.value, add(reader->policy, string_of(reader, walk.value), NULL));
}

static void read_document(struct reader *reader)
{
    enum {
        METRICS = TDI_SETTING_COUNT,
        REQUIRED_STAGES,
        KNOWN_FAILURES,
        REMOVED_TESTS,
        SECRETS,
        ENDPOINT_GROUPS,
        KEY_COUNT
    };
    const char *keys[KEY_COUNT] = {[METRICS] = "metrics", "required_stages", "known_failures",
                                   "removed_tests",       "secrets",         "endpoint_groups"};
    struct tdi_json *json = &reader->json;
    struct tdi_json_value values[KEY_COUNT];

    for (testodelta_setting setting = 0; setting < TDI_SETTING_COUNT; setting++)
        keys[setting] = testodelta_setting_name(setting);
    if (!pick_strictly(reader, tdi_json_take(json), keys, KEY_COUNT, values))
        return;
    for (testodelta_setting setting = 0; setting < TDI_SETTING_COUNT; setting++)
        read_setting(reader, setting, values[setting]);
    for (struct tdi_json_walk walk = tdi_json_members(json, values[METRICS]);
         tdi_json_walk(json, &walk);)
        read_metric(reader, walk.value);
    read_strings(reader, values[REQUIRED_STAGES], testodelta_policy_require_stage);
    read_strings(reader, values[REMOVED_TESTS], testodelta_policy_add_removed_test);
    read_strings(reader, values[SECRETS], testodelta_policy_add_secret);
    for (struct tdi_json_walk walk = tdi_json_elements(json, values[KNOWN_FAILURES]);
         tdi_json_walk(json, &walk);)
        read_known_failure(reader, walk.value);
    for (struct tdi_json_walk walk = tdi_json_members(json, values[ENDPOINT_GROUPS]);
         tdi_json_walk(json, &walk);)
        check(reader, walk.value,
              testodelta_policy_group_endpoints(reader->policy,
                                                tdi_arena_copy(&reader->strings, walk.value.name),
                                                string_of(reader, walk.value), NULL));
    tdi_json_end(json);
}

static testodelta_policy *read_policy(struct tdi_bytes bytes)
{
    struct tdi_progress progress;
    struct tdi_stream stream;
    struct reader reader = {.json.stream = &stream};

    tdi_progress_init(&progress, tdi_options_or_defaults(NULL));
    bytes.progress = &progress;
    if (!tdi_stream_open(&stream, &bytes) || !tdi_stream_start_text(&stream))
        tdi_stream_fail(&stream, NULL, "the file is not text");
    else if (testodelta_policy_new(&reader.policy, NULL) == TESTODELTA_OK)
        read_document(&reader);
    else
        tdi_fail_memory(bytes.failure);
    tdi_json_close(&reader.json);
    tdi_stream_close(&stream);
    tdi_arena_free(&reader.strings);
    if (!bytes.failure->status)
        return reader.policy;
    if (bytes.failure->status == TESTODELTA_ERR_MALFORMED)
        bytes.failure->status = TESTODELTA_ERR_INVALID_POLICY;
    testodelta_policy_free(reader.policy);
    return NULL;
}

testodelta_status testodelta_policy_read(const char *path, testodelta_policy **policy,
                                         testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_bytes bytes = {.path = path, .failure = &failure};

    if (policy)
        *policy = NULL;
    if (!path || !policy)
        return TDI_REFUSE_NULL(error);
    if (tdi_bytes_open(&bytes)) {
        *policy = read_policy(bytes);
        tdi_bytes_close(&bytes);
    }
    return tdi_failure_publish(&failure, error);
}

testodelta_status testodelta_policy_read_memory(const void *bytes, size_t size,
                                                testodelta_policy **policy,
                                                testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_bytes source = {.path = "policy", .failure = &failure};

    if (policy)
        *policy = NULL;
    if ((!bytes && size) || !policy)
        return TDI_REFUSE_NULL(error);
    tdi_bytes_from_memory(&source, (struct tdi_text){bytes, size});
    *policy = read_policy(source);
    return tdi_failure_publish(&failure, error);
}
