pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_library(nqueens_api STATIC buffer.c)
target_include_directories(nqueens_api PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nqueens_api PUBLIC nqueens_core PkgConfig::CJSON)
nqueens_strict_warnings(nqueens_api)
