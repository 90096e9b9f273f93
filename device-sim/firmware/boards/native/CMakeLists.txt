# The application as a program for this computer, on standard input and output. settings.h lists
# what it takes from the environment.
#
# cmake -S device-sim/firmware/boards/native -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(anonattest_native_board LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_subdirectory(../../../../core core EXCLUDE_FROM_ALL)

option(NATIVE_SANITIZERS "Sanitize all but the core, whose own tests do that" OFF)
if(NATIVE_SANITIZERS)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
add_subdirectory(../../app app)

add_executable(firmware board.c noise.c nor.c settings.c)
target_compile_options(firmware PRIVATE -Wall -Wextra -Wshadow -Wvla)
target_link_libraries(firmware PRIVATE firmware_app)
