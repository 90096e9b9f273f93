// The issuer, two devices and the verifier, all in one page.

import {
  createCa,
  createIssuer,
  createMember,
  createRevocationList,
  createVerifierPool,
} from "anonattest/epid";

const table = document.querySelector("table");

function addRow(...cells) {
  const row = table.tBodies[0].insertRow();
  for (const text of cells) row.insertCell().textContent = text;
}

const authority = await createCa();
const issuer = await createIssuer();
const trusted = { ca: authority.certificate, group: authority.sign("group", issuer.group) };
const thermostatKey = issuer.issueKey();
const doorbellKey = issuer.issueKey();

// The issuer revokes whoever made this signature, without learning which device that was.
const reported = (await createMember({ ...trusted, key: doorbellKey })).sign("spam");
const list = await createRevocationList({ kind: "sigRl", ...trusted });
list.add({ signature: reported });
const sigRl = authority.sign("sigRl", list.toBytes());

const pool = await createVerifierPool({ ...trusted, sigRl, workers: 2 });
table.caption.textContent = `SigRL version ${list.version}, ${list.count} entry; ${pool.workers} workers`;

async function attest(name, options) {
  const challenge = crypto.getRandomValues(new Uint8Array(32));
  const member = await createMember({ ...trusted, ...options });
  try {
    const { status, explanation } = await pool.verify(member.sign(challenge), challenge);
    addRow(name, status, explanation);
  } catch (error) {
    addRow(name, error.code, error.explanation);
  }
}

await attest("thermostat", { key: thermostatKey, sigRl });
await attest("doorbell", { key: doorbellKey });
await attest("doorbell, updated", { key: doorbellKey, sigRl });
await pool.close();
table.setAttribute("aria-busy", "false");
