import { randomBytes } from "node:crypto";
import { eccDaa } from "../daa-table/ecc.mjs";
import { rsaDaa } from "../daa-table/rsa.mjs";
import { ECC_STEPS, RSA_STEPS } from "../daa-table/steps.mjs";

const ROUNDS = 25;
/** WebAssembly needs many calls to warm up, and these are short. */
const ECC_SAMPLES_PER_ROUND = 8;
const PARTIES = ["TPM", "host", "issuer", "verifier"];
const SIZES = {
  publicKey: "issuer's public key",
  issuerKey: "issuer's secret key",
  memberKey: "TPM's secret key",
  credential: "host's credential",
  join: "all messages of a join",
  plain: "signature",
  named: "signature, basename",
  rogueKey: "rogue-list entry",
};

export const title =
  "Table 1 of Chen, Page and Smart, in ms (fastest sample; a / b is without / with a basename)";

export const notes = `How the two implementations differ:
- ECC-DAA is the SDK: C in WebAssembly with SIMD, constant time on secrets, timed as whole calls.
  RSA-DAA is TypeScript on BigInt, in variable time, with simultaneous sliding windows, tables for
  its fixed bases and CRT at the issuer. Its hashes, primality tests and RSA-OAEP are node:crypto's.
  A ratio between them measures the implementations as well as the schemes.
- Every party runs on this processor. The paper's TPM was a simulated 33 MHz ARM7, and its other
  parties a 2.4 GHz Core 2. It ran C and assembly without fixed-base tables, on another BN curve.
- ECC-DAA has the later repairs. The issuer computes D and proves it, so TPM Open checks a proof
  where the paper's multiplies. The software signer derives S and W and hashes the basename itself.
  There is no J or K without a basename. Host Relay, not in the paper, checks the TPM's answers.
- The SDK cannot time these apart: Start Sign includes the host's check of the finished proof,
  Issuer Response the checks of the MAC and the proof, and Verify all of its work, with no rogue
  list (section daa has an entry's cost). TPM Response adds up key derivation, hello and response.
- The paper only numbers RSA-DAA's steps: the work named beside each is this implementation's. Join
  step 5 searches for a prime, so it is a median. RSA-DAA's totals include one rogue-list entry.
- Neither scheme's times include loading or checking the issuer's key.`;

const inMilliseconds = (value) =>
  value === undefined ? "-" : value < 0.001 ? "< 0.001" : String(Number(value.toPrecision(3)));

/** The time of some steps together, in one cell. */
function cellOf(times, protocol, steps) {
  if (steps.length === 0) return "";
  const total = (prefix) => {
    const timed = steps.map(([step]) => `${prefix} ${step}`).filter((name) => name in times);
    return timed.length > 0 ? timed.reduce((sum, name) => sum + times[name], 0) : undefined;
  };
  const prefixes = protocol === "join" ? [protocol] : [protocol, `named ${protocol}`];
  return prefixes.map(total).map(inMilliseconds).join(" / ");
}

function byParty(times, protocol, steps) {
  const stepsOf = (party) => steps.filter(([, owner]) => owner === party);
  return Object.fromEntries(
    PARTIES.map((party) => [party, cellOf(times, protocol, stepsOf(party))]),
  );
}

function tableOf(protocols, times) {
  return Object.entries(protocols).flatMap(([protocol, steps]) => [
    ...steps.map((row) => {
      const [step, , work, printed = ""] = row;
      const cells = byParty(times, protocol, [row]);
      return { step: `${protocol} ${step}: ${work}`, ...cells, "in the paper": printed };
    }),
    {
      step: `${protocol.toUpperCase()}, total`,
      ...byParty(times, protocol, steps),
      "in the paper": "",
    },
  ]);
}

export async function run() {
  const inputs = { message: randomBytes(32), basename: Buffer.from("shop") };
  const schemes = { rsa: await rsaDaa(inputs), ecc: await eccDaa(inputs) };
  for (let round = 0; round < ROUNDS; round++) {
    schemes.rsa.sample();
    for (let sample = 0; sample < ECC_SAMPLES_PER_ROUND; sample++) await schemes.ecc.sample();
  }

  const [rsa, ecc] = [schemes.rsa.results(), schemes.ecc.results()];
  return {
    "RSA-DAA": tableOf(RSA_STEPS, rsa.times),
    "ECC-DAA": tableOf(ECC_STEPS, ecc.times),
    "Sizes in bytes (the paper gives none)": Object.entries(SIZES).map(([name, object]) => ({
      object,
      "RSA-DAA": rsa.sizes[name],
      "ECC-DAA": ecc.sizes[name],
    })),
  };
}
