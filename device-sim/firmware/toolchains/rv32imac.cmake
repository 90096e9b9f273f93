set(CPU_FAMILY riscv)
# Version 2.2 of the ISA counts the CSR instructions and fence.i as part of I.
set(CPU_FLAGS -march=rv32imac -mabi=ilp32 -misa-spec=2.2)
set(CPU_OPTIMIZE -O2)
set(GCC_PREFIXES riscv64-unknown-elf riscv32-unknown-elf riscv-none-elf)
set(GCC_PACKAGE gcc-riscv64-unknown-elf)
include("${CMAKE_CURRENT_LIST_DIR}/gcc.cmake")
