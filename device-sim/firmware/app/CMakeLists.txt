# The application, with main(). Link it to an implementation of board.h, after adding the core.
include(curve.cmake)
if(FIRMWARE_CURVE STREQUAL bls12-381)
  set(FIRMWARE_REQUEST_BYTES 3456 CACHE STRING "Largest request that stays in RAM")
  add_compile_definitions(ANONATTEST_BLS12_381)
else()
  set(FIRMWARE_REQUEST_BYTES 2688 CACHE STRING "Largest request that stays in RAM")
endif()
set(ALL_SCHEMES epid daa daa-signer)
set(FIRMWARE_SCHEMES "${ALL_SCHEMES}" CACHE STRING "What a device can be provisioned for")

# add_application(NAME scheme...)
function(add_application name)
  set(unknown ${ARGN})
  list(REMOVE_ITEM unknown ${ALL_SCHEMES})
  if(unknown OR NOT ARGN)
    message(FATAL_ERROR "FIRMWARE_SCHEMES is '${ARGN}': list some of '${ALL_SCHEMES}'")
  endif()
  add_library(${name} STATIC
    commands/commands.c commands/identify.c
    fields.c flash.c frames.c generator.c main.c objects.c output.c policy.c reply.c request.c
    staging.c store.c)
  if(epid IN_LIST ARGN)
    target_sources(${name} PRIVATE commands/benchmark.c commands/join.c commands/provision.c
      commands/sig_rl.c commands/sign.c commands/verify.c)
  endif()
  if(daa IN_LIST ARGN OR daa-signer IN_LIST ARGN)
    target_sources(${name} PRIVATE commands/daa_benchmark.c commands/daa_join.c
      commands/daa_provision.c commands/daa_sign.c daa_files.c)
  endif()
  foreach(scheme IN LISTS ALL_SCHEMES)
    string(TOUPPER "FIRMWARE_HAS_${scheme}" switch)
    string(REPLACE - _ switch ${switch})
    target_compile_definitions(${name} PRIVATE "${switch}=$<IN_LIST:${scheme},${ARGN}>")
  endforeach()
  target_include_directories(${name} PUBLIC .)
  target_compile_definitions(${name} PRIVATE FIRMWARE_REQUEST_BYTES=${FIRMWARE_REQUEST_BYTES})
  target_link_libraries(${name} PRIVATE anonattest anonattest_sources)
endfunction()

add_application(firmware_app ${FIRMWARE_SCHEMES})
add_application(signer_app daa-signer)
set_target_properties(signer_app PROPERTIES EXCLUDE_FROM_ALL ON)
