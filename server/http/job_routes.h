// /jobs: checks who is asking, then waits for the job store's own thread.
#pragma once

#include "http/exchange.h"

void handle_jobs(exchange *self);
void handle_job(exchange *self);
void handle_job_units(exchange *self);
