add_image(exerciser SOURCES exerciser.c)
add_image(crowded SOURCES exerciser.c STACK 16384)
target_link_options(exerciser PRIVATE LINKER:--wrap=runtime_stop)
target_link_options(crowded PRIVATE LINKER:--wrap=runtime_stop)

add_image(gauged SOURCES gauge.c pipes.c LIBRARIES firmware_app STACK ${APPLICATION_STACK})
target_include_directories(gauged PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_options(gauged PRIVATE LINKER:--wrap=board_wipe_stack,--wrap=board_receive,--wrap=board_send)
