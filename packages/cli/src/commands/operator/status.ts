import type { OperatorCommand } from "../../operator/definition.js";
import { factLines } from "../../terminal/printing.js";

export const status: OperatorCommand = {
  name: "status",
  summary: "describe the authority, and who you are to it",
  help: `
Example:
  anonattest status --data authority`,

  async run({ client }) {
    const data = await client.getStatus();
    const lines = factLines([
      ["version", data.version],
      ["database", data.database],
      ["issuer", data.issuer],
      ["CA", data.caFingerprint],
      ["groups", data.groups],
      ["caller", `${data.caller.name} (${data.caller.role})`],
    ]);
    const held = data.heldGroups.join(", ");
    const warnings = held ? [`held since a restore, until anonattest recover is run: ${held}`] : [];
    return { data, lines, warnings };
  },
};
