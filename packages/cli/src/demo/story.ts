import { AnonattestError } from "@anonattest/sdk/epid";
import { printLines } from "../terminal/printing.js";
import type { Authority, Published } from "./authority.js";

export interface Device {
  readonly name: string;
  readonly key: Uint8Array;
}

export const heading = (text: string) => printLines(["", text]);
const row = ({ outcomeWidth }: Authority, name: string, outcome: string, detail: string) =>
  printLines([`   ${name.padEnd(11)} ${outcome.padEnd(outcomeWidth)} ${detail}`]);

async function signChallenge(
  { scheme }: Authority,
  files: Published,
  { key }: Device,
  basename?: string,
) {
  const { group, ca, sigRl } = files;
  const message = crypto.getRandomValues(new Uint8Array(32));
  const member = await scheme.createMember({ group, ca, sigRl, key });
  try {
    return { message, signature: member.sign(message, { basename }) };
  } finally {
    member.wipe();
  }
}

/** Each device signs a fresh challenge. Its row shows the verdict, or its own refusal. */
async function attest(authority: Authority, devices: Device[], basename?: string): Promise<void> {
  const files = authority.publish();
  const verifier = await authority.scheme.createVerifier({ ...files, basename });
  for (const device of devices) {
    try {
      const signed = await signChallenge(authority, files, device, basename);
      const { status, explanation } = verifier.verify(signed);
      row(authority, device.name, status, explanation);
    } catch (error) {
      if (!(error instanceof AnonattestError && error.code === "revoked-signature")) throw error;
      row(authority, device.name, "refuses", `${error.code}: it finds itself on the SigRL`);
    }
  }
}

/** It fills `devices`, whose keys the caller wipes. */
export async function tell(authority: Authority, devices: Device[]): Promise<void> {
  async function enrol(name: string): Promise<Device> {
    const device = { name, key: await authority.enrol() };
    devices.push(device);
    row(authority, name, "joined", "the issuer certified a secret that it never saw");
    return device;
  }

  printLines([`1. The issuer creates group ${authority.groupId}, and its CA signs it.`]);

  heading("2. Three devices join.");
  await enrol("thermostat");
  const camera = await enrol("camera");
  const doorbell = await enrol("doorbell");

  heading("3. Each signs a challenge. The verifier cannot tell which device is which.");
  await attest(authority, devices);

  heading("4. The camera's key leaks, and the issuer puts it on the PrivRL.");
  authority.revokeKey(camera.key);
  await attest(authority, devices);

  const { basename } = authority.lastStep;
  heading(`5. ${authority.lastStep.heading}`);
  const { signature } = await signChallenge(authority, authority.publish(), doorbell, basename);
  authority.revokeSigner(signature);
  await attest(authority, devices, basename);
}
