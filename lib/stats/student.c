#include "stats/student.h"

#include <math.h>

/* The chance that Student's t is above tan(angle) * sqrt(freedom), by its finite series. */
static double tail_at_angle(double angle, size_t freedom)
{
    double cosine = cos(angle);
    double term = freedom % 2 ? cosine : 1;
    double sum = 0;

    for (size_t k = freedom % 2 + 2; k <= freedom; k += 2) {
        sum += term;
        term *= cosine * cosine * (double)(k - 1) / (double)k;
    }
    return (1 - (freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum)) / 2;
}

double tdi_t_tail(double t, size_t freedom)
{
    return tail_at_angle(atan(t / sqrt((double)freedom)), freedom);
}

double tdi_t_quantile(double risk, size_t freedom)
{
    enum {
        HALVINGS = 40
    };
    double low = 0;
    double high = M_PI_2;

    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;

        if (tail_at_angle(middle, freedom) > risk)
            low = middle;
        else
            high = middle;
    }
    return tan(high) * sqrt((double)freedom);
}
