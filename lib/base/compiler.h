/* Small macros that every room uses. */
#ifndef TDI_COMPILER_H
#define TDI_COMPILER_H

#define TDI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TDI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TDI_MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for comparison functions. */
#define TDI_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* How many items ahead of a loop to prefetch, so that the memory has answered in time. */
#define TDI_PREFETCH_DISTANCE ((size_t)16)

/* For the few small functions that run for each token of a file. */
#define TDI_HOT inline __attribute__((always_inline))
#define TDI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#endif
