/** What a SigRL costs a device. The authority warns by these, and the console shows them. */

/** Millions of instructions for an EPID signature, and for each SigRL entry: docs/firmware-curves.md. */
export const SIGNING = {
  fp256bn: {
    "Cortex-M4": { base: 13.58, perEntry: 3.42 },
    "Cortex-M0+": { base: 81.09, perEntry: 24.69 },
  },
  "bls12-381": {
    "Cortex-M4": { base: 21.96, perEntry: 7.97 },
    "Cortex-M0+": { base: 166.3, perEntry: 74 },
  },
};

/** The most that the firmware stores: docs/device-protocol.md. */
export const FIRMWARE_SIG_RL_LIMIT = 500;

/** From here on, the authority warns: docs/authority.md. */
export const LONG_SIG_RL = 20;
