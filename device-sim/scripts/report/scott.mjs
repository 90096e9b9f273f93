// Scott's timings of MIRACL Core, from his tables 3, 4 and 8.

/** In seconds. A pairing is his two rows together. */
const pairingRows = (g1Mul, g2Mul, gtPower, millerLoop, finalExponentiation) => ({
  g1Mul,
  g2Mul,
  gtPower,
  millerLoop,
  ...(finalExponentiation && {
    finalExponentiation,
    pairing: Number((millerLoop + finalExponentiation).toFixed(3)),
  }),
});

const yardsticks = (secp256r1, ed25519, c1665) => ({
  secp256r1: { mul: secp256r1 },
  ed25519: { mul: ed25519 },
  c1665: { mul: c1665 },
});

export const SCOTT = {
  source: "Michael Scott, On the Deployment of curve based cryptography for the Internet of Things",
  /** His curve for each of ours, where it is another. */
  nearestCurves: { fp256bn: "bn254" },
  boards: {
    "cortex-m4": {
      name: "Arduino Nano 33 BLE",
      megahertz: 64,
      seconds: {
        bn254: pairingRows(0.082, 0.206, 0.318, 0.339, 0.296),
        "bls12-381": pairingRows(0.141, 0.311, 0.43, 0.514, 0.713),
        ...yardsticks(0.173, 0.06, 0.027),
      },
    },
    "cortex-m0plus": {
      name: "Arduino Nano 33 IoT",
      megahertz: 48,
      seconds: {
        bn254: pairingRows(0.637, 1.193, 1.58, 2.028, 1.559),
        // The last row of this table is illegible in our copy.
        "bls12-381": pairingRows(1.175, 2.246, 2.501, 3.387),
        ...yardsticks(1.365, 0.42, 0.158),
      },
    },
    // He has no BLS12-381 on this board, whose RAM was too small for it.
    rv32imac: {
      name: "SiFive HiFive1 Rev B",
      megahertz: 320,
      seconds: {
        bn254: pairingRows(0.108, 0.224, 0.225, 0.634, 0.572),
        ...yardsticks(0.151, 0.024, 0.012),
      },
    },
  },
};
