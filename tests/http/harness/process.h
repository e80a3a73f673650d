// Child processes, with their output in files. They die with the test program.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "scratch.h"

// How long a test waits for what should come at once. Only a hang reaches it.
#define MAX_WAIT_SECONDS 60.0

typedef struct {
    const char *program;   // looked up in PATH; NULL is the nqueens under test, NQUEENS_PROGRAM
    word_list arguments;   // may be NULL
    word_list environment; // "NAME=value", or "NAME" to remove it; may be NULL
    const char *terminal;  // a terminal to take the place of standard error's file; may be NULL
} launch;

typedef struct process {
    pid_t pid;
    bool ended;
    int status;            // once ended: the exit status, or 128 plus the signal
    const char *directory; // its XDG_STATE_HOME, unless the launch gave another
    struct process *next;
} process;

// The child inherits neither PORT nor any NQUEENS_ variable.
process *process_start(launch how);
void process_signal(process *child, int signal);
// Whether it has ended, or ends within `seconds`.
bool process_ends(process *child, double seconds);
// Waits for the end and returns the status. A sanitizer's report fails the test.
int process_wait(process *child);
// Starts it and waits for its end.
process *process_run(launch how);
#define run_nqueens(...) process_run((launch){.arguments = WORDS(__VA_ARGS__)})

// What it has written so far.
const char *process_output(const process *child);
const char *process_errors(const process *child);
// Waits until standard error holds a whole line with `marker`, and returns the text from there on.
const char *process_await_errors(process *child, const char *marker);

// Of a running process.
double process_cpu_seconds(const process *child);
long process_status_number(const process *child, const char *name); // "VmHWM" (in KiB), "Threads"

void kill_all_processes(void);
