import type { CommandHeading } from "../../arguments/command.js";
import type { OperatorCommand } from "../../operator/definition.js";

export const jwtKey: CommandHeading = {
  name: "jwt-key",
  summary: "rotate the key that signs attestation tokens",
  help: `
The old key stays in the JWKS until the tokens that it signed have expired.

Example:
  anonattest jwt-key rotate --data authority`,
};

export const jwtKeyRotate: OperatorCommand = {
  name: "rotate",
  summary: "sign attestation tokens with a new key",
  help: jwtKey.help,

  async run({ client }) {
    const data = await client.rotateJwtKey();
    return { data, lines: [`tokens are now signed by the key ${data.kid}`] };
  },
};
