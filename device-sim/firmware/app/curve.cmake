# The choice of an image's curve.
include_guard(GLOBAL)

set(FIRMWARE_CURVE fp256bn CACHE STRING "The curve of the application: fp256bn or bls12-381")
if(NOT FIRMWARE_CURVE MATCHES "^(fp256bn|bls12-381)$")
  message(FATAL_ERROR "FIRMWARE_CURVE is '${FIRMWARE_CURVE}': choose fp256bn or bls12-381")
endif()
# The defaults of other options follow the curve, and CMake keeps them for good.
if(CONFIGURED_CURVE AND NOT FIRMWARE_CURVE STREQUAL CONFIGURED_CURVE)
  message(FATAL_ERROR
    "This folder builds for ${CONFIGURED_CURVE}: use another one for ${FIRMWARE_CURVE}")
endif()
set(CONFIGURED_CURVE "${FIRMWARE_CURVE}" CACHE INTERNAL "")

if(FIRMWARE_CURVE STREQUAL bls12-381 AND ANONATTEST_ACCELERATOR MATCHES "^(engine|pka)$")
  message(FATAL_ERROR "No accelerator serves BLS12-381: leave out ANONATTEST_ACCELERATOR")
endif()
