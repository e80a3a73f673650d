// Completes a question's parameters from the command's operand, a file or standard input.
#pragma once

#include "commands/commands.h"

typedef struct {
    buffer operand; // its words, or the file that it names
    buffer input;
} operand_text;

// Afterwards `call->given` points into `text`, or has a refusal. Free `text` in either case.
void operand_read(invocation *call, operand_text *text);
void operand_free(operand_text *text);
