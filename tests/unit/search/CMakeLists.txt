nqueens_test(trace SOURCES test_trace.c LIBRARIES nqueens_core LABELS unit)
