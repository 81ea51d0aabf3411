#include "stats/chance.h"

#include <math.h>

/* With more variance than this, the normal curve is as good as the exact sum. */
#define LARGEST_EXACT_VARIANCE 2500
#define NEGLIGIBLE 1e-30

enum {
    MOST_TERMS = 1000 /* on each side of the mode: 20 standard deviations */
};

/* `drawn` out of `total` things, of which `marked` are marked. */
struct urn {
    double total;
    double marked;
    double drawn;
};

/* The chance of drawing one marked thing more than `count`, over that of `count`. */
static double odds_of_next(struct urn urn, double count)
{
    return (urn.marked - count) * (urn.drawn - count) /
           ((count + 1) * (urn.total - urn.marked - urn.drawn + count + 1));
}

/* Summing outwards from the mode needs no factorials. */
static double exact_tail(struct urn urn, double least)
{
    double mode = floor((urn.drawn + 1) * (urn.marked + 1) / (urn.total + 2));
    double tail = mode >= least;
    double sum = 1;

    for (int step = -1; step <= 1; step += 2) {
        double term = 1;

        for (int i = 1; i <= MOST_TERMS && term > NEGLIGIBLE; i++) {
            double count = mode + step * i;

            if (count < fmax(urn.drawn + urn.marked - urn.total, 0))
                break;
            term *= step > 0 ? odds_of_next(urn, count - 1) : 1 / odds_of_next(urn, count);
            sum += term;
            tail += count >= least ? term : 0;
        }
    }
    return tail / sum;
}

double tdi_chance_of_shares(struct tdi_share lower, struct tdi_share higher)
{
    struct urn urn = {round(lower.total) + round(higher.total),
                      round(lower.count) + round(higher.count), round(higher.total)};
    double share = urn.marked / urn.total;
    double variance = share * (1 - share) * urn.drawn * (urn.total - urn.drawn) / urn.total;
    double chance;

    if (!(variance > 0))
        return 1;
    if (variance > LARGEST_EXACT_VARIANCE)
        chance = erfc((round(higher.count) - 0.5 - share * urn.drawn) / sqrt(2 * variance)) / 2;
    else
        chance = exact_tail(urn, round(higher.count));
    return chance >= 0 ? fmin(chance, 1) : 1;
}

static double log_likelihood(struct tdi_share share)
{
    double rest = share.total - share.count;

    if (share.count <= 0 || rest <= 0)
        return 0;
    return share.count * log(share.count / share.total) + rest * log(rest / share.total);
}

double tdi_surprise_of_shares(struct tdi_share a, struct tdi_share b)
{
    struct tdi_share both = {a.count + b.count, a.total + b.total};

    return tdi_round_digits(log_likelihood(a) + log_likelihood(b) - log_likelihood(both), 6);
}

double tdi_round_digits(double value, int digits)
{
    double least = 1;
    double scale = 1;

    for (int i = 1; i < digits; i++)
        least *= 10;
    if (!(fabs(value) >= 1e-15))
        return isnan(value) ? value : 0;
    while (fabs(value) * scale < least)
        scale *= 10;
    return round(value * scale) / scale;
}

double tdi_round_chance(double chance)
{
    return chance < 1e-9 ? 0 : tdi_round_digits(chance, 3);
}
