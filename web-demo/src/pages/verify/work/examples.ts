/** Inputs to play with. Each is made from a new group, whose secrets are then wiped. */

import type { Curve, SchemeName } from "@anonattest/api";
import * as epid from "@anonattest/sdk/epid";
import { asHex, asText } from "../../../lib/spelt.js";
import { loadDaa } from "../../../workers/schemes.js";
import { type GroupFiles, groupInputs } from "../group-inputs.js";
import { BLANK, fileOf, type Inputs } from "../inputs.js";

export type Story = "valid" | "revoked" | "linking";

export interface Example {
  scheme: SchemeName;
  curve: Curve;
  story: Story;
}

const MESSAGES = ["temperature=21.5", "temperature=22.0"] as const;
const BASENAME = "shop.example";
const NONCE = "c0ffee00c0ffee01";

interface World {
  files: GroupFiles;
  signatures: Uint8Array[];
  secrets: (Uint8Array | { wipe(): void })[];
}

async function epidWorld(curve: Curve, isRevoked: boolean, basename?: string): Promise<World> {
  const [authority, issuer] = [await epid.createCa(), await epid.createIssuer({ curve })];
  const { group } = issuer;
  const [key, leaked, suspect] = [issuer.issueKey(), issuer.issueKey(), issuer.issueKey()];
  const privRl = await epid.createRevocationList({ kind: "privRl", group });
  privRl.add(isRevoked ? [{ key: leaked }, { key }] : { key: leaked });
  const sigRl = await epid.createRevocationList({ kind: "sigRl", group });
  const other = await epid.createMember({ group, key: suspect });
  sigRl.add({ signature: other.sign("tampered") });
  const groupRl = await epid.createRevocationList({ kind: "groupRl", curve });
  const member = await epid.createMember({ group, key, sigRl: sigRl.toBytes() });
  return {
    files: {
      publicKey: authority.sign("group", group),
      ca: authority.certificate,
      privRl: authority.sign("privRl", privRl.toBytes()),
      sigRl: authority.sign("sigRl", sigRl.toBytes()),
      groupRl: authority.sign("groupRl", groupRl.toBytes()),
    },
    signatures: MESSAGES.map((message) => member.sign(message, { basename })),
    secrets: [authority, issuer, member, other, key, leaked, suspect],
  };
}

async function daaWorld(curve: Curve, isRevoked: boolean, basename?: string): Promise<World> {
  const daa = await loadDaa();
  const [authority, issuer] = [await daa.createCa(), await daa.createIssuer({ curve })];
  const { group } = issuer;
  const [key, leaked] = [issuer.issueKey(), issuer.issueKey()];
  const rogues = await daa.createRevocationList({ kind: "privRl", group });
  rogues.add(isRevoked ? [{ key: leaked }, { key }] : { key: leaked });
  const member = await daa.createMember({ group, key });
  const nonce = epid.decodeText(NONCE, "hex");
  return {
    files: {
      publicKey: authority.sign("group", group),
      ca: authority.certificate,
      privRl: authority.signList(rogues),
    },
    signatures: MESSAGES.map((message) => member.sign(message, { basename, nonce })),
    secrets: [authority, issuer, member, key, leaked],
  };
}

export async function makeExample({ scheme, curve, story }: Example): Promise<Inputs> {
  const isLinking = story === "linking";
  const make = scheme === "daa" ? daaWorld : epidWorld;
  const world = await make(curve, story === "revoked", isLinking ? BASENAME : undefined);
  for (const secret of world.secrets) "wipe" in secret ? secret.wipe() : secret.fill(0);
  const [signature, other] = world.signatures as [Uint8Array, Uint8Array];
  return {
    ...BLANK,
    ...groupInputs(world.files),
    signature: fileOf("first.sig", signature),
    message: asText(MESSAGES[0]),
    ...(scheme === "daa" && { nonce: asHex(NONCE) }),
    ...(isLinking && {
      isLinking,
      basename: asText(BASENAME),
      otherSignature: fileOf("second.sig", other),
      otherMessage: asText(MESSAGES[1]),
    }),
  };
}
