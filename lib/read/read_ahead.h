/* Unpacking a large file on one thread while another reads it. */
#ifndef TDI_READ_AHEAD_H
#define TDI_READ_AHEAD_H

#include "formats/format.h"

/* Calls the format's reader. False, with nothing done, if the file is not one to gain from it. */
bool tdi_read_while_unpacking(struct tdi_reading *reading);

#endif
