/* How often chance alone would make two sets of counts as different as they are. */
#ifndef TDI_CHANCE_H
#define TDI_CHANCE_H

/* `count` out of `total`. */
struct tdi_share {
    double count;
    double total;
};

/* Fisher's exact test, one-sided: the chance that `higher` has at least its count. */
double tdi_chance_of_shares(struct tdi_share lower, struct tdi_share higher);
/* The log-likelihood ratio of two different shares against one common share. */
double tdi_surprise_of_shares(struct tdi_share a, struct tdi_share b);

/* To so many significant digits, which hides the last bits in which machines differ. */
double tdi_round_digits(double value, int digits);
/* To three digits, and to 0 below one in a billion. */
double tdi_round_chance(double chance);

#endif
