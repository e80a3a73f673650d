nqueens_http_test(commands)
nqueens_http_test(options)
