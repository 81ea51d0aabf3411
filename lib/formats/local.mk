libtestodelta_la_SOURCES += \
	lib/formats/allure.c \
	lib/formats/allure_fixtures.c lib/formats/allure_fixtures.h \
	lib/formats/artillery.c \
	lib/formats/automake.c \
	lib/formats/check.c \
	lib/formats/ctrf.c \
	lib/formats/cucumber.c lib/formats/cucumber.h \
	lib/formats/cucumber_messages.c \
	lib/formats/failures.c lib/formats/failures.h \
	lib/formats/figures.c lib/formats/figures.h \
	lib/formats/file_names.c lib/formats/file_names.h \
	lib/formats/format.c lib/formats/format.h \
	lib/formats/gatling.c \
	lib/formats/gatling_binary.c \
	lib/formats/gatling_log.c lib/formats/gatling_log.h \
	lib/formats/go_output.c lib/formats/go_output.h \
	lib/formats/gotest.c \
	lib/formats/gtest.c \
	lib/formats/hey.c \
	lib/formats/intervals.c \
	lib/formats/jest.c \
	lib/formats/jmeter_jtl.c \
	lib/formats/jmeter_statistics.c \
	lib/formats/json_cases.c lib/formats/json_cases.h \
	lib/formats/json_facts.c lib/formats/json_facts.h \
	lib/formats/junit.c \
	lib/formats/junit_case.c lib/formats/junit_case.h \
	lib/formats/junit_retries.c lib/formats/junit_retries.h \
	lib/formats/k6.c lib/formats/k6.h \
	lib/formats/k6_samples.c \
	lib/formats/k6_summary.c \
	lib/formats/load_reports.c \
	lib/formats/locust_csv.c \
	lib/formats/locust_errors.c \
	lib/formats/locust_json.c \
	lib/formats/meson.c \
	lib/formats/mocha.c \
	lib/formats/nunit.c \
	lib/formats/open_case.c lib/formats/open_case.h \
	lib/formats/playwright.c \
	lib/formats/robot.c \
	lib/formats/rspec.c \
	lib/formats/saved.c lib/formats/saved.h \
	lib/formats/saved_cases.c \
	lib/formats/saved_load.c \
	lib/formats/saved_parts.h \
	lib/formats/saved_write.c \
	lib/formats/summary.c \
	lib/formats/table.c lib/formats/table.h \
	lib/formats/tap.c \
	lib/formats/tap_line.c lib/formats/tap_line.h \
	lib/formats/testng.c \
	lib/formats/text_reports.c \
	lib/formats/trx.c \
	lib/formats/unread.c lib/formats/unread.h \
	lib/formats/xunit.c
