// --help and the man page, on standard output. Both are made from the tables of commands and flags,
// so neither can drift from what the program takes.
#pragma once

#include "commands/commands.h"

void print_overview(void);
void print_help(const command *of);
void print_manual(void); // in roff
