# cmake -DINPUT=FILE.bin -DOUTPUT=FILE.c -P seal.cmake
#
# Writes the boot stage as C, with the CRC-32/MPEG-2 without which the boot ROM will not run it.
cmake_minimum_required(VERSION 3.20)

set(POLYNOMIAL 0x04C11DB7)

file(READ "${INPUT}" digits HEX)
string(REGEX MATCHALL ".." bytes ${digits})
list(TRANSFORM bytes PREPEND 0x)

set(crc 0xFFFFFFFF)
foreach(byte IN LISTS bytes)
  math(EXPR crc "${crc} ^ (${byte} << 24)")
  foreach(bit RANGE 7)
    math(EXPR crc "((${crc} << 1) ^ (${crc} >> 31) * ${POLYNOMIAL}) & 0xFFFFFFFF"
      OUTPUT_FORMAT HEXADECIMAL)
  endforeach()
endforeach()

list(LENGTH bytes size)
list(JOIN bytes ", " bytes)
file(WRITE "${OUTPUT}" "#include <stdint.h>

__attribute__((section(\".boot_stage\"), used)) static const struct {
  uint8_t code[${size}];
  uint32_t checksum;
} boot_stage = {{${bytes}}, ${crc}};
")
