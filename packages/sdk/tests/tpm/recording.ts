/** tpm-transcript.json, and a TPM that answers from it. */

import { createHash } from "node:crypto";
import { joined } from "../../../../tests/support/forms.ts";
import { fromHex, toHex } from "../../../../tests/support/vectors.ts";
import { vector } from "../daa/support.ts";
import { frame, nameOf } from "./support.ts";

export const transcript = JSON.parse(new TextDecoder().decode(vector("tpm-transcript.json")));
export const join = Object.fromEntries(
  Object.entries(transcript.join).map(([name, hex]) => [name, fromHex(String(hex))]),
);

const VERSION = Uint8Array.of(1);
const NONE = new Uint8Array(0);
export const group = vector("issuer.bin");
export const hello = joined(VERSION, join.daaPublic, join.ekPublic);
export const challenge = joined(VERSION, join.issuerNonce, join.blob, join.secret);
export const response = joined(VERSION, join.issuerNonce, join.request, join.tag);
export const payload = vector("plain.msg");

/** What the host asked for this signature of the vectors, and the signer's share of it. */
export function signingOf(name, basename = NONE) {
  const signature = vector(`${name}.sig`);
  const randomized = signature.slice(64, 324);
  const groupId = createHash("sha256").update(join.group).digest();
  return {
    request: { randomized, groupId, message: { payload, basename, nonce: NONE, raw: true } },
    proof: joined(signature.slice(0, 64), signature.slice(324)),
    assemble: (proof) => joined(proof.slice(0, 64), randomized, proof.slice(64)),
  };
}

export const plain = signingOf("tpm-plain");
export const linkable = signingOf("tpm-basename", vector("basename.bsn"));

/** The recorded reply to the command that is most like this one. */
export function recordedReply(command) {
  const [hex, name] = [toHex(command), nameOf(command)];
  if (name === "FlushContext" || name === "Startup") return frame("8001", 0);
  const exchanges = [...transcript.exchanges, ...transcript.shortNonceExchanges];
  const like =
    exchanges.find((exchange) => exchange.command === hex) ??
    exchanges.find((exchange) => exchange.name === name);
  return fromHex(like.response);
}

/** A transport that logs. Where `answer` gives nothing, the recording does. */
export function fakeTpm(answer = () => undefined) {
  const tpm = { commands: [], names: [], opened: 0, closed: 0 };
  tpm.connect = () => {
    tpm.opened++;
    return {
      async exchange(command) {
        tpm.commands.push(toHex(command));
        tpm.names.push(nameOf(command));
        return (await answer(nameOf(command), command)) ?? recordedReply(command);
      },
      close: () => void tpm.closed++,
    };
  };
  return tpm;
}
