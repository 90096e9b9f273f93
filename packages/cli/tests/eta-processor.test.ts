import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, createCurve, PROGRAMS, SECURITY_WARNING } from "@anonattest/eta";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { exampleOf, runExamples, scratchFolder } from "../../../tests/support/processes.ts";
import { warmAnonattest } from "../../../tests/support/warm-cli.ts";

const cwd = scratchFolder();
const WARNING = `warning: ${SECURITY_WARNING}\n`;

function eta(line, input) {
  const result = warmAnonattest(["eta", ...line.split(" ")], { cwd, input });
  return { ...result, stderr: result.stderr.replace(WARNING, "") };
}
const jsonOf = (line, input) => JSON.parse(eta(`${line} --json`, input).stdout);
const save = (name, contents) => writeFileSync(join(cwd, name), contents);
const read = (name, encoding) => readFileSync(join(cwd, name), encoding);

const LOOP = "Inc(G[1], F[])\ntop: Squaring(V[0,1], F[0]) ; é\nFor(3)\nJmp(top)\nend: Jmp(end)\n";
const LOOP_WORDS = [0x4480, 0x20c1, 0xa003, 0x9001, 0x9004];
save("loop.asm", LOOP);

test("each help warns, and its example runs", () => {
  for (const command of ["assemble", "run", "source"]) {
    const { stdout } = warmAnonattest(["eta", command, "--help"]);
    expect(stdout).toContain("59 bits");
    expect(stdout).not.toMatch(/.{81}/);
    expect(runExamples(cwd, exampleOf("eta", command))).not.toBe("");
  }
  expect(read("mine.asm", "utf8")).toBe(PROGRAMS["barreto-beuchat"].source);
});

test("a built-in program gives a known pairing of the given points", () => {
  const { curves } = JSON.parse(readFileSync(join(ROOT, "tests/vectors/eta-t.json"), "utf8"));
  const { p, q, ronan } = curves[0].pairings.findLast(({ p, q }) => p && q && p[0] !== q[0]);
  const args = ["eta", "run", "--program", "ronan", "--p", p.join(), "--q", q.join(), "--json"];
  const { exit, stdout, stderr } = warmAnonattest(args);
  expect({ exit, stderr }).toEqual({ exit: 0, stderr: WARNING });
  expect(JSON.parse(stdout)).toMatchObject({
    status: "halted",
    match: "ronan",
    banks: { G: ronan },
  });
});

test.each(["hex", "bin", "asm"])("a .%s file keeps its words and its curve", async (extension) => {
  const file = `written.${extension}`;
  const { words } = assemble(await createCurve({ m: 29, b: 1 }), PROGRAMS.ronan.source);
  expect(jsonOf(`assemble --program ronan --m 29 --b 1 --out ${file}`).words).toEqual(words);
  expect(jsonOf(`assemble ${file}`).words).toEqual(words);
  expect(jsonOf("run -", read(file))).toMatchObject({ m: 29, b: 1, match: "ronan" });
  expect(eta(`run ${file} --m 353`)).toMatchObject({
    exit: 64,
    stderr: expect.stringContaining(`${file} was assembled for m = 29, b = 1`),
  });
});

test("the formats of version 1 are fixed, and a later version is refused", () => {
  const hex = "// anonattest eta hex, version 1, m = 11, b = 0\n4480\n20c1\na003\n9001\n9004\n";
  const fields = Buffer.from("0001000b00000005448020c1a00390019004", "hex");
  const binary = Buffer.concat([Buffer.from("anonattest eta\0\0"), fields]);
  expect(eta("assemble loop.asm --m 11 --format hex").stdout).toBe(hex);
  eta("assemble loop.asm --m 11 --format binary --out loop");
  expect(read("loop")).toEqual(binary);

  for (const [contents, cause] of [
    [hex.replace("version 1", "version 2"), "stdin: it has version 2"],
    [Buffer.from(binary).fill(2, 17, 18), "stdin: it has version 2"],
    [binary.subarray(0, -2), "stdin: it is cut short"],
    [binary.subarray(0, 17), "stdin: it is cut short"],
    [hex.replace(", b = 0", ""), "stdin: the line with its version names no curve"],
    [hex.replace("a003", "a003 a00"), "stdin:4:6: expected a word"],
    [eta("assemble loop.asm").stdout, "stdin: a listing is only for reading"],
    ["; nothing\n", "stdin: it has no words"],
    ["0000\n".repeat(4097), "stdin: it has 4097 words"],
    [Buffer.alloc(3 << 20, ";"), "larger than the limit"],
  ]) {
    save("stdin", contents);
    expect(eta("run stdin"), cause).toMatchObject({
      exit: 8,
      stderr: expect.stringContaining(cause),
    });
  }
});

test("a program is read however it was saved", () => {
  const windows = `\ufeff${LOOP.replaceAll("\n", "\r\n")}`;
  for (const contents of [
    windows,
    Buffer.from(windows, "utf16le"),
    Buffer.from(LOOP, "latin1"),
    `face :\n${LOOP}`,
    "4480 20C1 // without a header\r\n0xa003,9001\r\n\r\n9004",
  ]) {
    expect(jsonOf("assemble -", contents).words).toEqual(LOOP_WORDS);
  }
});

test("a file keeps its curve below a title, and with other spaces", () => {
  const hex = "// Mine\r\n //\u00a0anonattest\teta hex,  version 1, m=29, b = 1 (é)\r\n9000";
  expect(jsonOf("assemble -", hex)).toMatchObject({ m: 29, b: 1, words: [0x9000] });
});

test("--out replaces only what eta assemble wrote", () => {
  save("other.asm", LOOP);
  for (const file of ["loop.asm", "other.asm"]) {
    expect(eta(`assemble loop.asm --out ${file}`).exit).toBe(64);
    expect(read(file, "utf8")).toBe(LOOP);
  }
  // Four words make a file of 32 bytes, like a secret key.
  const twice = [1, 2].map(() => eta("assemble - --out short.bin", "0000 ".repeat(4)).exit);
  expect(twice).toEqual([0, 0]);
});

test("an error reads file:line:column, then the calls and a hint", () => {
  save("bad.asm", ".macro down(n)\n  For(n)\n  down(n - 1)\n.endmacro\ndown(9)\n");
  expect(eta("assemble bad.asm")).toEqual({
    exit: 8,
    stdout: "",
    stderr: `error: bad.asm:2:7: For cannot take 0
${"  in down, called at bad.asm:3:3\n".repeat(3)}  ...
  in down, called at bad.asm:5:1
hint: use 1 to 4095
`,
  });
});

test.each([
  [
    "a: Wait(0)\nJmp(a)",
    "cycle-limit",
    /^error: stdin:1: .* limit of 1000000\nhint: .*--cycle-limit\n$/,
  ],
  [
    ".macro m()\n.word 0xc000\n.endmacro\nm()",
    "illegal-instruction",
    /stdin:2: .*\n.* at stdin:4\n/,
  ],
  ["Wait(0)", "past-the-end", /^error: stdin: at address 1, cycle 1: .*\nhint: end the program/],
])("%j ends with a fault", (source, kind, message) => {
  const { exit, stdout, stderr } = eta("run - --json", source);
  expect({ exit, ...JSON.parse(stdout) }).toMatchObject({
    exit: 1,
    status: "faulted",
    fault: { kind },
  });
  expect(stderr).toMatch(message);
});

test.each([
  ["--break top", { status: "breakpoint", cycles: 1, line: 2 }],
  ["--break 0", { status: "breakpoint", cycles: 0 }],
  ["--break top --break 0x2 --hit 4", { status: "breakpoint", cycles: 5, loopCounter: 1 }],
  ["--break top --hit 4", { status: "halted", cycles: 9, match: "neither" }],
  ["--break top --hit 3 --steps 5", { status: "steps", cycles: 5 }],
  ["--cycle-limit 4", { status: "faulted", cycles: 4 }],
  ["--m 11 --inputs 3,0x7ff --r 0AB", { r: "ab", banks: { F: ["0003", "07ff", "0000", "0000"] } }],
])("run %s", (flags, report) => {
  expect(jsonOf(`run loop.asm ${flags}`)).toMatchObject(report);
});

test("a long trace is whole, and ends when its reader leaves", () => {
  const { trace, cycles } = jsonOf("run --program ronan --m 47 --trace");
  expect(trace.length).toBeGreaterThan(1000);
  expect(trace.reduce((sum, entry) => sum + entry.cycles, 0)).toBe(cycles);
  expect(jsonOf("run loop.asm --trace --steps 0").trace).toEqual([]);

  save("endless.asm", "a: Wait(0)\nJmp(a)");
  const endless = "anonattest eta run endless.asm --trace --cycle-limit 4294967295";
  runExamples(cwd, `{ ${endless} || echo $? > exit; } | head -1`);
  expect(read("exit", "utf8")).toBe("141\n");
});

test.each([
  ["run", 64, "no program is given"],
  ["run loop.asm --program ronan", 64, "both a file and --program"],
  ["run ronan", 66, "hint: for the built-in program, give --program ronan"],
  ["run loop.asm --break tpo", 64, "from 0 to 4, or a label: top, end"],
  ["run loop.asm --break 5", 64, "--break 5 is no place"],
  ["run loop.asm --hit 2", 64, "add --break"],
  ["run loop.asm --p infinity", 64, "no coordinates"],
  ["run loop.asm --p 1,2", 8, "--p: the point is not on the curve"],
  ["run loop.asm --inputs 1,2,3,4,5", 64, "--inputs has 5 elements"],
  ["run loop.asm --m 11 --inputs 1,800", 8, "F[1] of --inputs"],
  ["run loop.asm --r -1", 64, "--r is not an integer in hex"],
  ["assemble loop.asm --format hex --json", 64, "both go to standard output"],
  ["source tate", 64, "give barreto-beuchat or ronan"],
])("%s is refused", (line, exit, cause) => {
  expect(eta(line)).toEqual({ exit, stdout: "", stderr: expect.stringContaining(cause) });
});
