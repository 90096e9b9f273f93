# The programs behind `npm run firmware:report`, for the boards that are QEMU's machines. All link
# one build of the library.

add_library(measure_meter OBJECT meter.c script.c)
target_link_libraries(measure_meter PUBLIC anonattest)
target_include_directories(measure_meter PUBLIC ../app ../runtime ../boards)

add_library(measure_calls OBJECT calls.c daa_calls.c)
target_link_libraries(measure_calls PUBLIC measure_meter)

add_image(measure LIBRARIES measure_calls measure_meter)

add_image(leaky SOURCES planted_leaks.c LIBRARIES measure_calls measure_meter)
target_link_options(leaky PRIVATE LINKER:--wrap=anonattest_wipe)

add_image(reductions SOURCES reductions.c portable_reductions.c
  LIBRARIES measure_meter anonattest_sources)

# A link of these functions and all that they call, with no board and no start-up code.
function(add_size name)
  cmake_parse_arguments(PARSE_ARGV 1 SIZE WITH_P256 SCHEME ENTRY_POINTS)
  if(NOT SIZE_SCHEME)
    set(SIZE_SCHEME epid)
  endif()
  list(TRANSFORM SIZE_ENTRY_POINTS PREPEND LINKER:--require-defined=anonattest_${SIZE_SCHEME}_)
  add_executable(size_${name} $<TARGET_OBJECTS:measure_memory>)
  if(NOT SIZE_WITH_P256)
    target_sources(size_${name} PRIVATE $<TARGET_OBJECTS:measure_no_p256>)
  endif()
  target_link_libraries(size_${name} PRIVATE anonattest)
  target_link_options(size_${name} PRIVATE LINKER:--entry=anonattest_wipe ${SIZE_ENTRY_POINTS})
  set_target_properties(size_${name} PROPERTIES
    SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
  add_dependencies(measure_report size_${name})
endfunction()

add_library(measure_memory OBJECT ../runtime/memory.c)
add_library(measure_no_p256 OBJECT no_p256.c)
target_link_libraries(measure_no_p256 PRIVATE anonattest_sources)
add_custom_target(measure_report DEPENDS measure reductions)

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

add_size(member ENTRY_POINTS ${MEMBER_ENTRY_POINTS})
add_size(member_with_p256 WITH_P256 ENTRY_POINTS ${MEMBER_ENTRY_POINTS})
add_size(library ENTRY_POINTS ${MEMBER_ENTRY_POINTS} ${LIBRARY_ENTRY_POINTS})
add_size(everything ENTRY_POINTS ${every_entry_point})
add_size(daa_signer WITH_P256 SCHEME daa ENTRY_POINTS ${DAA_SIGNER_ENTRY_POINTS})
add_size(daa_member WITH_P256 SCHEME daa
  ENTRY_POINTS ${DAA_SIGNER_ENTRY_POINTS} ${DAA_MEMBER_ENTRY_POINTS})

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
