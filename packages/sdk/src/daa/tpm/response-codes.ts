/** Puts a TPM_RC into words: its name, what it points at, the cause and the fix. */

import type { CommandName } from "./constants.js";

/** In format one, six bits are the error, and four are the position of what it is about. */
const FORMAT_ONE = 0x080;
const ERROR_BITS = 0x03f;
const ABOUT_PARAMETER = 0x040;
const ABOUT_SESSION = 0x800;
const POSITION_BITS = 0xf00;
const POSITION_SHIFT = 8;
/** In format zero. */
const VENDOR = 0x400;
/** Above these, a resource manager marks the codes that it makes itself. */
const CODE_BITS = 0xfff;

const UNEXPECTED = "look the code up in part 2 of the TPM 2.0 specification, and please report it";
const UNSUPPORTED = "ECC-DAA needs ECDAA on the curve BN_P256, with SHA-256: use a TPM that has it";
const PASSWORD = "give the endorsement hierarchy's password, or none if it has none";
const RESTARTED = "try again: the TPM was restarted, or another program flushed the key";
const LATER = "try again later";
const FLUSH_KEYS =
  "use /dev/tpmrm0, or free what others left: tpm2_flushcontext --transient-object";
const FLUSH_LOADED =
  "use /dev/tpmrm0, or free what others left: tpm2_flushcontext --loaded-session";
const FLUSH_SAVED = "free what others left: tpm2_flushcontext --saved-session";

/** What the commands of a signer can meet: name, cause, and the fix if there is one. */
const CODES: Readonly<Record<number, readonly [string, string, string?]>> = {
  30: ["BAD_TAG", "it does not know this kind of command", "use a TPM 2.0, not a TPM 1.2"],

  129: ["ASYMMETRIC", "it lacks this kind of key", UNSUPPORTED],
  130: ["ATTRIBUTES", "the attributes do not suit the command"],
  131: ["HASH", "it lacks this hash", UNSUPPORTED],
  132: ["VALUE", "a value is out of range, or a commitment has expired", LATER],
  133: ["HIERARCHY", "the endorsement hierarchy is disabled", "enable it in the firmware's setup"],
  135: ["KEY_SIZE", "it lacks this size of key", "use the other kind of endorsement key"],
  137: ["MODE", "it lacks this cipher mode"],
  138: ["TYPE", "it lacks this type of key, or the key is of another", UNSUPPORTED],
  139: ["HANDLE", "the handle names nothing that suits", RESTARTED],
  140: ["KDF", "it lacks this key derivation"],
  141: ["RANGE", "a value is out of range"],
  142: ["AUTH_FAIL", "the password is wrong, which counts towards a lockout", PASSWORD],
  143: ["NONCE", "the nonce has the wrong size or value"],
  146: ["SCHEME", "it lacks this signature scheme", UNSUPPORTED],
  149: ["SIZE", "a field has the wrong size"],
  150: ["SYMMETRIC", "it lacks this cipher"],
  151: ["TAG", "a structure has the wrong tag"],
  152: ["SELECTOR", "a structure selects an unknown variant"],
  154: ["INSUFFICIENT", "a field is cut short"],
  156: ["KEY", "the key does not suit the command"],
  157: ["POLICY_FAIL", "the key's policy is not met"],
  159: ["INTEGRITY", "an integrity check failed"],
  160: ["TICKET", "the ticket is not valid"],
  161: ["RESERVED_BITS", "a reserved bit is set"],
  162: ["BAD_AUTH", "the password is wrong", PASSWORD],
  163: ["EXPIRED", "the policy has expired", LATER],
  165: ["BINDING", "the key's public and secret parts do not match"],
  166: ["CURVE", "it lacks this curve", UNSUPPORTED],
  167: ["ECC_POINT", "a point is off the curve", "if the point is a basename's, use another"],

  256: ["INITIALIZE", "it has not been started", "restart the TPM"],
  257: [
    "FAILURE",
    "it has failed, or has no power yet",
    "restart the TPM; give swtpm the option --flags not-need-init",
  ],
  288: ["DISABLED", "the command is disabled", "enable the TPM in the firmware's setup"],
  292: ["AUTH_TYPE", "the key needs another kind of authorisation"],
  293: ["AUTH_MISSING", "the command needs an authorisation"],
  294: ["POLICY", "the policy is not valid"],
  301: ["UPGRADE", "its firmware is being upgraded", "finish the upgrade"],
  302: ["TOO_MANY_CONTEXTS", "it has saved all the contexts that it can", "restart the TPM"],
  303: ["AUTH_UNAVAILABLE", "the key cannot be used with a password"],
  304: ["REBOOT", "it needs a restart", "restart the TPM"],
  322: ["COMMAND_SIZE", "the command has the wrong size"],
  323: ["COMMAND_CODE", "it lacks this command", UNSUPPORTED],
  324: ["AUTHSIZE", "the authorisations have the wrong size"],
  325: ["AUTH_CONTEXT", "the command takes no authorisation"],
  339: ["NEEDS_TEST", "an algorithm awaits its self-test", "run: tpm2_selftest --fulltest"],
  340: ["NO_RESULT", "the computation had no result", LATER],

  2305: ["CONTEXT_GAP", "a saved session is too old", FLUSH_SAVED],
  2306: ["OBJECT_MEMORY", "it has no room for another key", FLUSH_KEYS],
  2307: ["SESSION_MEMORY", "it has no room for another session", FLUSH_LOADED],
  2308: ["MEMORY", "it is out of memory", FLUSH_KEYS],
  2309: ["SESSION_HANDLES", "it has no handle for another session", FLUSH_SAVED],
  2310: ["OBJECT_HANDLES", "it has no handle for another key", FLUSH_KEYS],
  2311: ["LOCALITY", "the command is not allowed at this locality"],
  2312: ["YIELDED", "it stayed busy", LATER],
  2313: ["CANCELED", "the command was cancelled", LATER],
  2314: ["TESTING", "its self-test has not finished", LATER],
  2320: ["REFERENCE_H0", "the first handle is not loaded", RESTARTED],
  2321: ["REFERENCE_H1", "the second handle is not loaded", RESTARTED],
  2328: ["REFERENCE_S0", "the first session is not loaded", RESTARTED],
  2329: ["REFERENCE_S1", "the second session is not loaded", RESTARTED],
  2336: ["NV_RATE", "it is limiting writes to its storage", LATER],
  2337: [
    "LOCKOUT",
    "too many wrong passwords have locked it",
    "wait, or run: tpm2_dictionarylockout --clear-lockout",
  ],
  2338: ["RETRY", "it stayed busy", LATER],
  2339: ["NV_UNAVAILABLE", "its storage cannot be reached", LATER],
};

type Place = "handle" | "session" | "parameter";

/** What each command carries, in order. */
const CONTENTS: Partial<Record<CommandName, Partial<Record<Place, readonly string[]>>>> = {
  CreatePrimary: {
    handle: ["the endorsement hierarchy"],
    session: ["the endorsement password"],
    parameter: ["the key's secrets", "the key's template"],
  },
  PolicySecret: {
    handle: ["the endorsement hierarchy", "the policy session"],
    session: ["the endorsement password"],
  },
  ActivateCredential: {
    handle: ["the signing key", "the endorsement key"],
    session: ["the signing key's password", "the policy session"],
    parameter: ["the challenge's blob", "the challenge's secret"],
  },
  Commit: {
    handle: ["the signing key"],
    session: ["the signing key's password"],
    parameter: ["the point to multiply", "the basename", "the basename's point"],
  },
  Sign: {
    handle: ["the signing key"],
    session: ["the signing key's password"],
    parameter: ["the digest", "the scheme", "the ticket"],
  },
};

/** Positions count from 1. At 0, the code points at nothing. */
export function decodeResponseCode(responseCode: number) {
  const code = responseCode & CODE_BITS;
  if (!(code & FORMAT_ONE)) return { error: code, place: undefined, position: 0 };
  let place: Place = "parameter";
  if (!(code & ABOUT_PARAMETER)) place = code & ABOUT_SESSION ? "session" : "handle";
  const positionBits = place === "session" ? POSITION_BITS & ~ABOUT_SESSION : POSITION_BITS;
  const position = (code & positionBits) >> POSITION_SHIFT;
  return { error: code & (FORMAT_ONE | ERROR_BITS), place, position };
}

export function explainResponseCode(command: CommandName, responseCode: number) {
  const { error, place, position } = decodeResponseCode(responseCode);
  const known = CODES[error];
  const number = `0x${responseCode.toString(16).padStart(3, "0")}`;
  let explanation = `the TPM refused TPM2_${command} with `;
  explanation += known ? `TPM_RC_${known[0]} (${number})` : `the code ${number}`;
  if (place && position > 0) {
    const content = CONTENTS[command]?.[place]?.[position - 1];
    explanation += ` for ${place} ${position}${content ? `, ${content}` : ""}`;
  }
  if (known) return { explanation: `${explanation}: ${known[1]}`, hint: known[2] ?? UNEXPECTED };
  const isVendors = !place && (error & VENDOR) !== 0;
  return { explanation, hint: isVendors ? "look the code up in its maker's manual" : UNEXPECTED };
}
