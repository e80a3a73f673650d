#include "pace.h"

#include <math.h>

static const double MEMORY_S = 60, MEMORY_UNITS = 300;

void pace_add(pace *self, double steps, double cpu_s, double now) {
    double passed_s = self->steps > 0 ? now - self->last_at : cpu_s;
    double kept = exp(-fmin(passed_s / MEMORY_S, 1 / MEMORY_UNITS));
    *self = (pace){self->steps * kept + steps, self->seconds * kept + passed_s, now};
}

double pace_seconds_for(const pace *self, double steps, double now) {
    if (self->steps <= 0)
        return -1;
    return fmax(steps, 0) * (self->seconds + now - self->last_at) / self->steps;
}
