/* Naming the endpoints of two load runs so that they pair. */
#include "model/draft.h"
#include "model/finish.h"
#include "model/merge.h"
#include "model/url_ids.h"

/* The origin in an endpoint's name, unless both runs have it. */
static struct tdi_text changed_origin(const struct tdi_changed_hosts *hosts, const char *endpoint)
{
    struct tdi_text origin = tdi_origin_in(tdi_text_of(endpoint));

    return origin.data && tdi_names_find(&hosts->shared_origins, origin) == TDI_NO_INDEX
               ? origin
               : TDI_NO_TEXT;
}

/* The endpoint with `replacement`, less its digits, in place of its origin. */
static struct tdi_text replace_origin(struct tdi_buffer *out, const char *endpoint,
                                      struct tdi_text origin, struct tdi_text replacement)
{
    tdi_buffer_set(out, tdi_text_between(endpoint, origin.data));
    tdi_buffer_append_without_digits(out, replacement);
    tdi_buffer_append_string(out, origin.data[origin.size] == '/' ? "" : "/");
    tdi_buffer_append_string(out, origin.data + origin.size);
    return tdi_buffer_text(out);
}

static const char *name_across_hosts(struct tdi_draft *draft, const char *endpoint,
                                     const struct tdi_changed_hosts *hosts)
{
    struct tdi_text origin = changed_origin(hosts, endpoint);
    struct tdi_text name;
    const char *copy;

    if (!origin.data)
        return endpoint;
    name = replace_origin(&draft->scratch, endpoint, origin, TDI_NO_TEXT);
    if (tdi_names_find(&hosts->ambiguous_paths, name) != TDI_NO_INDEX)
        name = replace_origin(&draft->scratch, endpoint, origin, origin);
    copy = tdi_draft_share(draft, name);
    return copy ? copy : endpoint;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* What k6's samples call "GET cart" is "cart" in its summary. */
static const char *name_in_summary(const char *endpoint, const testodelta_run *summary)
{
    size_t method = tdi_text_span(tdi_text_of(endpoint), is_capital);

    if (endpoint[method] != ' ' || tdi_run_find_section(summary, endpoint) ||
        !tdi_run_find_section(summary, endpoint + method + 1))
        return endpoint;
    return endpoint + method + 1;
}

const char *tdi_load_group_of(struct tdi_draft *draft, const char *endpoint)
{
    const struct tdi_endpoint_groups *groups = draft->run->load.groups;

    if (!groups)
        return endpoint;
    if (groups->summary)
        endpoint = name_in_summary(endpoint, groups->summary);
    for (size_t i = 0; i < groups->list.count; i++)
        if (tdi_text_matches(tdi_text_of(endpoint), groups->list.items[i].pattern))
            return groups->list.items[i].name;
    return groups->hosts ? name_across_hosts(draft, endpoint, groups->hosts) : endpoint;
}

static bool names_without_methods(const testodelta_run *summary, const testodelta_run *run)
{
    if (summary->content != TDI_CONTENT_SUMMARY || run->content != TDI_CONTENT_RECORDS)
        return false;
    for (size_t i = 0; i < run->sections.count; i++)
        if (name_in_summary(run->sections.items[i].name, summary) != run->sections.items[i].name)
            return true;
    return false;
}

/* Those of a run's origins that are among `others`, or all if that is NULL. */
static struct tdi_names origins_of(const testodelta_run *run, const struct tdi_names *others,
                                   struct tdi_arena *arena)
{
    struct tdi_names origins = {0};

    for (size_t i = 0; i < run->sections.count; i++) {
        struct tdi_text origin = tdi_origin_in(tdi_text_of(run->sections.items[i].name));

        if (origin.data && (!others || tdi_names_find(others, origin) != TDI_NO_INDEX))
            tdi_names_add(&origins, arena, origin);
    }
    return origins;
}

/* As with a preview host for each branch, or a port that the system chose. */
static bool has_changed_hosts(const testodelta_run *const runs[2], struct tdi_names *shared,
                              struct tdi_arena *arena)
{
    struct tdi_names before = origins_of(runs[0], NULL, arena);
    struct tdi_names after = origins_of(runs[1], NULL, arena);
    bool has_changed;

    *shared = origins_of(runs[1], &before, arena);
    has_changed = before.list.count > shared->list.count && runs[1]->sections.count &&
                  (after.list.count > shared->list.count || after.list.count == 0);
    tdi_names_free(&before);
    tdi_names_free(&after);
    return has_changed;
}

/* One name for the same path of two services would let the busier hide the other. */
static void find_ambiguous_paths(struct tdi_changed_hosts *hosts, const testodelta_run *run,
                                 struct tdi_arena *arena)
{
    struct tdi_names with_hosts = {0};
    struct tdi_names paths = {0};
    struct tdi_buffer name = {0};

    for (size_t i = 0; i < run->sections.count; i++) {
        const char *endpoint = run->sections.items[i].name;
        struct tdi_text origin = changed_origin(hosts, endpoint);

        if (origin.data &&
            tdi_names_add_if_new(&with_hosts, arena,
                                 replace_origin(&name, endpoint, origin, origin)) &&
            !tdi_names_add_if_new(&paths, arena,
                                  replace_origin(&name, endpoint, origin, TDI_NO_TEXT)))
            tdi_names_add(&hosts->ambiguous_paths, arena, tdi_buffer_text(&name));
    }
    arena->failed |= name.failed;
    tdi_names_free(&with_hosts);
    tdi_names_free(&paths);
    tdi_buffer_free(&name);
}

static const testodelta_run *regrouped(const testodelta_run *run, const testodelta_run *partner,
                                       struct tdi_endpoint_groups groups,
                                       struct tdi_failure *failure)
{
    struct tdi_draft *draft;

    groups.summary = names_without_methods(partner, run) ? partner : NULL;
    if (groups.list.count == 0 && !groups.hosts && !groups.summary)
        return tdi_retain(run);
    draft = tdi_draft_new(TESTODELTA_RUN_LOAD);
    if (!draft) {
        tdi_fail_memory(failure);
        return NULL;
    }
    draft->run->identity = run->identity;
    draft->run->load.groups = &groups;
    if (!tdi_draft_add_run(draft, run, run->cases, failure)) {
        tdi_draft_free(draft);
        return NULL;
    }
    return tdi_draft_finish(draft, TDI_ROLE_EARLIER, tdi_options_or_defaults(NULL), failure);
}

void tdi_load_regroup(const testodelta_run *runs[2], struct tdi_endpoint_groups groups,
                      struct tdi_failure *failure)
{
    const testodelta_run *const given[] = {runs[0], runs[1]};
    struct tdi_arena arena = {0};
    struct tdi_changed_hosts hosts = {0};

    groups.hosts = has_changed_hosts(given, &hosts.shared_origins, &arena) ? &hosts : NULL;
    for (size_t i = 0; groups.hosts && i < 2; i++)
        find_ambiguous_paths(&hosts, given[i], &arena);
    if (arena.failed)
        tdi_fail_memory(failure);
    for (size_t i = 0; i < 2; i++)
        runs[i] = arena.failed ? NULL : regrouped(given[i], given[1 - i], groups, failure);
    tdi_names_free(&hosts.shared_origins);
    tdi_names_free(&hosts.ambiguous_paths);
    tdi_arena_free(&arena);
}
