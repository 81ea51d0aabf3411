/* The builder's last call, which is in this room because it may have to resolve the source root. */
#include "io/source_root.h"
#include "model/builder.h"
#include "model/finish.h"

testodelta_status testodelta_builder_finish(testodelta_builder *builder,
                                            const testodelta_options *options, testodelta_run **run,
                                            testodelta_error **error)
{
    struct tdi_draft *draft;

    if (!run)
        return TDI_REFUSE_NULL(error);
    *run = NULL;
    options = tdi_options_or_defaults(options);
    draft = tdi_builder_take_draft(builder);
    if (draft) {
        tdi_draft_apply_source_root(draft, options);
        *run = tdi_draft_finish(draft, TDI_ROLE_CURRENT, options, &builder->first_failure);
    }
    return tdi_builder_conclude(builder, error);
}
