// The files of Intel's revokekey, revokesig and revokegrp.

import { joined } from "./devices.ts";

const header = (type) => Uint8Array.of(2, 0, 0, type);
const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
const id = (groupId) => Buffer.from(groupId, "hex");

export const keyRequest = (...keys) => joined(...keys.flatMap((key) => [header(0x03), key]));

export const signatureRequest = (groupId, signature, message) =>
  joined(header(0x0b), id(groupId), signature, word(message.length), message);

export const groupRequest = (...groupIds) =>
  joined(
    header(0x13),
    word(groupIds.length),
    ...groupIds.flatMap((each) => [id(each), Uint8Array.of(7)]),
  );
