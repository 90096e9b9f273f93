/** A TPM's two steps of the join. core/include/anonattest/daa/formats.h has the messages. */

import { BLOB_BYTES, RSA_CHALLENGE_BYTES, SIZES } from "../../constants/daa.js";
import { SCALAR_BYTES } from "../../constants/shared.js";
import { AnonattestError } from "../../errors.js";
import { AFTER_NONCE, MESSAGE_VERSION } from "../../files/daa-layouts.js";
import { check } from "../check.js";
import type { Group } from "../group.js";
import { activateCredential, policySecret } from "./commands.js";
import type { Connection } from "./connection.js";
import { RC } from "./constants.js";
import { TpmRefusal } from "./errors.js";
import { encode, pointOf, u8 } from "./marshal.js";
import { proveWithTpm } from "./proof.js";
import { decodeResponseCode } from "./response-codes.js";
import type { EndorsementKind } from "./templates.js";

const { CHALLENGE_BYTES, RESPONSE_BYTES } = SIZES.fp256bn;

export interface Endorsement {
  readonly kind: EndorsementKind;
  readonly password: Uint8Array;
}

interface Exchange {
  readonly group: Group;
  readonly hello: Uint8Array;
  readonly challenge: Uint8Array;
}

/** P1, which is (1, 2). */
const generator = () => pointOf(u8(1), u8(2));

async function loadKeys(connection: Connection, kind: EndorsementKind) {
  const key = await connection.signingKey();
  const endorsementKey = await connection.endorsementKey(kind);
  const hello = encode(u8(MESSAGE_VERSION), key.publicArea, endorsementKey.publicArea);
  return { key: key.handle, endorsementKey: endorsementKey.handle, hello };
}

function joinDigest({ group, hello, challenge }: Exchange, commitment: Uint8Array): Uint8Array {
  const { workspace, prepared } = group;
  return workspace.call([prepared], (core) => {
    const digest = workspace.reserve(SCALAR_BYTES);
    const result = core.anonattest_daa_tpm_join_digest(
      digest,
      prepared.address,
      workspace.putSpan(hello),
      workspace.putSpan(challenge),
      workspace.put(commitment),
    );
    check(result, "signer");
    return workspace.take(digest, SCALAR_BYTES);
  });
}

/** Fails unless the proof holds. */
function joinResponse(exchange: Exchange, proof: Uint8Array, macKey: Uint8Array): Uint8Array {
  const { workspace, prepared } = exchange.group;
  return workspace.callWithSecrets([prepared], (core) => {
    const response = workspace.reserve(RESPONSE_BYTES);
    const result = core.anonattest_daa_tpm_join_response(
      response,
      prepared.address,
      workspace.putSpan(exchange.hello),
      workspace.putSpan(exchange.challenge),
      workspace.put(proof),
      workspace.put(macKey),
    );
    check(result, "signer");
    return workspace.take(response, RESPONSE_BYTES);
  });
}

/** Gives the MAC key that the challenge seals. */
async function unseal(
  connection: Connection,
  keys: { key: number; endorsementKey: number },
  password: Uint8Array,
  challenge: Uint8Array,
): Promise<Uint8Array> {
  const blob = challenge.subarray(AFTER_NONCE, AFTER_NONCE + BLOB_BYTES);
  const secret = challenge.subarray(AFTER_NONCE + BLOB_BYTES);
  const session = await connection.policySession();
  await connection.run(policySecret(session, password));
  try {
    const macKey = await connection.run(activateCredential({ ...keys, session }, { blob, secret }));
    connection.forget(session);
    return macKey;
  } catch (cause) {
    if (!(cause instanceof TpmRefusal)) throw cause;
    // Both parameters come from the challenge. swtpm says FAILURE of an RSA secret that does not
    // decrypt, but a TPM that had really failed would refuse the flush too.
    const { error, place } = decodeResponseCode(cause.responseCode);
    if (error === RC.FAILURE) await connection.flush(session);
    else if (place !== "parameter") throw cause;
    throw new AnonattestError("join-sealed", { input: "challenge", cause });
  }
}

export async function sayHello(connection: Connection, kind: EndorsementKind): Promise<Uint8Array> {
  const { endorsementKey, hello } = await loadKeys(connection, kind);
  await connection.flush(endorsementKey);
  return hello;
}

/** Refuses what no TPM need see: a challenge of another version, or for the other kind of key. */
export function checkChallenge(challenge: Uint8Array, kind: EndorsementKind): void {
  const input = "challenge";
  const size = kind === "rsa2048" ? RSA_CHALLENGE_BYTES : CHALLENGE_BYTES;
  if (challenge.length !== size) {
    throw new AnonattestError("join-size", {
      input,
      explanation: `one for an endorsement key of kind ${kind} has ${size} bytes, not ${challenge.length}`,
      hint: "give the issuer's whole challenge, and the same kind of key as for the hello",
    });
  }
  if (challenge[0] !== MESSAGE_VERSION) throw new AnonattestError("format-version", { input });
}

/** The challenge has passed `checkChallenge`. */
export async function answerChallenge(
  connection: Connection,
  { kind, password }: Endorsement,
  group: Group,
  challenge: Uint8Array,
): Promise<Uint8Array> {
  const { key, endorsementKey, hello } = await loadKeys(connection, kind);
  const macKey = await unseal(connection, { key, endorsementKey }, password, challenge);
  try {
    await connection.flush(endorsementKey);
    const exchange = { group, hello, challenge };
    const digestOf = (commitment: Uint8Array) => joinDigest(exchange, commitment);
    const proof = await proveWithTpm(group.workspace, connection, { base: generator(), digestOf });
    return joinResponse(exchange, proof, macKey);
  } finally {
    macKey.fill(0);
  }
}
