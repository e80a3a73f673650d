nqueens_node_test(web_browser chromium.test.js $<TARGET_FILE:nqueens>)
nqueens_node_test(web_modules modules.test.js)
set_tests_properties(web_browser web_modules PROPERTIES LABELS release)
