# How tests are declared. Without a label, a test is part of the quick run, and `scripts/test all`
# also runs it under AddressSanitizer with UndefinedBehaviorSanitizer. Labels change that:
#
#   slow           not in the quick run: it takes more than a few seconds
#   tools          not in the quick run: it needs more than the groups `build` and `test` of
#                  scripts/packages.txt
#   release        not under sanitizers: too slow there, or with nothing to show
#   http, threads  under ThreadSanitizer too
#   machine        needs a CPU feature or a privilege, so `scripts/test all` lets it be skipped
#
# A test that cannot run here exits with 77, which CTest shows as a skip.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Under a sanitizer, tests choose smaller sizes. The optimised build runs the full ones.
string(COMPARE NOTEQUAL "${NQUEENS_SANITIZE}" "" sanitized)
add_compile_definitions(SANITIZED=${sanitized})

# What each stage of scripts/test runs, so that it compiles no more than that.
add_custom_target(quick_tests)
add_custom_target(sanitized_tests)
add_custom_target(threaded_tests)
add_custom_target(fuzzers)

# nqueens_test(NAME SOURCES file... [LIBRARIES target...] [LABELS label...])
# A cmocka program.
function(nqueens_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(test_${name} PRIVATE -Wall -O1)
  target_link_libraries(test_${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CMOCKA Threads::Threads)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" SKIP_RETURN_CODE 77 TIMEOUT 300)
  if("slow" IN_LIST TEST_LABELS OR "tools" IN_LIST TEST_LABELS)
    # CTest starts costly tests first, so that no CPU idles while the last one runs.
    set_tests_properties(${name} PROPERTIES COST 10)
  else()
    add_dependencies(quick_tests test_${name})
  endif()
  if(NOT "release" IN_LIST TEST_LABELS)
    add_dependencies(sanitized_tests test_${name})
    if("http" IN_LIST TEST_LABELS OR "threads" IN_LIST TEST_LABELS)
      add_dependencies(threaded_tests test_${name})
    endif()
  endif()
endfunction()

# nqueens_fuzzer(NAME SOURCES file... LIBRARIES target... [CORPUS directory] [OPTIONS option...])
# With NQUEENS_FUZZ, the libFuzzer program fuzz_NAME and a short run of it, which only reads CORPUS.
function(nqueens_fuzzer name)
  cmake_parse_arguments(FUZZ "" "CORPUS" "SOURCES;LIBRARIES;OPTIONS" ${ARGN})
  if(NQUEENS_FUZZ)
    add_executable(fuzz_${name} ${FUZZ_SOURCES})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
    set(found ${CMAKE_CURRENT_BINARY_DIR}/found_${name})
    file(MAKE_DIRECTORY ${found})
    if(FUZZ_CORPUS)
      cmake_path(ABSOLUTE_PATH FUZZ_CORPUS)
    endif()
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -max_total_time=10 -timeout=10
                                       ${FUZZ_OPTIONS} ${found} ${FUZZ_CORPUS})
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz TIMEOUT 120)
  else()
    # Never built: it tells clang-tidy and editors how the sources compile.
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${FUZZ_SOURCES})
  endif()
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE ${FUZZ_LIBRARIES})
endfunction()

# nqueens_node_test(NAME SCRIPT [argument...])
# A Node.js program that may use the packages of package.json, and is a skip without them.
function(nqueens_node_test name script)
  cmake_path(ABSOLUTE_PATH script)
  add_test(NAME ${name} COMMAND sh -c
    [[test -d node_modules && command -v node >/dev/null || exit 77; exec node "$@"]]
    sh ${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS "release;tools" COST 100
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()
