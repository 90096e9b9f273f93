import {
  AnonattestError,
  type Ca,
  createCa,
  createIssuer,
  createJoin,
  createMember,
  createRevocationList,
  createVerifier,
  type Issuer,
  type Verifier,
} from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../command.js";
import { showPath } from "../failure.js";
import type { FileArgument } from "../inputs.js";
import { fileOption } from "../options.js";
import { OutputFolder } from "../outputs.js";
import { printLines } from "../verdicts.js";

type Published = Record<"ca" | "group" | "privRl" | "sigRl" | "groupRl", Uint8Array>;
type Anchors = Pick<Published, "ca" | "group">;

interface Device {
  name: string;
  key: Uint8Array;
  lastSignature?: Uint8Array;
}

const FILE_NAMES: Record<keyof Published, string> = {
  ca: "cacert.bin",
  group: "pubkey.bin",
  privRl: "privrl.bin",
  sigRl: "sigrl.bin",
  groupRl: "grprl.bin",
};

const heading = (text: string) => printLines(["", text]);
const row = (name: string, outcome: string, detail: string) =>
  printLines([`   ${name.padEnd(11)} ${outcome.padEnd(12)} ${detail}`]);

async function enrol(name: string, issuer: Issuer, anchors: Anchors): Promise<Device> {
  const join = await createJoin(anchors);
  const nonce = issuer.createNonce();
  const key = join.finish(issuer.issueCredential(join.createRequest(nonce), nonce));
  row(name, "joined", "the issuer certified a secret that it never saw");
  return { name, key };
}

/** The device signs a fresh challenge. The row shows the verdict, or the device's own refusal. */
async function attest(device: Device, { ca, group, sigRl }: Published, verifier: Verifier) {
  const challenge = crypto.getRandomValues(new Uint8Array(32));
  const member = await createMember({ group, ca, sigRl, key: device.key });
  try {
    device.lastSignature = member.sign(challenge);
    const { status, explanation } = verifier.verify(device.lastSignature, challenge);
    row(device.name, status, explanation);
  } catch (error) {
    if (!(error instanceof AnonattestError && error.code === "revoked-signature")) throw error;
    row(device.name, "refuses", `${error.code}: it finds itself on the SigRL`);
  } finally {
    member.wipe();
  }
}

async function attestAll(devices: Device[], published: Published): Promise<void> {
  const verifier = await createVerifier(published);
  for (const device of devices) await attest(device, published, verifier);
}

/** Tells the story, and returns the files as they stand at its end. It fills `devices`. */
async function tell(ca: Ca, issuer: Issuer, devices: Device[]): Promise<Published> {
  const anchors = { ca: ca.certificate, group: ca.sign("group", issuer.group) };
  const privRl = await createRevocationList({ kind: "privRl", ...anchors });
  const sigRl = await createRevocationList({ kind: "sigRl", ...anchors });
  const groupRl = await createRevocationList({ kind: "groupRl" });
  const publish = (): Published => ({
    ...anchors,
    privRl: ca.sign("privRl", privRl.toBytes()),
    sigRl: ca.sign("sigRl", sigRl.toBytes()),
    groupRl: ca.sign("groupRl", groupRl.toBytes()),
  });
  printLines([`1. The issuer creates group ${issuer.groupId}, and its CA signs it.`]);

  heading("2. Three devices join.");
  const thermostat = await enrol("thermostat", issuer, anchors);
  const camera = await enrol("camera", issuer, anchors);
  const doorbell = await enrol("doorbell", issuer, anchors);
  devices.push(thermostat, camera, doorbell);

  heading("3. Each signs a challenge. The verifier cannot tell which device is which.");
  await attestAll(devices, publish());

  heading("4. The camera's key leaks, and the issuer puts it on the PrivRL.");
  privRl.add({ key: camera.key });
  await attestAll(devices, publish());

  heading("5. A signature by the doorbell is reported, and the issuer puts it on the SigRL.");
  if (doorbell.lastSignature) sigRl.add({ signature: doorbell.lastSignature });
  const published = publish();
  await attestAll(devices, published);
  return published;
}

function save(folder: OutputFolder, published: Published, issuer: Issuer, devices: Device[]): void {
  for (const [kind, name] of Object.entries(FILE_NAMES))
    folder.write(name, published[kind as keyof Published]);
  for (const { name, key } of devices) folder.write(`${name}.key`, key, { secret: true });
  const issuerKey = issuer.exportKey();
  try {
    folder.write("issuer-key.bin", issuerKey, { secret: true });
  } finally {
    issuerKey.fill(0);
  }
}

export const demo: CommandDefinition<{ out?: FileArgument }> = {
  name: "demo",
  summary: "create a group, join three devices, attest, and revoke two",
  options: [fileOption("--out <folder>", "keep the group, lists and keys in a new folder")],
  help: `
Example:
  anonattest demo --out demo`,

  async run({ out }) {
    const folder = out && new OutputFolder(out);
    const ca = await createCa();
    const issuer = await createIssuer();
    const devices: Device[] = [];
    try {
      const published = await tell(ca, issuer, devices);
      if (folder) {
        save(folder, published, issuer, devices);
        heading(`The group, its lists and the keys are in ${showPath(out.path)}.`);
      }
      return 0;
    } finally {
      ca.wipe();
      issuer.wipe();
      for (const { key } of devices) key.fill(0);
    }
  },
};
