# What each image reserves for its stack: the deepest command on any board, with a margin. The tests
# measure it.
if(FIRMWARE_CURVE STREQUAL fp256bn)
  set(APPLICATION_STACK 9380)
  set(SIGNER_STACK 5400)
  return()
endif()

set(SIGNER_STACK 6400)
if(epid IN_LIST FIRMWARE_SCHEMES)
  set(APPLICATION_STACK 13500)
elseif(daa IN_LIST FIRMWARE_SCHEMES)
  set(APPLICATION_STACK 10200)
else()
  set(APPLICATION_STACK ${SIGNER_STACK})
endif()

# The link would fail too, but could not say what to do.
file(STRINGS "${BOARD_FOLDER}/${BOARD_MEMORY}" ram REGEX "^ *RAM *:")
if(epid IN_LIST FIRMWARE_SCHEMES AND ram MATCHES "LENGTH *= *([0-9]+)K" AND CMAKE_MATCH_1 LESS 24)
  message(FATAL_ERROR
    " EPID on BLS12-381 needs 24 KiB of RAM, and ${BOARD} has ${CMAKE_MATCH_1} KiB.\n"
    " Choose another board or FP256BN, or only ECC-DAA: -DFIRMWARE_SCHEMES=\"daa;daa-signer\"")
endif()
