// Runs a command's work on a pool of its own, while the main thread waits and shows progress.
#pragma once

#include <semaphore.h>

#include "commands/commands.h"
#include "commands/output.h"
#include "pool/pool.h"

typedef struct {
    waiter waiter; // first, so that the pool's waiter is this
    sem_t notified;
    pool *pool;
    api_settings settings; // for question_read
    double bar_started_at; // when the progress was 0
    double next_bar_at;    // INFINITY if standard error is no terminal
    bool shows_bar;
} foreground;

// Reads the operand and --timeout, starts the pool, and returns the exit status that `body` gives.
int foreground_command(invocation *call, int (*body)(foreground *self, invocation *call));

// Makes later waits end with OUTCOME_HUNG_UP if standard output is a pipe that loses its reader.
void foreground_watch_output(foreground *self);

// True when `wanted` is done and was not refused. Otherwise the reason has been printed, and
// `*status` is the exit status.
bool foreground_run(foreground *self, work *wanted, int *status);

// Before any message of the caller's own.
void foreground_hide_bar(foreground *self);
// print_text, clear of the progress bar.
output_status foreground_print(foreground *self, span text);
