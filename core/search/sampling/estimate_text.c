#include "nqueens.h"

#include <math.h>
#include <stdio.h>

enum { FEWEST_DIGITS = 3, MOST_DIGITS = 9 };

// Digits are printed as integers, because %f would take the decimal point from the locale.
char *nq_estimate_text(const nq_estimate *estimate, char text[NQ_ESTIMATE_TEXT_SIZE]) {
    int digits = FEWEST_DIGITS;
    while (digits < MOST_DIGITS && estimate->relative_error < pow(10, 1 - digits))
        digits++;
    int exponent = (int)floor(estimate->log10);
    if (!estimate->hits || (exponent >= 0 && exponent < digits)) {
        snprintf(text, NQ_ESTIMATE_TEXT_SIZE, "%ld",
                 estimate->hits ? lround(pow(10, estimate->log10)) : 0);
        return text;
    }
    int unit = (int)lround(pow(10, digits - 1));
    int significand = (int)lround(pow(10, estimate->log10 - exponent) * unit);
    if (significand == 10 * unit) {
        significand = unit;
        exponent++;
    }
    snprintf(text, NQ_ESTIMATE_TEXT_SIZE, "%d.%0*de%d", significand / unit, digits - 1,
             significand % unit, exponent);
    return text;
}
