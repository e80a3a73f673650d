nqueens_test(conflicts SOURCES test_conflicts.c LIBRARIES nqueens_core LABELS unit)
