nqueens_node_test(web_chromium chromium.test.js $<TARGET_FILE:nqueens>)
nqueens_node_test(web_firefox firefox.test.js $<TARGET_FILE:nqueens>)
nqueens_node_test(web_modules modules.test.js)
nqueens_node_test(web_files files.test.js $<TARGET_FILE:nqueens>)
