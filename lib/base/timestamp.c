#include "base/timestamp.h"

#include <math.h>
#include <time.h>

#define FIRST_USABLE_MS 31536000000.0    /* 1971 */
#define LAST_USABLE_MS 253402300800000.0 /* 10000 */

struct date {
    int year;
    int month;
    int day;
};

static bool take_one_of(struct tdi_text *rest, const char *choices)
{
    for (; rest->size && *choices; choices++) {
        if (rest->data[0] == *choices) {
            *rest = tdi_text_after(*rest, 1);
            return true;
        }
    }
    return false;
}

static bool take_word(struct tdi_text *rest, const char *word)
{
    if (!tdi_text_starts_any_case(*rest, word))
        return false;
    *rest = tdi_text_after(*rest, strlen(word));
    return true;
}

static bool take_number(struct tdi_text *rest, size_t fewest, size_t most, int *value)
{
    size_t count = 0;

    for (*value = 0; count < most && count < rest->size && tdi_is_digit(rest->data[count]); count++)
        *value = *value * 10 + (rest->data[count] - '0');
    *rest = tdi_text_after(*rest, count);
    return count >= fewest;
}

static bool take_numeric_date(struct tdi_text *rest, struct date *date)
{
    return take_number(rest, 4, 4, &date->year) && take_one_of(rest, "-/.") &&
           take_number(rest, 1, 2, &date->month) && take_one_of(rest, "-/.") &&
           take_number(rest, 1, 2, &date->day);
}

/* "Sat, 03 Dec 2022" */
static bool take_named_date(struct tdi_text *rest, struct date *date)
{
    static const char months[][4] = {"jan", "feb", "mar", "apr", "may", "jun",
                                     "jul", "aug", "sep", "oct", "nov", "dec"};

    *rest = tdi_text_after(*rest, sizeof "Sat" - 1);
    if (!take_word(rest, ", ") || !take_number(rest, 1, 2, &date->day) || !take_word(rest, " "))
        return false;
    for (date->month = 1; date->month <= 12; date->month++)
        if (take_word(rest, months[date->month - 1]))
            return take_word(rest, " ") && take_number(rest, 4, 4, &date->year);
    return false;
}

static int leap_days_before(int year)
{
    return (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

/* By hand, because timegm takes a lock and accepts 30 February. */
static bool days_since_1970(struct date date, int64_t *days)
{
    static const int before_month[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    int leap_day = leap_days_before(date.year + 1) - leap_days_before(date.year);

    if (date.year < 1 || date.month < 1 || date.month > 12 || date.day < 1 ||
        date.day > before_month[date.month] - before_month[date.month - 1] +
                       (date.month == 2 ? leap_day : 0))
        return false;
    *days = (int64_t)(date.year - 1970) * 365 + leap_days_before(date.year) -
            leap_days_before(1970) + before_month[date.month - 1] +
            (date.month > 2 ? leap_day : 0) + date.day - 1;
    return true;
}

static bool take_clock(struct tdi_text *rest, struct tdi_instant *instant)
{
    int hour;
    int minute;
    int second = 0;

    if (!take_number(rest, 1, 2, &hour) || !take_one_of(rest, ":") ||
        !take_number(rest, 2, 2, &minute) ||
        (take_one_of(rest, ":") && !take_number(rest, 2, 2, &second)))
        return false;
    instant->seconds += hour * 3600 + minute * 60 + second;
    if (take_one_of(rest, ".,")) {
        int32_t weight = 100000000;

        for (int digit; take_number(rest, 1, 1, &digit); weight /= 10)
            instant->nanoseconds += digit * weight;
    }
    return hour < 24 && minute < 60 && second <= 60;
}

static bool take_zone(struct tdi_text *rest, struct tdi_instant *instant)
{
    int hours;
    int minutes = 0;
    int sign;

    *rest = tdi_text_trim(*rest);
    if (take_one_of(rest, "Zz"))
        return true;
    if (!take_word(rest, "UTC"))
        take_word(rest, "GMT");
    if (rest->size == 0)
        return true;
    sign = rest->data[0] == '-' ? -1 : 1;
    if (!take_one_of(rest, "+-") || !take_number(rest, 2, 2, &hours))
        return false;
    if ((take_one_of(rest, ":") || rest->size) && !take_number(rest, 2, 2, &minutes))
        return false;
    instant->seconds -= (int64_t)sign * (hours * 3600 + minutes * 60);
    return hours < 24 && minutes < 60;
}

bool tdi_instant_parse(struct tdi_text text, struct tdi_instant *instant)
{
    struct tdi_text rest = tdi_text_trim(text);
    bool named = rest.size && tdi_is_letter(rest.data[0]);
    struct date date;
    int64_t days;

    if (!(named ? take_named_date(&rest, &date) : take_numeric_date(&rest, &date)) ||
        !days_since_1970(date, &days))
        return false;
    *instant = (struct tdi_instant){days * TDI_SECONDS_PER_DAY, 0};
    if (take_one_of(&rest, "Tt ") && !(take_clock(&rest, instant) && take_zone(&rest, instant)))
        return false;
    return rest.size == 0;
}

int tdi_instant_order(struct tdi_instant a, struct tdi_instant b)
{
    return a.seconds != b.seconds ? TDI_ORDER(a.seconds, b.seconds)
                                  : TDI_ORDER(a.nanoseconds, b.nanoseconds);
}

bool tdi_day_parse(struct tdi_text text, int64_t *day)
{
    struct date date;

    return text.size == sizeof "YYYY-MM-DD" - 1 && take_numeric_date(&text, &date) &&
           text.size == 0 && days_since_1970(date, day);
}

static bool is_usable(double epoch_ms)
{
    return epoch_ms >= FIRST_USABLE_MS && epoch_ms < LAST_USABLE_MS;
}

int64_t tdi_time_parse(struct tdi_text text)
{
    struct tdi_instant instant;

    if (!tdi_instant_parse(text, &instant) || !is_usable((double)instant.seconds * 1000))
        return TDI_NO_TIME;
    return instant.seconds * 1000000 + instant.nanoseconds / 1000;
}

int64_t tdi_time_of_ms(double epoch_ms)
{
    return is_usable(epoch_ms) ? (int64_t)(epoch_ms * 1000 + 0.5) : TDI_NO_TIME;
}

void tdi_time_append(struct tdi_buffer *buffer, int64_t time)
{
    time_t seconds = (time_t)(time / 1000000);
    struct tm utc;

    if (gmtime_r(&seconds, &utc))
        tdi_buffer_printf(buffer, "%04d-%02d-%02dT%02d:%02d:%02dZ", utc.tm_year + 1900,
                          utc.tm_mon + 1, utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec);
}
