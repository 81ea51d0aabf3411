/* The formats, for the table. */
#ifndef TDI_FORMAT_TABLE_H
#define TDI_FORMAT_TABLE_H

#include "formats/format.h"

extern const struct tdi_format tdi_format_saved;
extern const struct tdi_format tdi_format_allure;
extern const struct tdi_format tdi_format_automake;
extern const struct tdi_format tdi_format_check;
extern const struct tdi_format tdi_format_junit;
extern const struct tdi_format tdi_format_trx;
extern const struct tdi_format tdi_format_nunit;
extern const struct tdi_format tdi_format_xunit;
extern const struct tdi_format tdi_format_testng;
extern const struct tdi_format tdi_format_ctrf;
extern const struct tdi_format tdi_format_gotest;
extern const struct tdi_format tdi_format_cucumber;
extern const struct tdi_format tdi_format_jest;
extern const struct tdi_format tdi_format_playwright;
extern const struct tdi_format tdi_format_mocha;
extern const struct tdi_format tdi_format_rspec;
extern const struct tdi_format tdi_format_gtest;
extern const struct tdi_format tdi_format_meson;
extern const struct tdi_format tdi_format_cucumber_messages;
extern const struct tdi_format tdi_format_robot;
extern const struct tdi_format tdi_format_k6_summary;
extern const struct tdi_format tdi_format_k6_json;
extern const struct tdi_format tdi_format_k6_csv;
extern const struct tdi_format tdi_format_jmeter_csv;
extern const struct tdi_format tdi_format_jmeter_xml;
extern const struct tdi_format tdi_format_jmeter_statistics;
extern const struct tdi_format tdi_format_locust_csv;
extern const struct tdi_format tdi_format_locust_history;
extern const struct tdi_format tdi_format_locust_json;
extern const struct tdi_format tdi_format_locust_failures;
extern const struct tdi_format tdi_format_locust_exceptions;
extern const struct tdi_format tdi_format_gatling;
extern const struct tdi_format tdi_format_artillery;
extern const struct tdi_format tdi_format_vegeta;
extern const struct tdi_format tdi_format_autocannon;
extern const struct tdi_format tdi_format_oha;
extern const struct tdi_format tdi_format_gatling_log;
extern const struct tdi_format tdi_format_hey;
extern const struct tdi_format tdi_format_wrk;
extern const struct tdi_format tdi_format_ab;
extern const struct tdi_format tdi_format_load_summary;
extern const struct tdi_format tdi_format_test_summary;
extern const struct tdi_format tdi_format_tap;

#endif
