// The tables of docs/firmware-curves.md: Scott's rows, and the protocols on BLS12-381.

import { millions, row, TITLES, table, tableByCore, whole } from "./markdown.mjs";
import { SCOTT } from "./scott.mjs";
import { EPID_STACKS, EPID_STEPS } from "./tables.mjs";

const CORES = Object.keys(TITLES);

const CURVE_TITLES = {
  fp256bn: "FP256BN",
  "bls12-381": "BLS12-381",
  secp256r1: "secp256r1",
  ed25519: "ed25519",
  c1665: "C1665",
};

const OPERATION_TITLES = {
  g1Mul: "G1 multiplication",
  g2Mul: "G2 multiplication",
  gtPower: "GT power",
  millerLoop: "Miller loop",
  finalExponentiation: "final exponentiation",
  pairing: "pairing",
  mul: "multiplication",
};

const PROTOCOLS = [
  row("EPID sign", "epidSign", millions),
  row("Verify", "epidVerify", millions),
  row("Sign after presigning", "onlineSign", whole),
  ...EPID_STEPS,
  row("DAA sign, as a whole member", "daaSign", millions),
  row("The same with a basename", "daaSignWithBasename", millions),
  row("The secure signer's proof", "daaProve", millions),
  row("The same with a basename", "daaProveWithBasename", millions),
  row("DAA verify", "daaVerify", millions),
];

const MEMORY = [
  row("Flash for EPID's join and sign", "memberBytes", whole),
  row("Flash for its issuer, member and verifier", "libraryBytes", whole),
  ...EPID_STACKS,
  row("RAM for a group and a member", "contextBytes", whole),
  row("Flash for DAA's secure signer alone", "daaSignerBytes", whole),
  row("Its stack", "daaSignerStackBytes", whole),
  row("Flash for a whole member of DAA", "daaMemberBytes", whole),
  row("Its stack to sign", "daaSignStackBytes", whole),
  row("Stack to check a credential or verify", "daaStackBytes", whole),
];

/** A row for each operation, and for each core the two columns that `heads` and `cells` give. */
function operationsTable(report, title, heads, cells) {
  const rows = Object.entries(report[CORES[0]].operations).flatMap(([curve, operations]) =>
    Object.keys(operations).map((name) => [
      `${CURVE_TITLES[curve]} ${OPERATION_TITLES[name]}`,
      ...CORES.flatMap((core) => cells(report[core].operations[curve][name], core, curve, name)),
    ]),
  );
  return table([title, ...CORES.flatMap(heads)], rows);
}

function scottsTime(core, curve, name) {
  const { seconds, megahertz } = SCOTT.boards[core];
  const time = seconds[SCOTT.nearestCurves[curve] ?? curve]?.[name];
  return time ? `${time.toFixed(3)} s = ${(time * megahertz).toFixed(1)}M` : "";
}

function protocolsTable(report, title, rows) {
  const m4 = report["cortex-m4"];
  const onBls = rows.map(([label, cell]) => {
    const [, field] = label.match(/`(\w+)`/);
    const ratio = (m4["bls12-381"][field] / m4[field]).toFixed(1);
    return [label, (figures) => cell(figures["bls12-381"]), ratio];
  });
  return tableByCore(report, title, onBls, "÷ FP256BN, on the M4");
}

export const curveTablesOf = (report) => [
  protocolsTable(report, "Instructions on BLS12-381", PROTOCOLS),
  protocolsTable(report, "Bytes on BLS12-381", MEMORY),
  operationsTable(
    report,
    "Our instructions, his time and cycles",
    (core) => [TITLES[core], `Scott, ${SCOTT.boards[core].megahertz} MHz`],
    ({ instructions }, ...which) => [millions(instructions), scottsTime(...which)],
  ),
  operationsTable(
    report,
    "Bytes for one operation",
    (core) => [`${TITLES[core]} flash`, "Stack"],
    ({ flashBytes, stackBytes }) => [flashBytes, stackBytes].map(whole),
  ),
];
