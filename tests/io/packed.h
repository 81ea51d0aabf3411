/* Making archives and compressed files in memory. packers.sh tries those of the usual programs. */
#ifndef PACKED_H
#define PACKED_H

#include "support/inputs.h"

/* A list of them ends with a NULL name. A name that ends in a slash is a folder. */
struct member {
    const char *name;
    struct bytes contents;
};

struct bytes bytes_of(const char *text);
/* `filter` is "gzip", "zstd", "xz" or "bzip2". */
struct bytes compressed(const char *filter, struct bytes contents);
/* `kind` is "zip", "stored" (a zip), "tar", or a filter, for a compressed tar. */
struct bytes packed(const char *kind, const struct member *members);
struct bytes joined(struct bytes first, struct bytes second);

extern const char *const filters[4];
extern const char *const kinds[7];

#endif
