set(CPU_FAMILY cortex_m)
set(CPU_FLAGS -mcpu=cortex-m4 -mthumb -mfloat-abi=soft)
set(CPU_OPTIMIZE -Os -fno-move-loop-invariants -fno-schedule-insns2) # both only add bytes here
set(GCC_PREFIXES arm-none-eabi)
set(GCC_PACKAGE gcc-arm-none-eabi)
include("${CMAKE_CURRENT_LIST_DIR}/gcc.cmake")
