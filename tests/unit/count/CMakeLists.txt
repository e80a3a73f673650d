nqueens_test(symmetric SOURCES test_symmetric.c LIBRARIES nqueens_core LABELS unit)
