# The libFuzzer programs of one curve, FIRMWARE_CURVE. ../native.mjs builds and runs them.
cmake_minimum_required(VERSION 3.20)
project(anonattest_fuzzers LANGUAGES C)
get_filename_component(root ../../.. ABSOLUTE)
set(core ${root}/core)
set(firmware ${root}/device-sim/firmware)

add_compile_options(-g1 -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror)
add_link_options(-fsanitize=address,undefined,fuzzer)

# The firmware's core runs at full speed: the other programs sanitize the core.
add_subdirectory(${core} core EXCLUDE_FROM_ALL)
target_compile_options(anonattest PRIVATE -O2)

add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
if(FIRMWARE_CURVE STREQUAL bls12-381)
  add_compile_definitions(ANONATTEST_BLS12_381)
endif()
string(REPLACE - _ curve ${FIRMWARE_CURVE})
include_directories(. ${core}/include ${core}/src ${core}/tests/harness)

# The depth of the stack varies from run to run, which would keep a seed from repeating one.
set(GUIDING -fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth)

# A part of the core in a checked build. Tracing each comparison of its arithmetic would take most
# of the time.
function(add_checked name switches)
  add_library(${name} OBJECT ${ARGN})
  target_compile_definitions(${name} PRIVATE ANONATTEST_CHECKED ${switches})
  target_compile_options(${name} PRIVATE ${GUIDING} -fno-sanitize-coverage=trace-cmp)
endfunction()
set(SHIPPED ANONATTEST_FIELD_SIMD128 ANONATTEST_MULTIPLES_TABLES)
add_checked(shared_units "" ${core}/src/ca/ca.c ${core}/src/ca/signed_file.c
  ${core}/src/hash/sha2.c ${core}/src/util/memory.c)
add_checked(epid_unit "${SHIPPED}" ${core}/src/${curve}.c)
add_checked(daa_unit "${SHIPPED}" ${core}/src/daa_${curve}.c)
add_checked(simd128_machine ANONATTEST_FIELD_SIMD128 fields/machine.c)
add_checked(word32_machine "" fields/machine.c)

add_library(driver OBJECT driver.c ${core}/tests/harness/harness.c)
target_compile_definitions(driver PRIVATE VECTORS="${root}/tests/vectors/epid/")
add_library(formats OBJECT formats/mutator.c formats/samples.c)
add_library(epid_fixtures OBJECT ${core}/tests/harness/fixtures.c)

add_executable(epid formats/epid.c)
target_link_libraries(epid driver formats epid_fixtures epid_unit shared_units)
add_executable(daa formats/daa.c ${core}/tests/harness/daa_fixtures.c)
target_link_libraries(daa driver formats daa_unit shared_units)
add_executable(fields fields/fields.c)
target_link_libraries(fields driver simd128_machine word32_machine shared_units)

add_subdirectory(${firmware}/app app EXCLUDE_FROM_ALL)
target_compile_options(firmware_app PRIVATE ${GUIDING})
target_compile_definitions(firmware_app PRIVATE main=firmware_main)
add_executable(uart uart/bench.c uart/conversation.c uart/mutator.c uart/script.c uart/uart.c
  ${firmware}/boards/native/settings.c)
target_include_directories(uart PRIVATE ${firmware}/boards/native)
target_compile_definitions(uart PRIVATE $<TARGET_PROPERTY:firmware_app,COMPILE_DEFINITIONS>)
target_link_libraries(uart driver epid_fixtures firmware_app anonattest)
target_link_options(uart PRIVATE -T${PROJECT_SOURCE_DIR}/uart/ram.ld)
