/* Where the CI service shows the sources of this build. */
#ifndef SOURCE_URL_H
#define SOURCE_URL_H

#include <testodelta.h>

/* Sets TESTODELTA_OPTION_SOURCE_URL on GitHub Actions and GitLab CI, and does nothing elsewhere. */
void source_url_derive(testodelta_options *options);

#endif
