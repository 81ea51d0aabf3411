/* Naming the endpoints of two load runs so that they pair. */
#include "model/draft.h"
#include "model/finish.h"
#include "model/load_hosts.h"
#include "model/merge.h"

static const char *name_across_hosts(struct tdi_draft *draft, const char *endpoint,
                                     const struct tdi_changed_hosts *hosts)
{
    const char *copy =
        tdi_draft_share(draft, tdi_name_across_hosts(hosts, endpoint, &draft->scratch));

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
    struct tdi_changed_hosts hosts = {0};

    groups.hosts = tdi_find_changed_hosts(&hosts, given[0], given[1]) ? &hosts : NULL;
    if (hosts.arena.failed)
        tdi_fail_memory(failure);
    for (size_t i = 0; i < 2; i++)
        runs[i] = hosts.arena.failed ? NULL : regrouped(given[i], given[1 - i], groups, failure);
    tdi_changed_hosts_free(&hosts);
}
