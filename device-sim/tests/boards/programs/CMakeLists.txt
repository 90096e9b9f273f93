add_image(exerciser SOURCES exerciser.c)
add_image(crowded SOURCES exerciser.c STACK 16384)
target_link_options(exerciser PRIVATE LINKER:--wrap=runtime_stop)
target_link_options(crowded PRIVATE LINKER:--wrap=runtime_stop)

function(add_gauged name application stack)
  add_image(${name} SOURCES gauge.c pipes.c LIBRARIES ${application} STACK ${stack})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_options(${name} PRIVATE LINKER:--wrap=board_wipe_stack,--wrap=board_receive,--wrap=board_send)
endfunction()

add_gauged(gauged firmware_app ${APPLICATION_STACK})
add_gauged(gauged_signer signer_app ${SIGNER_STACK})
