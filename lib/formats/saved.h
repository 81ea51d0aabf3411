/* The saved-run format, which testodelta-saved(5) describes. */
#ifndef TDI_SAVED_H
#define TDI_SAVED_H

#include "base/sink.h"
#include "model/run.h"

/* It sorts before every other name, so it stays first when a tool sorts the members. */
#define TDI_SAVED_MARK "@testodelta"
#define TDI_SAVED_VERSION 2

/* Indexed by enum tdi_note_kind, and ended by NULL. */
extern const char *const tdi_saved_note_kinds[];

void tdi_saved_write(const testodelta_run *run, struct tdi_sink *sink);

#endif
