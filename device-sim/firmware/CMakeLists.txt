# cmake -S device-sim/firmware -B build -DBOARD=NAME && cmake --build build
#
# boards/NAME/board.cmake describes a board by setting:
#   BOARD_CPU      a file of toolchains/
#   BOARD_SOURCES  its implementation of app/board.h, relative to its folder
#   BOARD_MEMORY   its memory map, if not the memory.ld in its folder: see runtime/sections.ld
#   BOARD_FORMATS  what to make of each ELF file: any of bin, hex and uf2. The last also needs
#                  BOARD_UF2_ADDRESS and BOARD_UF2_FAMILY
# It may also change the defaults of options. A board with build steps of its own has a
# CMakeLists.txt too, which adds to the target firmware_board.
cmake_minimum_required(VERSION 3.20)

set(BOARD "" CACHE STRING "A folder of boards/")
set(BOARD_FOLDER "${CMAKE_CURRENT_SOURCE_DIR}/boards/${BOARD}")
if(NOT EXISTS "${BOARD_FOLDER}/board.cmake")
  file(GLOB boards RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/boards" boards/*/board.cmake)
  list(TRANSFORM boards REPLACE "/.*" "")
  list(JOIN boards ", " boards)
  message(FATAL_ERROR "BOARD is '${BOARD}': pass -DBOARD= with one of ${boards}")
endif()
# CMake keeps a build folder's compiler for good.
if(CONFIGURED_BOARD AND NOT BOARD STREQUAL CONFIGURED_BOARD)
  message(FATAL_ERROR "This folder builds for ${CONFIGURED_BOARD}: use another one for ${BOARD}")
endif()
set(CONFIGURED_BOARD "${BOARD}" CACHE INTERNAL "")

include(app/curve.cmake)
if(FIRMWARE_CURVE STREQUAL bls12-381)
  set(ANONATTEST_SHA256_ONLY ON CACHE BOOL "This curve has no other hash")
endif()

set(BOARD_MEMORY memory.ld)
include("${BOARD_FOLDER}/board.cmake")
set(CMAKE_TOOLCHAIN_FILE "${CMAKE_CURRENT_SOURCE_DIR}/toolchains/${BOARD_CPU}.cmake")
project(anonattest_firmware LANGUAGES C ASM)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
get_filename_component(checkout ../.. ABSOLUTE)
add_compile_options(-Wall -Wextra -Wshadow -Wvla
  "-ffile-prefix-map=${checkout}=." "-ffile-prefix-map=${PROJECT_BINARY_DIR}=build")

add_subdirectory(../../core core EXCLUDE_FROM_ALL)
include(runtime/image.cmake)

list(TRANSFORM BOARD_SOURCES PREPEND "${BOARD_FOLDER}/")
add_library(firmware_board OBJECT ${BOARD_SOURCES}
  runtime/${CPU_FAMILY}.c runtime/memory.c runtime/start.c runtime/stop.c)
target_include_directories(firmware_board PUBLIC app runtime PRIVATE boards)
if(EXISTS "${BOARD_FOLDER}/CMakeLists.txt")
  add_subdirectory("${BOARD_FOLDER}" board)
endif()

add_subdirectory(app)
include(stack.cmake)
add_image(firmware LIBRARIES firmware_app STACK ${APPLICATION_STACK})

# DAA's secure signer alone, which is built only on request.
add_image(signer LIBRARIES signer_app STACK ${SIGNER_STACK})
set_target_properties(signer PROPERTIES EXCLUDE_FROM_ALL ON)

add_subdirectory(measure EXCLUDE_FROM_ALL)
if(EXISTS "${PROJECT_SOURCE_DIR}/../tests")
  add_subdirectory(../tests/boards/programs tests EXCLUDE_FROM_ALL)
  add_subdirectory(../tests/simulator/driver simulator_tests EXCLUDE_FROM_ALL)
endif()
