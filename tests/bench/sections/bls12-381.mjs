import { compareEpid } from "../epid.mjs";

export const title = "EPID on BLS12-381, taking turns with mcl-wasm on that curve (fastest sample)";

export const run = () => compareEpid("bls12-381", 300);

export const notes =
  "Both check the subgroup of each point of a signature. Only anonattest decompresses them,\n" +
  "hashes, and checks the points of the SigRL again.";
