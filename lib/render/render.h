/* Taking any object, in any output that suits it, to a string, a callback or a file. */
#ifndef TDI_RENDER_H
#define TDI_RENDER_H

#include "render/document.h"
#include "syntax/json_writer.h"

struct tdi_request;

/* Appends to the sink's buffer, and makes that fail if memory runs out. */
typedef void tdi_writer(const struct tdi_request *request, struct tdi_sink *sink);

/* How one type of object is rendered. An output whose function is NULL is refused. */
struct tdi_subject_type {
    const char *noun;
    /* Text, Markdown and HTML are all written from this document. */
    void (*describe)(struct tdi_document *document, const void *subject);
    /* The members of the outermost JSON object. */
    void (*put_json)(struct tdi_json_writer *json, const void *subject);
    tdi_writer *write_junit;
    tdi_writer *write_github;
    tdi_writer *write_saved;
};

struct tdi_request {
    const struct tdi_subject_type *type;
    const void *subject;
    testodelta_output output;
    const testodelta_options *options;
};

bool tdi_can_render(const struct tdi_subject_type *type, testodelta_output output);

/* The bodies of the public functions. They check their arguments, and any may be NULL. */
testodelta_status tdi_render_to_string(struct tdi_request request, char **text,
                                       testodelta_error **error);
testodelta_status tdi_render_to_callback(struct tdi_request request, testodelta_write_fn write,
                                         void *data, testodelta_error **error);
testodelta_status tdi_render_to_file(struct tdi_request request, const char *path,
                                     testodelta_error **error);

#endif
