nqueens_test(cursor SOURCES test_cursor.c LIBRARIES nqueens_api)
nqueens_test(request SOURCES test_request.c LIBRARIES nqueens_api)
nqueens_test(text SOURCES test_text.c LIBRARIES nqueens_api)
