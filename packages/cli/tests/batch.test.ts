import { spawn as start } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { createMember } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { ENCODINGS, joined, TEXT_FORMS } from "../../../tests/support/forms.ts";
import { anonattest, CLI, scratchFolder, spawn } from "../../../tests/support/processes.ts";
import { fc } from "../../../tests/support/properties.ts";
import { group, key, toHex, vector, vectorPath } from "../../../tests/support/vectors.ts";
import { Progress } from "../src/batch/progress.ts";
import { LINE_LIMIT, parseRequest } from "../src/batch/request.ts";
import { linesOf } from "../src/files/lines.ts";
import { EPID } from "../src/schemes/epid.ts";

const member = await createMember({ group, key });
const message = "größe 🌡";
const signed = member.sign(message);
const signature = TEXT_FORMS.base64(signed);
const leaked = await createMember({ group, key: vector("sha256/member-key-revoked.bin") });
const revoked = toHex(leaked.sign(message));
const good = JSON.stringify({ signature, message });
const COMMAND = ["verify", "--group", vectorPath("sha256/group.bin"), "--batch"];

function batch(input, ...flags) {
  const { exit, stdout, stderr } = anonattest([...COMMAND, ...flags], { input });
  return {
    exit,
    stdout,
    stderr,
    results: stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  };
}
const linesFor = (objects) => objects.map((object) => JSON.stringify(object)).join("\n");
const statusesOf = ({ results }) => results.map(({ status }) => status);

test.each(["0", "3"])("results keep the order of their lines, with %s workers", (workers) => {
  const cases = [
    [{ signature, message }, "valid"],
    [{ signature: revoked, message }, "revoked-key"],
    [{ signature: "00", message }, "malformed"],
    [{ signature, message: "other" }, "invalid"],
    [{ message }, "malformed"],
  ];
  const lines = Array.from({ length: 120 }, (_, id) => [
    { id, ...cases[id % 5][0] },
    cases[id % 5][1],
  ]);
  const flags = ["--workers", workers, "--priv-rl", vectorPath("sha256/privrl-3.bin")];
  const { exit, results, stderr } = batch(linesFor(lines.map(([line]) => line)), ...flags);
  expect(results).toMatchObject(lines.map(([{ id }, status]) => ({ line: id + 1, id, status })));
  expect({ exit, stderr }).toEqual({ exit: 3, stderr: "" });
});

test("a signature may be in any text form, and a message in the one that its field names", () => {
  const bytes = Buffer.from(message);
  const lines = [
    ...Object.values(TEXT_FORMS).map((write) => ({ sig: write(signed), msg: message })),
    { signature, messageHex: toHex(bytes), device: "ignored", basename: null },
    { Signature: signature, msg_base64: bytes.toString("base64url"), message: null },
    { signature: toHex(member.sign("")), message: "" },
    { signature: toHex(member.sign("00ff")), message: "00ff" },
  ];
  const run = batch(linesFor(lines));
  expect([run.exit, statusesOf(run)]).toEqual([0, lines.map(() => "valid")]);
});

test.each(Object.entries(ENCODINGS))(
  "a file in %s is read, and blank lines are skipped",
  (_, encode) => {
    const path = join(scratchFolder(), "in.jsonl");
    writeFileSync(path, encode(`${good}\n\n  \n${good}`));
    expect(batch("", path).results).toMatchObject(
      [1, 4].map((line) => ({ line, status: "valid" })),
    );
  },
);

test("one bad line gives one bad result", () => {
  const bad = [
    [good.slice(0, -1), "not JSON"],
    [`[${good}]`, "an array"],
    ["null", "not an object"],
    [Buffer.from(good, "latin1"), "not UTF-8"],
    [linesFor([{ signature }]), "no message"],
    [linesFor([{ signature, message: 5 }]), "not a string"],
    [linesFor([{ signature, sig: signature, message }]), "signature twice"],
    [linesFor([{ signature, message, msgHex: "00" }]), "message twice"],
    [linesFor([{ signature, messageHex: "hello" }]), "not hex"],
    [linesFor([{ signature, message: "\ud800" }]), "surrogate"],
    [linesFor([{ signature, message, basename: "shop" }]), 'cannot set "basename"'],
    [linesFor([{ signature: toHex(key), message }]), "a member key, not a signature"],
    [`{"id":${"[".repeat(1e5)}${"]".repeat(1e5)}}`, "nested too deeply"],
  ];
  const { exit, results, stdout } = batch(
    joined(...bad.flatMap(([line]) => [line, `\n${good}\n`])),
  );
  const expected = bad.flatMap(([, cause]) => [
    { status: "malformed", explanation: expect.stringContaining(cause), hint: expect.any(String) },
    { status: "valid" },
  ]);
  expect(results).toMatchObject(expected);
  expect(exit).toBe(8);
  expect(stdout).not.toContain(toHex(key).slice(-16));
});

test("an id comes back as it was, and cannot steer a terminal", () => {
  const ids = [
    "12345678901234567890123",
    "1.50",
    '"007"',
    "null",
    '{"a":[1]}',
    '{"a":[12345678901234567890123,1e400],"id":"}, \\" \\\\"}',
    '"\\u009b2J\\u202e"',
  ];
  const { stdout } = batch(ids.map((id) => `{"id": ${id}}`).join("\n"));
  expect([...stdout.matchAll(/"id":(.*),"status"/g)].map(([, id]) => id)).toEqual(ids);
});

test("a line gets the hint about a trailing newline", () => {
  expect(batch(linesFor([{ signature, message: `${message}\n` }])).results).toMatchObject([
    { status: "invalid", hint: expect.stringContaining("without its trailing newline") },
  ]);
});

test("a result comes while the input is still open, and a reader that leaves ends the run", async () => {
  const child = start(process.execPath, [CLI, ...COMMAND]);
  const errors = child.stderr.toArray();
  child.stdin.write(`${good}\n`);
  const [first] = await once(createInterface(child.stdout), "line");
  expect(JSON.parse(first).status).toBe("valid");
  child.stdout.destroy();
  await once(child.stdout, "close");
  child.stdin.write(`${good}\n`);
  expect([await once(child, "exit"), await errors]).toEqual([[141, null], []]);
});

test("endless input ends with its reader", () => {
  const script = 'line=$1; shift; yes "$line" | { "$@"; echo "exit $?" >&2; } | head -n 2';
  const { stdout, stderr } = spawn("sh", [
    "-c",
    script,
    "sh",
    good,
    process.execPath,
    CLI,
    ...COMMAND,
  ]);
  expect([stdout.match(/"valid"/g).length, stderr]).toEqual([2, "exit 141\n"]);
});

test.each([
  [["--sig", "x"], 64, "cannot be used with"],
  [["--msg", "x"], 64, "cannot be used with"],
  [["--workers", "many"], 64, "--workers"],
  [["--ca", "-"], 64, "both read standard input"],
  [["absent.jsonl"], 66, "cannot read --batch absent.jsonl"],
  [["."], 66, "directory"],
])("%j exits %i", (flags, exit, cause) => {
  expect(batch(good, ...flags)).toMatchObject({
    exit,
    results: [],
    stderr: expect.stringContaining(cause),
  });
});

test("a group that does not load gives one result, and no input gives none", () => {
  expect(batch(good, "--ca", vectorPath("other-ca.bin"))).toMatchObject({
    exit: 7,
    results: [{ status: "untrusted", input: "group" }],
  });
  expect(batch("")).toMatchObject({ exit: 0, results: [] });
});

test("lines do not depend on where chunks end, and only those past the limit are dropped", async () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "🌡"), maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(line),
      fc.integer({ min: 1, max: 9 }),
      fc.boolean(),
      fc.constantFrom("\n", "\r\n", "\r"),
      async (texts, size, isUtf16, end) => {
        const text = texts.map((each) => each + end).join("");
        const bytes = isUtf16 ? Buffer.from(`\uFEFF${text}`, "utf16le") : Buffer.from(text);
        async function* chunks() {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        }
        const lines = [];
        for await (const each of linesOf(chunks(), 10))
          lines.push([each.number, each.bytes?.toString()]);
        expect(lines).toEqual(
          texts.map((each, i) => [i + 1, Buffer.byteLength(each) > 10 ? undefined : each]),
        );
      },
    ),
  );
});

test("a line without end is refused at its limit", async () => {
  let read = 0;
  async function* endless() {
    for (const chunk = Buffer.alloc(1 << 20); ; read += chunk.length) yield chunk;
  }
  const { value } = await linesOf(endless(), LINE_LIMIT).next();
  expect([parseRequest(value.bytes).bad.reason, read]).toEqual(["too-large", LINE_LIMIT]);
});

test("the progress line has a bar where the size is known, fits the terminal, and gives way", () => {
  const screenOf = (columns, size, steps) => {
    let screen = "";
    const write = (text) => {
      screen = (screen + text).replace(/.*\r/g, "");
    };
    steps(new Progress({ columns, write, clearLine() {} }, size));
    return screen;
  };
  const half = (progress) => progress.advance(50, false);
  expect(screenOf(80, 100, half)).toMatch(/^\[#{12}-{12}\] 50% 1 checked, 1 not valid/);
  expect(screenOf(80, undefined, half)).toMatch(/^1 checked/);
  expect(screenOf(20, 100, half)).toHaveLength(19);
  expect(screenOf(80, 100, (progress) => [half(progress), progress.finish()])).toBe(
    "1 checked, 1 not valid\n",
  );
});

test("the id is the line's own, not one inside another field", () => {
  const line = '{"a": {"id": 9007199254740992}, "b": "\\"id\\": 1", "ID" : [ 9007199254740993 ] }';
  expect(parseRequest(Buffer.from(line), { scheme: EPID }).id).toBe("[9007199254740993]");
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (other, id) => {
      const text = JSON.stringify({ other, id, last: other }, null, "\t");
      expect(parseRequest(Buffer.from(text), { scheme: EPID }).id).toBe(JSON.stringify(id));
    }),
  );
});

test("a failure that was judged before the reader left keeps its code", () => {
  const script = 'yes oops | { "$@"; echo "exit $?" >&2; } | head -n 1';
  const { stderr } = spawn("sh", ["-c", script, "sh", process.execPath, CLI, ...COMMAND]);
  expect(stderr).toBe("exit 8\n");
});

test("UTF-16 without a BOM is named", () => {
  const line = Buffer.from('{"id": 1}', "utf16le");
  for (const bytes of [line, Buffer.from(line).swap16()]) {
    expect(parseRequest(bytes).bad.explanation).toContain("UTF-16 without a BOM");
  }
});
