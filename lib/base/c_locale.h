/* Keeps the host's locale out of printf and strtod, for this thread and a moment. */
#ifndef TDI_C_LOCALE_H
#define TDI_C_LOCALE_H

#include <locale.h>

/* Returns the locale to go back to. The C library hands out "C" without allocating. */
static inline locale_t tdi_c_locale_enter(void)
{
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    return c_locale ? uselocale(c_locale) : (locale_t)0;
}

static inline void tdi_c_locale_leave(locale_t previous)
{
    if (previous)
        freelocale(uselocale(previous));
}

#endif
