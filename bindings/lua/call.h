/*
 * Functions and methods run in protected mode, and what they hold is in a tdl_call that is released
 * however they end. So their bodies may raise an error at any point, and need no clean-up.
 */
#ifndef TDL_CALL_H
#define TDL_CALL_H

#include "object.h"

#pragma GCC visibility push(hidden)

/* The most that a function takes. A body finds nil in the place of an argument left out. */
#define TDL_MOST_ARGUMENTS 5
#define TDL_MOST_OBJECTS 2

struct tdl_call {
    lua_State *L;
    const struct tdl_method *method;
    const struct tdl_class *class; /* NULL for a function of the module */
    struct tdl_object *self;
    int argument_count;
    bool has_failed; /* what is being raised is the table of results of a failure */

    /* Stack indices, or 0. */
    int progress;
    int reader;
    int writer;
    int callback_error;

    /* Released when the call ends. */
    struct tdl_object *pinned[TDL_MOST_OBJECTS];
    size_t pinned_count;
    testodelta_error *error;
    testodelta_options *options;
    testodelta_history *history;
    testodelta_run *run;
    char *text;
    void *product;
    const struct tdl_class *product_class;
};

/* It has a body, which returns its number of results, or else changes self and returns self. */
struct tdl_method {
    const char *name;
    int (*body)(struct tdl_call *call);
    testodelta_status (*change)(struct tdl_call *call);
};

/* Puts the methods into the table on top of the stack. */
void tdl_set_methods(lua_State *L, const struct tdl_method *methods, const struct tdl_class *class);

/* Unless all is well, ends the call with nil, message, code, path, line. */
void tdl_check(struct tdl_call *call, testodelta_status status);
/* Ends the call in the same way if a change to the object has raised an error. */
void tdl_check_unspoiled(struct tdl_call *call, const struct tdl_object *object,
                         testodelta_status status);
/* Raises an error for a mistake in the calling program. The format is that of lua_pushfstring. */
_Noreturn void tdl_raise(struct tdl_call *call, const char *format, ...);

/* Each pushes the one result of a body, and returns 1. The collector is told of the cases held. */
int tdl_return_owner(struct tdl_call *call, const struct tdl_class *class, void *pointer,
                     size_t case_count);
int tdl_return_text(struct tdl_call *call, testodelta_status status);
int tdl_return_true(struct tdl_call *call, testodelta_status status);

#pragma GCC visibility pop

#endif
