// The program's commands. Each returns the exit status.
#pragma once

#include "process/options.h"

int command_serve(const options *chosen);
int command_count(const options *chosen);
int command_worker(const options *chosen);
int command_healthcheck(const options *chosen);
