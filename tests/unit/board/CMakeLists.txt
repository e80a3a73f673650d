nqueens_test(conflicts SOURCES test_conflicts.c LIBRARIES nqueens_core LABELS unit)
nqueens_test(writer SOURCES test_writer.c LIBRARIES nqueens_core LABELS unit)
