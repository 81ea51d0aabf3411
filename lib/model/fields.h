/* The one table of a case's fields, which drives the builder, the columns and saved rows. */
#ifndef TDI_FIELDS_H
#define TDI_FIELDS_H

#include "model/draft.h"

#define TDI_FIELD_COUNT (TESTODELTA_FIELD_TAGS + 1)

enum tdi_field_use {
    TDI_FIELD_READABLE = 1 << 0,
    TDI_FIELD_WRITABLE = 1 << 1,
    TDI_FIELD_OF_CHANGES = 1 << 2, /* only a column of changes has it */
    TDI_FIELD_SAVED = 1 << 3,      /* a saved row has it by name, unless it has its usual value */
};

/* The structure that holds a text field of a finished case. */
enum tdi_field_home {
    TDI_IN_CASE,
    TDI_IN_PLACE,
    TDI_IN_RARE_FIELDS,
};

struct tdi_field {
    testodelta_value_type type; /* a list is held as text, and a flag as a number */
    unsigned uses;
    /* Text */
    enum tdi_field_home home;
    size_t offset;     /* of its string in that structure */
    size_t new_offset; /* of its text in a tdi_new_case, unless its home is the place */
    /* Numbers */
    double (*get)(const testodelta_case *test);
    bool (*set)(struct tdi_new_case *test,
                double value); /* false for a value that it cannot have */
    double usual;
};

/* Never NULL: what is no field has no type and no uses. */
const struct tdi_field *tdi_field(testodelta_field field);

static inline bool tdi_field_is_text(testodelta_field field)
{
    testodelta_value_type type = tdi_field(field)->type;

    return type == TESTODELTA_VALUE_TEXT || type == TESTODELTA_VALUE_LIST;
}

/* Where a writable text field goes, unless its home is the place. */
static inline struct tdi_text *tdi_new_case_text(struct tdi_new_case *test, testodelta_field field)
{
    return (void *)((char *)test + tdi_field(field)->new_offset);
}

#endif
