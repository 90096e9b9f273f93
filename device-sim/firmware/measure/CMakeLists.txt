# The programs behind `npm run firmware:report`, for the boards that are QEMU's machines. All link
# one build of the library.

add_library(measure_meter OBJECT meter.c script.c)
target_link_libraries(measure_meter PUBLIC anonattest)
target_include_directories(measure_meter PUBLIC . ../app ../runtime ../boards)

add_library(measure_calls OBJECT calls.c daa_calls.c)
target_link_libraries(measure_calls PUBLIC measure_meter)

add_image(measure LIBRARIES measure_calls measure_meter)

add_image(leaky SOURCES planted_leaks.c LIBRARIES measure_calls measure_meter)
target_link_options(leaky PRIVATE LINKER:--wrap=anonattest_wipe)

add_image(reductions SOURCES reductions.c portable_reductions.c
  LIBRARIES measure_meter anonattest_sources)

# The same calls on BLS12-381. EPID needs more than the 16 KiB of RAM that two of the boards have, so
# there it gets a memory map of roomy/, and scripts/report/board.mjs a machine to match.
function(add_roomy_image name)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/roomy/${BOARD_CPU}.ld")
    set(BOARD_FOLDER "${CMAKE_CURRENT_SOURCE_DIR}/roomy")
    set(BOARD_MEMORY ${BOARD_CPU}.ld)
  endif()
  add_image(${name} ${ARGN})
  if(CPU_FAMILY STREQUAL riscv)
    target_sources(${name} PRIVATE roomy/no_devices.c)
    target_link_options(${name} PRIVATE LINKER:--wrap=board_start)
  endif()
endfunction()

add_roomy_image(measure_bls12_381 SOURCES calls.c daa_calls.c LIBRARIES measure_meter)
target_compile_definitions(measure_bls12_381 PRIVATE ANONATTEST_BLS12_381)

foreach(curve fp256bn bls12_381)
  add_library(measure_groups_${curve} OBJECT groups.c)
  target_link_libraries(measure_groups_${curve} PRIVATE measure_meter anonattest_sources)
  target_compile_options(measure_groups_${curve} PRIVATE -Wno-unused-function) # a scheme's hashing
  add_image(groups_${curve} LIBRARIES measure_groups_${curve} measure_meter)
endforeach()
target_compile_definitions(measure_groups_bls12_381 PRIVATE ANONATTEST_BLS12_381)

# As in Scott's paper, the yardsticks are plain C that is compiled for speed: they get no switch of
# the library's, and so no kernel.
add_library(measure_yardsticks OBJECT
  yardsticks/secp256r1.c yardsticks/ed25519.c yardsticks/c1665.c)
target_include_directories(measure_yardsticks PRIVATE "${anonattest_SOURCE_DIR}/src")
target_link_libraries(measure_yardsticks PRIVATE anonattest)
target_compile_options(measure_yardsticks PRIVATE -O2)
add_image(yardsticks SOURCES yardsticks/main.c LIBRARIES measure_yardsticks measure_meter)

# A link of these functions and all that they call, with no board and no start-up code. Their names
# lack the PREFIX. They are the library's, or of the object library FROM.
function(add_size name)
  cmake_parse_arguments(PARSE_ARGV 1 SIZE WITH_P256 "PREFIX;FROM" ENTRY_POINTS)
  list(TRANSFORM SIZE_ENTRY_POINTS PREPEND ${SIZE_PREFIX})
  set(entry anonattest_wipe) # which every user of the library calls
  if(SIZE_FROM)
    list(GET SIZE_ENTRY_POINTS 0 entry)
  endif()
  list(TRANSFORM SIZE_ENTRY_POINTS PREPEND LINKER:--require-defined=)
  add_executable(size_${name} $<TARGET_OBJECTS:measure_memory>)
  if(SIZE_FROM)
    target_sources(size_${name} PRIVATE $<TARGET_OBJECTS:${SIZE_FROM}>)
  elseif(NOT SIZE_WITH_P256)
    target_sources(size_${name} PRIVATE $<TARGET_OBJECTS:measure_no_p256>)
  endif()
  target_link_libraries(size_${name} PRIVATE anonattest)
  target_link_options(size_${name} PRIVATE LINKER:--entry=${entry} ${SIZE_ENTRY_POINTS})
  set_target_properties(size_${name} PROPERTIES
    SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
  add_dependencies(measure_report size_${name})
endfunction()

add_library(measure_memory OBJECT ../runtime/memory.c)
add_library(measure_no_p256 OBJECT no_p256.c)
target_link_libraries(measure_no_p256 PRIVATE anonattest_sources)
add_custom_target(measure_report DEPENDS
  measure measure_bls12_381 reductions groups_fp256bn groups_bls12_381 yardsticks)

include(entry_points.cmake)
file(GLOB headers CONFIGURE_DEPENDS "${anonattest_SOURCE_DIR}/include/anonattest/epid/*.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(every_entry_point)
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "anonattest_epid_[a-z_]+\\(" names "${text}")
  list(TRANSFORM names REPLACE "anonattest_epid_(.*)." "\\1")
  list(APPEND every_entry_point ${names})
endforeach()

add_size(member_with_p256 WITH_P256 PREFIX anonattest_epid_ ENTRY_POINTS ${MEMBER_ENTRY_POINTS})
add_size(everything PREFIX anonattest_epid_ ENTRY_POINTS ${every_entry_point})

# `library` is how the names of the curve's functions begin.
function(add_sizes_on curve library)
  if(curve STREQUAL bls12_381)
    list(REMOVE_ITEM LIBRARY_ENTRY_POINTS issue_compressed_key)
  endif()
  add_size(${curve}_member PREFIX ${library}_epid_ ENTRY_POINTS ${MEMBER_ENTRY_POINTS})
  add_size(${curve}_library PREFIX ${library}_epid_
    ENTRY_POINTS ${MEMBER_ENTRY_POINTS} ${LIBRARY_ENTRY_POINTS})
  add_size(${curve}_daa_signer WITH_P256 PREFIX ${library}_daa_
    ENTRY_POINTS ${DAA_SIGNER_ENTRY_POINTS})
  add_size(${curve}_daa_member WITH_P256 PREFIX ${library}_daa_
    ENTRY_POINTS ${DAA_SIGNER_ENTRY_POINTS} ${DAA_MEMBER_ENTRY_POINTS})
  foreach(operation g1_mul g2_mul gt_power miller_loop final_exponentiation pairing)
    add_size(${curve}_${operation} FROM measure_groups_${curve} PREFIX measured_
      ENTRY_POINTS ${operation})
  endforeach()
endfunction()
add_sizes_on(fp256bn anonattest)
add_sizes_on(bls12_381 anonattest_bls12_381)

foreach(curve secp256r1 ed25519 c1665)
  add_size(${curve}_mul FROM measure_yardsticks PREFIX measured_ ENTRY_POINTS ${curve}_mul)
endforeach()

string(REGEX REPLACE "gcc$" size size_program "${CMAKE_C_COMPILER}")
get_filename_component(compiler "${CMAKE_C_COMPILER}" NAME)
file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/measure.json" CONTENT "{
  \"compiler\": \"${compiler} ${CMAKE_C_COMPILER_VERSION}\",
  \"sizeProgram\": \"${size_program}\",
  \"options\": \"$<TARGET_PROPERTY:anonattest,COMPILE_OPTIONS>\",
  \"definitions\": \"$<TARGET_PROPERTY:anonattest,COMPILE_DEFINITIONS>\",
  \"memberEntryPoints\": \"${MEMBER_ENTRY_POINTS}\",
  \"libraryEntryPoints\": \"${LIBRARY_ENTRY_POINTS}\",
  \"daaSignerEntryPoints\": \"${DAA_SIGNER_ENTRY_POINTS}\",
  \"daaMemberEntryPoints\": \"${DAA_MEMBER_ENTRY_POINTS}\"
}")
