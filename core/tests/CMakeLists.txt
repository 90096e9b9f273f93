# The programs that the Vitest suites of this folder build and run. See README.md.

if(ANONATTEST_VALGRIND)
  # A compiler with a sysroot of its own does not look where the system keeps valgrind's headers.
  find_path(VALGRIND_HEADERS valgrind/memcheck.h REQUIRED)
  target_compile_options(anonattest_sources INTERFACE "-idirafter${VALGRIND_HEADERS}")
endif()

# Compiling a scheme's unit takes most of the time, so each program links only its own.
add_library(shared_units STATIC ../src/ca/ca.c ../src/ca/signed_file.c ../src/hash/sha2.c ../src/util/memory.c)
target_link_libraries(shared_units PUBLIC anonattest_sources)

if(CMAKE_CROSSCOMPILING AND NOT EMSCRIPTEN)
  include(bare/bare.cmake)
endif()

# A probe includes its scheme's unit, to reach the static functions.
function(add_probe name source)
  add_library(${name}_object OBJECT ${source})
  target_compile_definitions(${name}_object PUBLIC ${curve_switch})
  target_link_libraries(${name}_object PUBLIC shared_units)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_object)
  if(EMSCRIPTEN)
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_sources(${name} PRIVATE ../../wasm/src/runtime.c)
    target_link_options(${name} PRIVATE -sEXPORTED_FUNCTIONS=_probe_line,_probe_answer -sINITIAL_MEMORY=8MB
      -sSTACK_SIZE=256KB)
  elseif(CMAKE_CROSSCOMPILING)
    make_bare(${name})
  else()
    target_sources(${name} PRIVATE probe/main.c)
  endif()
endfunction()

# The harness, and the sources in `folder` and in its subfolder for the curve. They call only the
# library's public interface.
function(add_test_program name unit scheme fixtures folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/${curve}/*.c)
  add_executable(${name} harness/harness.c harness/${fixtures}.c ${sources})
  target_include_directories(${name} PRIVATE harness)
  target_compile_definitions(${name} PRIVATE VECTORS="${PROJECT_SOURCE_DIR}/../tests/vectors/${scheme}/")
  target_link_libraries(${name} PRIVATE ${unit})
endfunction()

# Valgrind watches a scheme's unit alone, where the compiler inlines as it does for the library.
function(add_watched_program name unit source)
  add_library(${unit} OBJECT ../src/${source}.c)
  target_compile_definitions(${unit} PUBLIC ${curve_switch})
  target_link_libraries(${unit} PUBLIC shared_units)
  add_test_program(${name} ${unit} ${ARGN})
endfunction()

# The name of each program begins with `prefix`.
function(add_programs curve prefix curve_switch)
  add_probe(${prefix}probe probe/probe.c)
  add_probe(${prefix}daa_probe probe/daa/probe.c)
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()

  # The C tests link a probe's object, which saves compiling the unit again.
  set(epid_unit ${prefix}probe_object)
  set(daa_unit ${prefix}daa_probe_object)
  if(ANONATTEST_VALGRIND)
    set(epid_unit ${prefix}epid_unit)
    add_watched_program(${prefix}constant_time_test ${epid_unit} ${curve} epid fixtures constant_time)
    add_watched_program(${prefix}daa_constant_time_test ${prefix}daa_unit daa_${curve}
      daa daa_fixtures constant_time/daa)
  endif()
  add_test_program(${prefix}api_test ${epid_unit} epid fixtures api)
  add_test_program(${prefix}daa_api_test ${daa_unit} daa daa_fixtures api/daa)
  add_test(NAME ${prefix}api COMMAND ${prefix}api_test)
  add_test(NAME ${prefix}daa_api COMMAND ${prefix}daa_api_test)
endfunction()

add_programs(fp256bn "" "")
add_programs(bls12_381 bls12_381_ ANONATTEST_BLS12_381)
