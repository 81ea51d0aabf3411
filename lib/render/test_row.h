/* What a row says of one test. */
#ifndef TDI_TEST_ROW_H
#define TDI_TEST_ROW_H

#include "compare/case_diff.h"
#include "history/tracks.h"
#include "render/compose.h"

/* The cells of a row in a block of tdi_test_style. */
enum tdi_test_column {
    TDI_TEST_NAME,
    TDI_TEST_PLACE,
    TDI_TEST_TIME,
    TDI_TEST_CHANGE,
    TDI_TEST_NOTE,
    TDI_TEST_STRIP
};

/* A list of tests. It may start folded unless its tone is bad or doubtful. */
struct tdi_block_style tdi_test_style(const char *title, enum tdi_tone tone);

/* A derived key is the group and the name; an Allure key is a hash. */
static inline bool tdi_key_shows_name(const testodelta_case *test)
{
    size_t key_size = strlen(test->key);
    size_t name_size = strlen(test->name);

    return name_size <= key_size &&
           memcmp(test->key + key_size - name_size, test->name, name_size) == 0;
}

/* The stage, the group and the suites that `shown`, the test's name or key, does not tell. */
const char *tdi_place_of(struct tdi_document *document, const testodelta_case *test,
                         const char *shown);
/* Gives the row the test's key, unless its name shows that. */
void tdi_add_key(struct tdi_document *document, struct tdi_row *row, const testodelta_case *test);
/* Gives it the key, the location, and a detail if that says more than the message's `excerpt`. */
void tdi_add_evidence(struct tdi_document *document, struct tdi_row *row,
                      const testodelta_case *test, const char *excerpt);
/* Quotes the message, and adds the evidence. */
void tdi_quote_failure(struct tdi_document *document, struct tdi_row *row,
                       const testodelta_case *test);
/* As "passed → failed". */
struct tdi_cell tdi_statuses_cell(struct tdi_document *document, const testodelta_change *change);

/* A letter for each recent run. It needs only the track's marks and length, and sets the legend. */
struct tdi_cell tdi_strip_cell(struct tdi_document *document, const testodelta_track *track);
/* As "3 flakes, 1 on retry". */
struct tdi_cell tdi_flakes_cell(struct tdi_document *document, const testodelta_track *track);
/* As "failing since 41 or earlier". `labels` are those of the track's runs. */
const char *tdi_failing_since(struct tdi_document *document, const testodelta_track *track,
                              const char *const *labels);

/* The test's source file if it lies in the repository, else NULL. */
const char *tdi_file_in_repository(const testodelta_case *test);

#endif
