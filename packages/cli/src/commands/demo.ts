import { FILE_NAMES } from "@anonattest/api/basics";
import type { Curve } from "@anonattest/sdk/epid";
import type { CommandDefinition } from "../arguments/command.js";
import { curveOption, schemeOption } from "../arguments/common-flags.js";
import { fileOption } from "../arguments/options.js";
import type { Authority } from "../demo/authority.js";
import { createDaaAuthority } from "../demo/daa.js";
import { createEpidAuthority } from "../demo/epid.js";
import { type Device, heading, tell } from "../demo/story.js";
import type { FileArgument } from "../files/argument.js";
import { OutputFolder } from "../files/output-folder.js";
import type { SchemeName } from "../schemes/scheme.js";
import { showPath } from "../terminal/escaping.js";

const AUTHORITIES = { epid: createEpidAuthority, daa: createDaaAuthority };

function save(folder: OutputFolder, authority: Authority, devices: Device[]): void {
  const { group, ...others } = authority.publish();
  for (const [field, file] of Object.entries({ publicKey: group, ...others })) {
    folder.write(FILE_NAMES[field as keyof typeof FILE_NAMES], file);
  }
  for (const { name, key } of devices) folder.write(`${name}.key`, key, { secret: true });
  const issuerKey = authority.exportKey();
  try {
    folder.write("issuer-key.bin", issuerKey, { secret: true });
  } finally {
    issuerKey.fill(0);
  }
}

export const demo: CommandDefinition<{ scheme?: SchemeName; curve?: Curve; out?: FileArgument }> = {
  name: "demo",
  summary: "create a group, join three devices, attest, and revoke two",
  options: () => [
    schemeOption("epid (default) or daa"),
    curveOption(),
    fileOption("--out <folder>", "keep the group, lists and keys in a new folder"),
  ],
  help: `
Example:
  anonattest demo --out demo`,

  async run({ scheme, curve, out }) {
    const folder = out && new OutputFolder(out);
    const authority = await AUTHORITIES[scheme ?? "epid"](curve);
    const devices: Device[] = [];
    try {
      await tell(authority, devices);
      const forTpms = curve === "bls12-381" ? "" : ", which a TPM can sign";
      if (!scheme) heading(`That was EPID. For ECC-DAA${forTpms}, add --scheme daa.`);
      if (folder) {
        save(folder, authority, devices);
        heading(`The group, its lists and the keys are in ${showPath(out.path)}.`);
      }
      return 0;
    } finally {
      authority.wipe();
      for (const { key } of devices) key.fill(0);
    }
  },
};
