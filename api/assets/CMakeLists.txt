# Builds the page and the specification into the program.
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

add_executable(yaml_to_json yaml_to_json.c)
target_link_libraries(yaml_to_json PRIVATE PkgConfig::YAML PkgConfig::CJSON)
nqueens_strict_warnings(yaml_to_json)

set(specification ${PROJECT_SOURCE_DIR}/openapi.yaml)
add_custom_command(OUTPUT openapi.json
  COMMAND yaml_to_json ${specification} openapi.json
  DEPENDS yaml_to_json ${specification}
  VERBATIM)

cmake_path(SET page_folder NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../web)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS
  ${page_folder}/*.html ${page_folder}/*.css ${page_folder}/*.js)
set(embedded_files ${specification} ${CMAKE_CURRENT_BINARY_DIR}/openapi.json ${page_files})
add_custom_command(OUTPUT assets.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=assets.c "-DFILES=${embedded_files}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${embedded_files}
  VERBATIM)

add_library(nqueens_assets OBJECT ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
target_include_directories(nqueens_assets PRIVATE ..)
target_link_libraries(nqueens_assets PRIVATE nqueens_core)
