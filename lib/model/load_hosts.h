/* Pairing the endpoints of two load runs whose hosts differ, as preview hosts and free ports do. */
#ifndef TDI_LOAD_HOSTS_H
#define TDI_LOAD_HOSTS_H

#include "base/names.h"
#include "model/run.h"

/* Start from zeros. When memory runs out, the arena fails. */
struct tdi_changed_hosts {
    struct tdi_arena arena;
    struct tdi_names shared_origins;   /* URLs lose any other origin */
    struct tdi_names ambiguous_paths;  /* except these, which several hosts of one run serve */
    struct tdi_names old_names;        /* of the baseline's endpoints with such a path */
    TDI_ARRAY(const char *) new_names; /* of their partners */
};

/* False if the hosts have not changed. Free `hosts` either way. */
bool tdi_find_changed_hosts(struct tdi_changed_hosts *hosts, const testodelta_run *baseline,
                            const testodelta_run *current);
void tdi_changed_hosts_free(struct tdi_changed_hosts *hosts);
/* The name that an endpoint of either run shares with its partner. It may lie in `scratch`. */
struct tdi_text tdi_name_across_hosts(const struct tdi_changed_hosts *hosts, const char *endpoint,
                                      struct tdi_buffer *scratch);

#endif
