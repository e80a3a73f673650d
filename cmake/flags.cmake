add_compile_definitions(_GNU_SOURCE)
# The library is position-independent, but nothing replaces its functions: let them be inlined.
add_compile_options(-fno-semantic-interposition)

if(NQUEENS_FUZZ)
  set(NQUEENS_SANITIZE address,undefined)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(NQUEENS_SANITIZE)
  add_compile_options(-fsanitize=${NQUEENS_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1 -O1 -UNDEBUG)
  add_link_options(-fsanitize=${NQUEENS_SANITIZE})
else()
  include(${CMAKE_CURRENT_LIST_DIR}/hardening.cmake)
endif()

# The warnings that product code is held to. Tests get only the basic ones.
function(nqueens_strict_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wconversion -Wsign-conversion -Wformat=2 -Wundef -Wvla
    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wimplicit-fallthrough
    $<$<BOOL:${NQUEENS_WERROR}>:-Werror>)
endfunction()
