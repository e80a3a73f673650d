// One line on standard error, which must be a terminal.
#pragma once

// `fraction` is 0 while it is not known; the time that has passed is then shown instead.
void progress_bar_draw(double fraction, double elapsed_s);
void progress_bar_erase(void);
