# The application, with main(). Link it to an implementation of board.h, after adding the core.
set(FIRMWARE_REQUEST_BYTES 2688 CACHE STRING "Largest request that stays in RAM")

add_library(firmware_app STATIC
  commands/benchmark.c commands/commands.c commands/identify.c commands/join.c
  commands/provision.c commands/sig_rl.c commands/sign.c commands/verify.c
  fields.c flash.c frames.c generator.c main.c objects.c policy.c reply.c request.c staging.c
  store.c)
target_include_directories(firmware_app PUBLIC .)
target_compile_definitions(firmware_app PRIVATE FIRMWARE_REQUEST_BYTES=${FIRMWARE_REQUEST_BYTES})
target_link_libraries(firmware_app PRIVATE anonattest anonattest_sources)
