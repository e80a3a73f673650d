// The routes that are questions. Each is defined in the file or folder named after its path.
#pragma once

#include "work/question.h"

extern const question solve_question;
extern const question solutions_question;
extern const question verify_question;
extern const question grade_question;
extern const question board_svg_question;
extern const question trace_question;
extern const question heatmap_question;
extern const question puzzle_question;
