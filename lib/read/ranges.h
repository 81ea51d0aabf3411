/* Sharing one large file of samples among threads. */
#ifndef TDI_RANGES_H
#define TDI_RANGES_H

#include "formats/format.h"

/*
 * Reads the file as ranges of lines, and replaces the reading's empty draft by their sum. False if
 * the file has to be read from start to end instead; then nothing has been consumed or changed.
 */
bool tdi_read_in_ranges(struct tdi_reading *reading);

#endif
