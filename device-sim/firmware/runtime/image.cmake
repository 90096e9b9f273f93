# add_image(NAME [SOURCES file...] [LIBRARIES target...] [STACK bytes])
#
# Links a main() to the board as NAME.elf at the top of the build folder, beside NAME.map and the
# board's other formats. The link fails if less RAM than STACK is left for the stack.
function(add_image name)
  cmake_parse_arguments(PARSE_ARGV 1 IMAGE "" STACK "SOURCES;LIBRARIES")
  if(NOT IMAGE_STACK)
    set(IMAGE_STACK 10000)
  endif()
  set(stem "${CMAKE_BINARY_DIR}/${name}")
  set(scripts "${BOARD_FOLDER}/${BOARD_MEMORY}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sections.ld")
  list(TRANSFORM scripts PREPEND -T OUTPUT_VARIABLE script_options)

  add_executable(${name} ${IMAGE_SOURCES})
  target_link_libraries(${name} PRIVATE firmware_board ${IMAGE_LIBRARIES})
  target_link_options(${name} PRIVATE
    LINKER:--defsym=stack_needed=${IMAGE_STACK} ${script_options} "SHELL:-Xlinker \"-Map=${stem}.map\"")
  set_target_properties(${name} PROPERTIES
    SUFFIX .elf
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}"
    LINK_DEPENDS "${scripts}")

  foreach(format IN LISTS BOARD_FORMATS)
    if(format STREQUAL bin)
      set(convert "${CMAKE_OBJCOPY}" -O binary "${stem}.elf" "${stem}.bin")
    elseif(format STREQUAL hex)
      set(convert "${CMAKE_OBJCOPY}" -O ihex "${stem}.elf" "${stem}.hex")
    elseif(format STREQUAL uf2)
      set(convert "${CMAKE_COMMAND}" "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DSTEM=${stem}"
        -DADDRESS=${BOARD_UF2_ADDRESS} -DFAMILY=${BOARD_UF2_FAMILY}
        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/uf2.cmake")
    else()
      message(FATAL_ERROR "BOARD_FORMATS has '${format}': choose from bin, hex and uf2")
    endif()
    add_custom_command(TARGET ${name} POST_BUILD COMMAND ${convert} VERBATIM)
  endforeach()
endfunction()
