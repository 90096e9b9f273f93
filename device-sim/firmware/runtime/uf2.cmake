# cmake -DOBJCOPY=PROGRAM -DSTEM=PATH -DADDRESS=N -DFAMILY=N -P uf2.cmake
#
# Turns STEM.elf, whose first byte belongs at ADDRESS, into STEM.uf2. CMake cannot write binary
# files, so the blocks are written as S-records for objcopy to convert.
cmake_minimum_required(VERSION 3.20)

set(MAGIC_START 0x0A324655 0x9E5D5157)
set(MAGIC_END 0x0AB16F30)
set(FLAG_HAS_FAMILY 0x2000)
set(BLOCK_SIZE 512)
set(PAYLOAD_SIZE 256)
set(RECORD_DIGITS 288) # two for each byte, of which a record holds at most 250

# Sets `out` to the low `size` bytes of `value` in hexadecimal, the highest first.
function(big_endian out value size)
  math(EXPR digits "(1 << 8 * ${size}) | ((${value}) & ((1 << 8 * ${size}) - 1))"
    OUTPUT_FORMAT HEXADECIMAL)
  string(SUBSTRING ${digits} 3 -1 digits)
  set(${out} ${digits} PARENT_SCOPE)
endfunction()

function(little_endian_words out)
  set(words "")
  foreach(value IN LISTS ARGN)
    big_endian(word ${value} 4)
    string(REGEX REPLACE "(..)(..)(..)(..)" "\\4\\3\\2\\1" word ${word})
    string(APPEND words ${word})
  endforeach()
  set(${out} ${words} PARENT_SCOPE)
endfunction()

# An S3 record is a count, an address, the bytes, and the complement of the sum of all these.
function(write_bytes offset bytes)
  string(LENGTH ${bytes} digits)
  math(EXPR last_digit "${digits} - 1")
  foreach(start RANGE 0 ${last_digit} ${RECORD_DIGITS})
    string(SUBSTRING ${bytes} ${start} ${RECORD_DIGITS} part)
    string(LENGTH ${part} part_digits)
    big_endian(count "${part_digits} / 2 + 5" 1)
    big_endian(address "${offset} + ${start} / 2" 4)
    string(REGEX REPLACE "(..)" "+0x\\1" sum ${count}${address}${part})
    big_endian(checksum "~(0${sum})" 1)
    file(APPEND "${STEM}.srec" "S3${count}${address}${part}${checksum}\n")
  endforeach()
endfunction()

execute_process(COMMAND "${OBJCOPY}" -O binary "${STEM}.elf" "${STEM}.flat" COMMAND_ERROR_IS_FATAL ANY)
file(SIZE "${STEM}.flat" size)
math(EXPR block_count "(${size} + ${PAYLOAD_SIZE} - 1) / ${PAYLOAD_SIZE}")
math(EXPR last_block "${block_count} - 1")
little_endian_words(trailer ${MAGIC_END})

# objcopy fills what lies between the records with zeros.
file(WRITE "${STEM}.srec" "")
foreach(block RANGE ${last_block})
  math(EXPR from "${block} * ${PAYLOAD_SIZE}")
  math(EXPR to "${block} * ${BLOCK_SIZE}")
  little_endian_words(header ${MAGIC_START} ${FLAG_HAS_FAMILY} "${ADDRESS}+${from}" ${PAYLOAD_SIZE}
    ${block} ${block_count} ${FAMILY})
  file(READ "${STEM}.flat" payload OFFSET ${from} LIMIT ${PAYLOAD_SIZE} HEX)
  write_bytes(${to} ${header}${payload})
  write_bytes("${to}+${BLOCK_SIZE}-4" ${trailer})
endforeach()

execute_process(COMMAND "${OBJCOPY}" -I srec -O binary "${STEM}.srec" "${STEM}.uf2"
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${STEM}.flat" "${STEM}.srec")
