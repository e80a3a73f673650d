#include "jobs/eta.h"

#include <math.h>

static const double DECAY_S = 60, DECAY_UNITS = 300;

void eta_add_unit(eta_estimator *self, double steps, double cpu_s, double now) {
    double passed_s = self->steps > 0 ? now - self->last_at : cpu_s;
    double kept = exp(-fmin(passed_s / DECAY_S, 1 / DECAY_UNITS));
    *self = (eta_estimator){self->steps * kept + steps, self->seconds * kept + passed_s,
                            self->units * kept + 1, now};
}

double eta_seconds(const eta_estimator *self, double steps, double now) {
    if (self->steps <= 0)
        return -1;
    // The usual gap between results is work on the next one. Only a longer one is a slowdown.
    double gap_s = now - self->last_at, worked_s = fmin(gap_s, self->seconds / self->units);
    return fmax(0, steps * (self->seconds + gap_s - worked_s) / self->steps - worked_s);
}
