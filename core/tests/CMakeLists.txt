# The programs that the Vitest suites of this folder build and run. See README.md.

if(ANONATTEST_VALGRIND)
  # A compiler with a sysroot of its own does not look where the system keeps valgrind's headers.
  find_path(VALGRIND_HEADERS valgrind/memcheck.h REQUIRED)
  target_compile_options(anonattest_sources INTERFACE "-idirafter${VALGRIND_HEADERS}")
endif()

# The probe includes the curve's unit, to reach its static functions.
add_executable(probe probe/probe.c ../src/ca/ca.c ../src/ca/signed_file.c ../src/hash/sha2.c ../src/util/memory.c)
target_link_libraries(probe PRIVATE anonattest_sources)
if(EMSCRIPTEN)
  set_target_properties(probe PROPERTIES SUFFIX .wasm)
  target_sources(probe PRIVATE ../../wasm/src/runtime.c)
  target_link_options(probe PRIVATE -sEXPORTED_FUNCTIONS=_probe_line,_probe_answer -sINITIAL_MEMORY=8MB)
  return()
endif()
if(CMAKE_CROSSCOMPILING)
  add_subdirectory(bare)
  return()
endif()
target_sources(probe PRIVATE probe/main.c)

# Each of these is the harness and a folder of tests, and sees only the library's public interface.
foreach(suite api constant_time)
  if(suite STREQUAL api OR ANONATTEST_VALGRIND)
    file(GLOB sources CONFIGURE_DEPENDS harness/*.c ${suite}/*.c)
    add_executable(${suite}_test ${sources})
    target_include_directories(${suite}_test PRIVATE harness)
    target_compile_definitions(${suite}_test PRIVATE VECTORS="${PROJECT_SOURCE_DIR}/../tests/vectors/epid/")
    target_link_libraries(${suite}_test PRIVATE anonattest anonattest_sources)
  endif()
endforeach()
add_test(NAME api COMMAND api_test)
