#include "search/sampling/weight_sums.h"

#include <math.h>

// Uneven weights are worth fewer equal ones: (sum of weights)^2 / (sum of squares) of them. With
// fewer than this, the heavy weights that decide the error have hardly been seen.
enum { FEWEST_EFFECTIVE_SAMPLES = 100 };

void nq_add_sample(nq_weight_sums *sums, const nq_sample *sample) {
    sums->samples++;
    sums->spent += (double)sample->spent;
    if (isinf(sample->log_weight))
        return;
    if (!sums->hits++)
        sums->log_heaviest = sample->log_weight;
    if (sample->log_weight > sums->log_heaviest) {
        double scale = exp(sums->log_heaviest - sample->log_weight);
        sums->sum *= scale;
        sums->sum_of_squares *= scale * scale;
        sums->log_heaviest = sample->log_weight;
    }
    double weight = exp(sample->log_weight - sums->log_heaviest);
    sums->sum += weight;
    sums->sum_of_squares += weight * weight;
}

nq_estimate nq_mean_weight(const nq_weight_sums *sums) {
    nq_estimate estimate = {.samples = sums->samples, .hits = sums->hits};
    if (!sums->hits)
        return estimate;
    double samples = (double)sums->samples;
    double effective_samples = sums->sum * sums->sum / sums->sum_of_squares;
    double relative_variance = fmax(samples / effective_samples - 1, 0);
    estimate.log10 = (sums->log_heaviest + log(sums->sum / samples)) / M_LN10;
    estimate.relative_error = samples > 1 ? sqrt(relative_variance / (samples - 1)) : 1;
    estimate.reliable = effective_samples >= FEWEST_EFFECTIVE_SAMPLES;
    return estimate;
}
