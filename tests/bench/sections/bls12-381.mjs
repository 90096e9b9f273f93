import { compareDaa } from "../daa.mjs";
import { compareEpid } from "../epid.mjs";

export const title =
  "BLS12-381: warm calls, taking turns with mcl-wasm on that curve (fastest sample)";
export const notes =
  "Target: EPID's verify at 2.2x or more. Both check the subgroup of each point of a signature.\n" +
  "Only anonattest decompresses points, hashes, and checks a SigRL's or credential's points again.";

export const run = async () => ({
  EPID: await compareEpid("bls12-381", 300),
  "ECC-DAA": await compareDaa("bls12-381", 160),
});
