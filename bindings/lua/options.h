/* From a table of options, or nil, to the library's options. A call asks for them once. */
#ifndef TDL_OPTIONS_H
#define TDL_OPTIONS_H

#include "call.h"

#pragma GCC visibility push(hidden)

const testodelta_options *tdl_options_at(struct tdl_call *call, int index);

#pragma GCC visibility pop

/* Defines the body of a class's render method. */
#define TDL_DEFINE_RENDER(class)                                                                   \
    static int render(struct tdl_call *call)                                                       \
    {                                                                                              \
        testodelta_output output = TDL_ENUM_AT(call, 2, output);                                   \
        const testodelta_options *options = tdl_options_at(call, 3);                               \
                                                                                                   \
        return tdl_return_text(call,                                                               \
                               testodelta_##class##_render(call->self->pointer, output, options,   \
                                                           &call->text, &call->error));            \
    }

#endif
