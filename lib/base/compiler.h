/* Small macros that every room uses. */
#ifndef TDI_COMPILER_H
#define TDI_COMPILER_H

#define TDI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TDI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TDI_MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for comparison functions. */
#define TDI_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* For the few small functions that run for each token of a file. */
#define TDI_HOT inline __attribute__((always_inline))
#define TDI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#endif
