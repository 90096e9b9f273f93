# The boot stage is assembled alone, so that its checksum is known when the image is linked.
add_library(pico_boot_stage OBJECT boot_stage.S)

set(sealed "${CMAKE_CURRENT_BINARY_DIR}/sealed_boot_stage.c")
add_custom_command(OUTPUT "${sealed}"
  COMMAND "${CMAKE_OBJCOPY}" -O binary $<TARGET_OBJECTS:pico_boot_stage> boot_stage.bin
  COMMAND "${CMAKE_COMMAND}" -DINPUT=boot_stage.bin "-DOUTPUT=${sealed}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/seal.cmake"
  DEPENDS pico_boot_stage $<TARGET_OBJECTS:pico_boot_stage> seal.cmake
  VERBATIM)
add_custom_target(pico_sealed_boot_stage DEPENDS "${sealed}")
add_dependencies(firmware_board pico_sealed_boot_stage)
target_sources(firmware_board PRIVATE "${sealed}")
