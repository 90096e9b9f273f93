import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/run.mjs";
import { scratchFolder } from "../support/processes.ts";
import { describeCommand, observe } from "./describe/cli.mjs";
import { describeFiles } from "./describe/fixtures.mjs";
import { describeDocument } from "./describe/openapi.mjs";
import { describePackage } from "./describe/packages.mjs";
import { describeDeclarations } from "./describe/typescript.mjs";
import { compare, Facts } from "./facts.mjs";
import { withAdditions } from "./snapshots.mjs";
import { expectAsReleased, replaced } from "./support.ts";

test.each(["packages", "typescript", "cli", "openapi", "fixtures"])(
  "%s: as released",
  expectAsReleased,
);

test("adding to a snapshot keeps all its lines", () => {
  expect(withAdditions("b is: 1\nd is: 1\n", ["c is: 1"])).toBe("b is: 1\nc is: 1\nd is: 1\n");
});

describe("a change of types", () => {
  const RELEASED = `
    interface Options { group: Uint8Array; ca?: Uint8Array; hash?: "sha256" | "sha512" }
    export interface Verdict { status: "valid" | "invalid"; hint?: string; lists: { n: number }[] }
    export type Event = { kind: "up"; since: number } | { kind: "down"; since: number };
    export declare class Pool { private size; constructor(size: number); close(): void }
    export declare function verify(options: Options, text: string, raw?: boolean): Promise<Verdict>;
    export {};`;

  // Each is a replacement, and the first break that it gives.
  const BREAKS = [
    ["export declare function", "declare function", "removed: m verify gives: function"],
    ["export type", "type", 'removed: m Event gives: {kind="up"} | {kind="down"}'],
    ["ca?: Uint8Array;", "", "removed: m verify(0).ca takes: undefined | Uint8Array"],
    ["ca?:", "ca:", "removed: m verify(0).ca takes: undefined"],
    ["group:", "key: string; group:", "incompatible: m verify(0) needs: key"],
    [' | "sha512"', "", 'removed: m verify(0).hash takes: "sha512"'],
    [' | "invalid"', "", 'removed: m Verdict.status gives: "invalid"'],
    ["status:", "status?:", "incompatible: m Verdict.status gives: undefined"],
    ["n: number", "n: bigint", "removed: m Verdict.lists[].n gives: number"],
    ['"down"; since: number', '"down"', 'removed: m Event{kind="down"}.since gives: number'],
    ["close()", "private close()", "removed: m Pool.close gives: function"],
    ["size: number", "size: number, name: string", "incompatible: m Pool.constructor(…) needs: 1"],
    [", raw?: boolean", "", "removed: m verify(2) takes: undefined | false | true"],
    ["Promise<Verdict>", "Verdict", "removed: m verify() gives: Promise"],
  ];
  // Each is a replacement, and the first addition that it gives.
  const HARMLESS = [
    ["ca?:", "key?: string; ca?:", "m verify(0).key takes: undefined | string"],
    ["group:", "group?:", "m verify(0).group takes: undefined"],
    ['"valid"', '"valid" | "late"', 'm Verdict.status gives: "late"'],
    ["interface Options", "export interface Options", "m Options gives: object"],
    ["hint?:", "hint:", undefined],
    ["text:", "message:", undefined],
    ["private size;", "", undefined],
  ];

  // One program holds them all, since each takes the compiler a while to start.
  const folder = scratchFolder();
  const changes = [["", ""], ...BREAKS, ...HARMLESS];
  const files = changes.map(([from, to], index) => {
    writeFileSync(join(folder, `${index}.d.ts`), replaced(RELEASED, from, to));
    return [`m${index}`, join(folder, `${index}.d.ts`)];
  });
  const spelledOut = files.map(([name]) => `${name} verify(0) takes: object`).join("\n");
  const lines = describeDeclarations(Object.fromEntries(files), Facts.parse(spelledOut)).lines();
  const factsOf = (index) => {
    const own = lines.filter((line) => line.startsWith(`m${index} `));
    return Facts.parse(own.map((line) => line.replace(/^m\d+/, "m")).join("\n"));
  };
  const outcomeOf = (from, to) =>
    compare(factsOf(0), factsOf(changes.findIndex(([a, b]) => a === from && b === to)));

  test.each(BREAKS)("%j to %j is a break", (from, to, line) => {
    expect(outcomeOf(from, to).breaks[0]).toBe(line);
  });

  test.each(HARMLESS)("%j to %j is not", (from, to, line) => {
    const { breaks, additions } = outcomeOf(from, to);
    expect([breaks, additions[0]]).toEqual([[], line]);
  });
});

test("a package that loses a program, a file or an export is a break", async () => {
  async function factsOf(files) {
    const folder = scratchFolder();
    const exports = { "./a": { import: { types: "./a.d.ts", default: "./a.mjs" } } };
    const manifest = { name: "p", engines: { node: ">=20" }, bin: { run: "run.js" }, exports };
    writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const facts = new Facts();
    await describePackage(facts, folder);
    return facts;
  }
  const released = await factsOf({ "run.js": "", "a.d.ts": "", "a.mjs": "export let x, y;" });
  expect(compare(released, await factsOf({ "a.mjs": "export let x;" })).breaks).toEqual([
    "removed: p bin is: run",
    "removed: p/a conditions is: import.types",
    "removed: p/a import is: y",
  ]);
});

test("a command line that loses a command or a flag, or needs another, is a break", async () => {
  async function factsOf(commands) {
    const folder = scratchFolder();
    const commander = JSON.stringify(join(ROOT, "node_modules/commander"));
    const source = `const p = new (require(${commander}).Command)("p").version("1"); ${commands}`;
    writeFileSync(join(folder, "main.cjs"), source);
    const facts = new Facts();
    describeCommand(facts, (await observe(join(folder, "main.cjs"), [], folder)).program);
    return facts;
  }
  const released = await factsOf(`
    p.command("link");
    p.command("sign").argument("[file]").option("--raw").option("--key <file>").option("--ca <f>");`);
  const current = await factsOf(`
    p.command("sign").argument("<file>").requiredOption("--key <file>").option("--ca");`);
  expect(compare(released, current).breaks).toEqual([
    "removed: p takes: link",
    "removed: p link takes: --help",
    "removed: p sign takes: --raw | --ca <value>",
    "incompatible: p sign needs: operand 1 | --key",
  ]);
});

describe("a change of OpenAPI", () => {
  const json = (schema) => ({ content: { "application/json": { schema } } });
  const object = (properties, ...required) => ({ type: "object", properties, required });
  const name = { type: "string", maxLength: 64 };
  const post = {
    operationId: "add",
    security: [{ bearer: ["read-only"] }],
    parameters: [{ name: "limit", in: "query", schema: { type: "integer" } }],
    requestBody: json(object({ name, label: { type: "string" } }, "name")),
    responses: { 201: json({ $ref: "#/components/schemas/Group" }), 304: {} },
  };
  const Group = object({ id: { type: "string" }, status: { enum: ["on", "off"] } }, "id");
  const RELEASED = JSON.stringify({
    paths: { "/a": { post } },
    components: { schemas: { Group } },
  });
  const released = describeDocument(JSON.parse(RELEASED), new Facts());
  const breaksOf = (from, to) =>
    compare(released, describeDocument(JSON.parse(replaced(RELEASED, from, to)), released)).breaks;

  test.each([
    ['"/a"', '"/b"', "removed: add is: POST /a"],
    ['"limit"', '"most"', "removed: add query.limit takes: absent | integer"],
    ['"label"', '"title"', "removed: add body.label takes: absent | string"],
    ['["name"]', '["name","label"]', "removed: add body.label takes: absent"],
    ["64", "63", "incompatible: add body.name needs: maxLength 63"],
    ["64", "65", undefined],
    ['"read-only"', '"admin"', "incompatible: add needs: admin"],
    [',"304":{}', "", "removed: add status is: 304"],
    [',"off"', "", 'removed: add 201.status gives: "off"'],
    [',"off"', ',"off","held"', undefined],
    ['["id"]', "[]", "incompatible: add 201.id gives: absent"],
  ])("%s to %s gives %s", (from, to, line) => {
    expect(breaksOf(from, to)[0]).toBe(line);
  });

  test("that adds a required field is a break, and an optional one is not", () => {
    const withKey = (required) =>
      breaksOf('},"required":["name"', `,"key":{}},"required":[${required}`);
    expect(withKey('"name","key"')).toEqual(["incompatible: add body needs: key"]);
    expect(withKey('"name"')).toEqual([]);
  });
});

test("a fixture that is written again, or lost, is a break", () => {
  function factsOf(files) {
    const root = scratchFolder();
    mkdirSync(join(root, "t/format-1"), { recursive: true });
    for (const [name, text] of Object.entries(files))
      writeFileSync(join(root, "t/format-1", name), text);
    return describeFiles(root, ["t"]);
  }
  const { breaks } = compare(factsOf({ a: "1", b: "2", c: "3" }), factsOf({ a: "1", b: "two" }));
  expect(breaks.map((line) => line.split(" ")[1])).toEqual(["t/format-1/b", "t/format-1/c"]);
});
