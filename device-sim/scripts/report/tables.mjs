// The tables of docs/firmware-curves.md: the protocols on FP256BN, the method and the reductions.

import { code, millions, row, TITLES, table, tableByCore, whole } from "./markdown.mjs";

/** Intel's figures are of the tiny member of its EPID SDK 8.0.0, on the same three cores. */
const HEADLINES = [
  row("Sign, instructions", "epidSign", millions, "700M / 1,495M / 748M", "573M cycles"),
  row("Verify, instructions", "epidVerify", millions, "no verifier", "1,020M cycles"),
  row("Sign after presigning, instructions", "onlineSign", whole, "65.5M / 158M / 72.0M", ""),
  row("Issuer, member and verifier, bytes", "libraryBytes", whole, "", "22 kB"),
  row("Join and sign, bytes", "memberBytes", whole, "17.3 / 18.1 / 21.3 kB, no join", ""),
  row(
    "Stack to sign or verify, bytes",
    "stackBytes",
    whole,
    "3,896 / 3,988 / 3,968",
    "about 10 kB",
  ),
  row("Group and member in RAM, bytes", "contextBytes", whole, "3,703", ""),
];

export const EPID_STEPS = [
  row("Sign, for each SigRL entry", "signPerEntry", millions),
  row("The same when streaming", "streamPerEntry", millions),
  row("Verify, for each SigRL entry", "verifyPerEntry", millions),
  row("Ask to join", "joinRequest", millions),
  row("Finish the join", "joinFinish", millions),
  row("Load a group", "groupLoad", millions),
  row("Load a member", "memberLoad", millions),
  row("The same with stored pairings", "memberLoadPrecomputed", millions),
];

const INSTRUCTIONS = [
  row("Presign", "presign", millions),
  ...EPID_STEPS,
  row("Check a CA's signature", "p256Verify", millions),
];

export const EPID_STACKS = [
  row("Stack to sign", "signStackBytes", whole),
  row("Stack to verify", "verifyStackBytes", whole),
  row("Stack to load, join or issue", "otherStackBytes", whole),
];

const BYTES = [
  row("Flash for the P-256 check", "p256Bytes", whole),
  row("Flash with every EPID function", "everyFunctionBytes", whole),
  ...EPID_STACKS,
  row("RAM for a group", "groupContextBytes", whole),
  row("RAM for a member", "memberContextBytes", whole),
  row("RAM for an issuer", "issuerContextBytes", whole),
  row("RAM for a presignature", "presignatureBytes", whole),
];

const DAA = [
  row("Sign as a whole member, instructions", "daaSign", millions),
  row("The same with a basename", "daaSignWithBasename", millions),
  row("Verify, instructions", "daaVerify", millions),
  row("The secure signer's proof, instructions", "daaProve", millions),
  row("The same with a basename", "daaProveWithBasename", millions),
  row("The secure signer alone, bytes of flash", "daaSignerBytes", whole),
  row("The secure signer alone, bytes of stack", "daaSignerStackBytes", whole),
  row("A whole member, bytes of flash", "daaMemberBytes", whole),
  row("Stack to sign as a whole member, bytes", "daaSignStackBytes", whole),
  row("Stack to check a credential or verify, bytes", "daaStackBytes", whole),
];

const reduction = (label, method, ...others) => [
  label,
  ({ reductions }) => whole(reductions[method]),
  ...others,
];
const paperOver = (label, method) => [
  `The paper's with a table ÷ ${label}`,
  ({ reductions }) => (reductions.paperWithTable / reductions[method]).toFixed(2),
  "",
];
const REDUCTIONS = [
  reduction("The paper's, as the core has it for scalars", "paper", "63"),
  reduction("The paper's, with a table of shifted constants", "paperWithTable", "63"),
  reduction("Barrett's, full products", "fullBarrett", "136"),
  reduction("Barrett's, truncated products", "barrett", "87"),
  reduction("Montgomery's", "montgomery", "72"),
  reduction("Montgomery's as it ships", "shipped", "72"),
  paperOver("full Barrett", "fullBarrett"),
  paperOver("truncated Barrett", "barrett"),
];

const cyclesTable = ({ none, engine, pka }) =>
  table(
    ["Modelled cycles on the Pico", "Software", "Engine", "PKA"],
    [["A whole sign command", ...[none, engine, pka].map(millions)]],
  );

/** Each is one string. No two begin with the same cell. */
export function tablesOf(report) {
  const cores = Object.keys(TITLES);
  const byCore = (...parts) => tableByCore(report, ...parts);
  const { entryPoints } = report[cores[0]];
  const { modelledSignCycles } = report["cortex-m0plus"];
  return [
    byCore("Figure", HEADLINES, "Intel's signer on these cores", "The paper, on Curie"),
    byCore("Instructions", INSTRUCTIONS),
    byCore("Bytes", BYTES),
    byCore("ECC-DAA", DAA),
    table(
      ["DAA size", "Functions kept, after `anonattest_daa_`"],
      [
        ["`daaSignerBytes`", code(entryPoints.daaSigner)],
        ["`daaMemberBytes`", `Those, and ${code(entryPoints.daaMember)}`],
      ],
    ),
    table(
      ["Size", "Functions kept, after `anonattest_epid_`"],
      [
        ["`memberBytes`", code(entryPoints.member)],
        ["`libraryBytes`", `Those, and ${code(entryPoints.library)}`],
      ],
    ),
    table(
      ["Core", "Compiler", "Flags"],
      cores.map((core) => [TITLES[core], report[core].compiler, code([report[core].flags])]),
    ),
    byCore("Instructions to reduce", REDUCTIONS, "Word products"),
    ...(modelledSignCycles ? [cyclesTable(modelledSignCycles)] : []),
  ];
}
