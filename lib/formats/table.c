#include "formats/table.h"

/* The more telling a format's signs are, the earlier it stands: Check's log has JUnit's root. */
static const struct tdi_format *const formats[] = {
    &tdi_format_saved,
    &tdi_format_allure,
    &tdi_format_automake,
    &tdi_format_check,
    &tdi_format_junit,
    &tdi_format_trx,
    &tdi_format_nunit,
    &tdi_format_xunit,
    &tdi_format_testng,
    &tdi_format_ctrf,
    &tdi_format_gotest,
    &tdi_format_cucumber,
    &tdi_format_jest,
    &tdi_format_playwright,
    &tdi_format_mocha,
    &tdi_format_rspec,
    &tdi_format_gtest,
    &tdi_format_meson,
    &tdi_format_cucumber_messages,
    &tdi_format_robot,
    &tdi_format_k6_summary,
    &tdi_format_k6_json,
    &tdi_format_k6_csv,
    &tdi_format_jmeter_csv,
    &tdi_format_jmeter_xml,
    &tdi_format_jmeter_statistics,
    &tdi_format_locust_csv,
    &tdi_format_locust_history,
    &tdi_format_locust_json,
    &tdi_format_locust_failures,
    &tdi_format_locust_exceptions,
    &tdi_format_gatling,
    &tdi_format_artillery,
    &tdi_format_vegeta,
    &tdi_format_autocannon,
    &tdi_format_oha,
    &tdi_format_gatling_log,
    &tdi_format_hey,
    &tdi_format_wrk,
    &tdi_format_ab,
    &tdi_format_load_summary,
    &tdi_format_test_summary,
    &tdi_format_tap,
};

const struct tdi_format *tdi_format_at(size_t index)
{
    return index < TDI_COUNT(formats) ? formats[index] : NULL;
}

const struct tdi_format *tdi_format_named(const char *name)
{
    for (size_t i = 0; i < TDI_COUNT(formats); i++)
        if (tdi_text_is_any_case(tdi_text_of(name), formats[i]->name))
            return formats[i];
    return NULL;
}

size_t testodelta_format_get_count(void)
{
    return TDI_COUNT(formats);
}

const char *testodelta_format_get_name(size_t index)
{
    return tdi_format_at(index) ? formats[index]->name : NULL;
}

const char *testodelta_format_get_description(size_t index)
{
    return tdi_format_at(index) ? formats[index]->description : NULL;
}
