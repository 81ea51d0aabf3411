/* Points in time. Nothing here reads the clock or the time zone. */
#ifndef TDI_TIMESTAMP_H
#define TDI_TIMESTAMP_H

#include <stdint.h>

#include "base/buffer.h"

/* Times of cases and samples are microseconds since 1970, and this where there is none. */
#define TDI_NO_TIME 0
#define TDI_SECONDS_PER_DAY 86400

struct tdi_instant {
    int64_t seconds;
    int32_t nanoseconds;
};

/*
 * Year-first dates as in ISO 8601, also with slashes or a space before the time, and RFC 1123. A
 * time with no zone is UTC. A zone name other than UTC or GMT is ambiguous, and refused.
 */
bool tdi_instant_parse(struct tdi_text text, struct tdi_instant *instant);
int tdi_instant_order(struct tdi_instant a, struct tdi_instant b);
/* Exactly YYYY-MM-DD, as days since 1970. */
bool tdi_day_parse(struct tdi_text text, int64_t *day);

/* Both give TDI_NO_TIME for what is not a time, and for 1970, which tools write for "never". */
int64_t tdi_time_parse(struct tdi_text text);
int64_t tdi_time_of_ms(double epoch_ms);
/* As 2026-03-01T02:00:00Z. */
void tdi_time_append(struct tdi_buffer *buffer, int64_t time);

#endif
