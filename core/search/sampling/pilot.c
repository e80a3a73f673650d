#include "search/sampling/pilot.h"

enum { MOST_PATHS = 24, MOST_NANOS = 10000000 };

bool nq_pilot_run(nq_pilot *pilot, const nq_path_start *start, nq_nanos *time_left) {
    if (!pilot->path.start && !nq_weighted_path_create(&pilot->path, start))
        pilot->status = NQ_NO_MEMORY;
    pilot->sample.columns = pilot->columns;
    while (pilot->status == NQ_OK && pilot->paths < MOST_PATHS && pilot->spent < MOST_NANOS) {
        if (!pilot->in_path)
            nq_weighted_path_begin(&pilot->path, pilot->paths, &pilot->sample);
        pilot->in_path = !nq_weighted_path_run(&pilot->path, time_left);
        if (pilot->in_path)
            return false;
        pilot->paths++;
        pilot->spent += pilot->sample.spent;
    }
    nq_pilot_destroy(pilot);
    return true;
}

void nq_pilot_destroy(nq_pilot *pilot) {
    nq_weighted_path_destroy(&pilot->path);
    pilot->path = (nq_weighted_path){0};
}
