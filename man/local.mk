# The pages of the C interface. Each function that one names in its NAME section gets an alias.
FUNCTION_PAGES = \
	man/libtestodelta.3 \
	man/testodelta_builder.3 \
	man/testodelta_case.3 \
	man/testodelta_case_diff.3 \
	man/testodelta_delta.3 \
	man/testodelta_error.3 \
	man/testodelta_history.3 \
	man/testodelta_options.3 \
	man/testodelta_output.3 \
	man/testodelta_policy.3 \
	man/testodelta_report.3 \
	man/testodelta_run.3 \
	man/testodelta_topic.3

dist_man_MANS += $(FUNCTION_PAGES) \
	man/testodelta.1 \
	man/testodelta-formats.5 \
	man/testodelta-json.5 \
	man/testodelta-load-formats.5 \
	man/testodelta-policy.5 \
	man/testodelta-saved.5 \
	man/testodelta-test-formats.5 \
	man/testodelta-ci.7 \
	man/testodelta-history.7 \
	man/testodelta-load-rules.7 \
	man/testodelta-performance.7 \
	man/testodelta-rules.7 \
	man/testodelta-tutorial.7

EXTRA_DIST += man/aliases.awk
list_aliases = (cd $(srcdir) && $(AWK) -f man/aliases.awk $(FUNCTION_PAGES))

install-data-hook:
	$(list_aliases) | while read -r alias page; do \
	  rm -f "$(DESTDIR)$(man3dir)/$$alias.3" && \
	  $(LN_S) "$$page" "$(DESTDIR)$(man3dir)/$$alias.3" || exit; \
	done

uninstall-local:
	$(list_aliases) | while read -r alias page; do \
	  rm -f "$(DESTDIR)$(man3dir)/$$alias.3" || exit; \
	done

include tests/man/local.mk
