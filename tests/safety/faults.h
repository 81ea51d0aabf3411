/* Making the library's own calls to the system fail, through the linker's --wrap. */
#ifndef FAULTS_H
#define FAULTS_H

#include <stdbool.h>

enum call {
    CALL_ALLOCATE,
    CALL_READ,
    CALL_WRITE, /* and fsync and rename */
    CALL_START_THREAD,
};

enum harm {
    HARM_ONCE,
    HARM_FROM_THEN_ON,
    HARM_INTERRUPT, /* EINTR once, and after that only a few bytes at a time */
    HARM_KILL,
};

/* Lets `spared` calls of that kind through, and then does the harm. */
void faults_begin(enum call call, enum harm harm, long spared);
/* Returns whether the harm was done. `leaked` receives how many blocks were not freed. */
bool faults_end(long *leaked);

#endif
