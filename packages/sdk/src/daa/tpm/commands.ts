/** The commands of the TPM 2.0 Library specification, part 3, that a signer sends. */

import { MAC_KEY_BYTES } from "../../constants/daa.js";
import { fillRandom } from "../../runtime/entropy.js";
import type { Command } from "./channel.js";
import { ALG, CAP, HT, RH, RS, SE, ST } from "./constants.js";
import { replyError } from "./errors.js";
import { EMPTY, type Field, padded, sized, u8, u16, u32, xOf, yOf } from "./marshal.js";
import { ecdaaScheme, hasHead, type Template } from "./templates.js";

/** The point of a basename, as a TPM takes it: x is the hash of `s2`. */
export interface HashedPoint {
  readonly s2: Uint8Array;
  readonly y: Uint8Array;
}

const CALLER_NONCE_BYTES = 16;
/** More than any TPM has room for. */
const MAX_LISTED_HANDLES = 64;
const HANDLE_TYPE_SHIFT = 24;

export const typeOfHandle = (handle: number) => handle >>> HANDLE_TYPE_SHIFT;

/** With no attribute set, a session ends with the first command that succeeds. */
function authorization(session: number, password: Uint8Array = EMPTY): Field {
  const [noNonce, noAttributes] = [sized(), u8(0)];
  return [u32(session), noNonce, noAttributes, sized(password)];
}

/** Derives a key from the endorsement hierarchy's seed, and gives its public area. */
export function createPrimary(template: Template, password: Uint8Array): Command<Uint8Array> {
  const [noPassword, noData, noOutsideInfo, noPcrs] = [sized(), sized(), sized(), u32(0)];
  const { head, unique } = template;
  return {
    name: "CreatePrimary",
    handles: [RH.ENDORSEMENT],
    sessions: [authorization(RS.PW, password)],
    parameters: [sized(noPassword, noData), sized(head, unique), noOutsideInfo, noPcrs],
    read(reply) {
      const publicArea = reply.sized();
      if (!hasHead(publicArea, head)) throw replyError("holds a key of another template");
      return publicArea;
    },
  };
}

export function startPolicySession(): Command<void> {
  const nonce = fillRandom(new Uint8Array(CALLER_NONCE_BYTES));
  const [noSalt, noCipher] = [sized(), u16(ALG.NULL)];
  return {
    name: "StartAuthSession",
    handles: [RH.NULL, RH.NULL],
    parameters: [sized(nonce), noSalt, u8(SE.POLICY), noCipher, u16(ALG.SHA256)],
    read() {},
  };
}

/** Meets the policy of an endorsement key. */
export function policySecret(session: number, password: Uint8Array): Command<void> {
  const [noNonce, noCommandHash, noReference, noExpiry] = [sized(), sized(), sized(), u32(0)];
  return {
    name: "PolicySecret",
    handles: [RH.ENDORSEMENT, session],
    sessions: [authorization(RS.PW, password)],
    parameters: [noNonce, noCommandHash, noReference, noExpiry],
    read() {},
  };
}

/** Gives the MAC key that an issuer sealed to these two keys. */
export function activateCredential(
  handles: { key: number; endorsementKey: number; session: number },
  sealed: { blob: Uint8Array; secret: Uint8Array },
): Command<Uint8Array> {
  return {
    name: "ActivateCredential",
    handles: [handles.key, handles.endorsementKey],
    sessions: [authorization(RS.PW), authorization(handles.session)],
    parameters: [sized(sealed.blob), sized(sealed.secret)],
    read(reply) {
      const macKey = reply.sized();
      if (macKey.length !== MAC_KEY_BYTES) throw replyError("holds a MAC key of the wrong size");
      return macKey;
    },
  };
}

/** For a fresh k: E = k base, and with the point J of a basename, K = key J and L = k J. */
export function commit(
  key: number,
  base: Uint8Array,
  { s2, y }: HashedPoint = { s2: EMPTY, y: EMPTY },
): Command<{ K: Uint8Array; L: Uint8Array; E: Uint8Array; count: number }> {
  return {
    name: "Commit",
    handles: [key],
    sessions: [authorization(RS.PW)],
    parameters: [sized(sized(xOf(base)), sized(yOf(base))), sized(s2), sized(y)],
    read: (reply) => ({ K: reply.point(), L: reply.point(), E: reply.point(), count: reply.u16() }),
  };
}

/** Spends a commitment: s = k + H(nonce, digest) key. The nonce is as the TPM hashed it. */
export function sign(
  key: number,
  digest: Uint8Array,
  count: number,
): Command<{ nonce: Uint8Array; s: Uint8Array }> {
  const noTicket = [u16(ST.HASHCHECK), u32(RH.NULL), sized()];
  return {
    name: "Sign",
    handles: [key],
    sessions: [authorization(RS.PW)],
    parameters: [sized(digest), ecdaaScheme(count), noTicket],
    read(reply) {
      if (reply.u16() !== ALG.ECDAA || reply.u16() !== ALG.SHA256) {
        throw replyError("holds a signature of another scheme");
      }
      return { nonce: reply.eccParameter(), s: padded(reply.eccParameter()) };
    },
  };
}

export function flushContext(handle: number): Command<void> {
  return { name: "FlushContext", parameters: u32(handle), read() {} };
}

export function readPublic(object: number): Command<Uint8Array> {
  return { name: "ReadPublic", handles: [object], read: (reply) => reply.sized() };
}

function listHandles(type: typeof HT.TRANSIENT | typeof HT.LOADED_SESSION): Command<number[]> {
  return {
    name: "GetCapability",
    parameters: [u32(CAP.HANDLES), u32(type << HANDLE_TYPE_SHIFT), u32(MAX_LISTED_HANDLES)],
    read(reply) {
      const [_hasMore, capability, count] = [reply.u8(), reply.u32(), reply.u32()];
      if (capability !== CAP.HANDLES || count > MAX_LISTED_HANDLES) {
        throw replyError("is not the list of handles that was asked for");
      }
      return Array.from({ length: count }, () => reply.u32());
    },
  };
}

export const listObjects = () => listHandles(HT.TRANSIENT);
export const listSessions = () => listHandles(HT.LOADED_SESSION);
