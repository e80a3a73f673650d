# The usual defences of a program that faces the network, each where the toolchain has it.
include(CheckCCompilerFlag)
include(CheckLinkerFlag)
include(CheckPIESupported)

check_pie_supported() # without this, CMake compiles as PIE but does not link so

function(nqueens_harden)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_FLAGS -Werror) # clang only warns of a flag that does nothing on its target
  foreach(flag -fstack-protector-strong -fstack-clash-protection -fcf-protection
               -mbranch-protection=standard)
    string(MAKE_C_IDENTIFIER "HAVE${flag}" supported)
    check_c_compiler_flag(${flag} ${supported})
    if(${supported})
      add_compile_options(${flag})
    endif()
  endforeach()

  set(link_flags "LINKER:-z,relro,-z,now,-z,noexecstack")
  check_linker_flag(C ${link_flags} HAVE_LINKER_HARDENING)
  if(HAVE_LINKER_HARDENING)
    add_link_options(${link_flags})
  endif()
endfunction()
nqueens_harden()

# It needs optimisation, and a packager's own choice stands.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Debug" AND NOT CMAKE_C_FLAGS MATCHES "_FORTIFY_SOURCE")
  add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
endif()
