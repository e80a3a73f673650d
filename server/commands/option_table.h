// Every command and option, once. Parsing, the environment and --help all follow from these rows.
#pragma once

#include "commands/command_line.h"

typedef struct {
    const char *name, *usage, *help;
} command_row;

// The field that an option fills is a const char *, an unsigned, a double and an unsigned.
typedef enum { OPTION_TEXT, OPTION_WHOLE, OPTION_SECONDS, OPTION_KEYWORD } option_type;

typedef struct {
    const char *name;
    unsigned commands; // a bit for each command that takes it
    option_type type;
    size_t offset;        // of its field in `options`
    const char *fallback; // NULL leaves the field zero
    const char *help;
    double least, most;
    const char *const *words; // end with NULL
} option_row;

extern const command_row command_rows[COMMAND_KINDS];
extern const option_row option_rows[];
extern const size_t option_row_count;
enum { MAX_OPTION_ROWS = 32 };
