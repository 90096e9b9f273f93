// What C headers declare, as the pinned Clang understands them.

import { run } from "../../../scripts/run.mjs";
import { toolchainEnv } from "../../../scripts/toolchain.mjs";

const MACRO_PREFIX = "value_of_";

function clang(source, flags) {
  const options = { input: source, stdio: ["pipe", "pipe", 2], maxBuffer: 1 << 26 };
  const args = ["-std=c11", "-ffreestanding", ...flags, "-x", "c", "-"];
  return String(run("clang", args, { ...options, env: toolchainEnv() }));
}

const childrenOf = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const spell = ({ type }) => type.qualType.replaceAll("_Bool", "bool");
const valueIn = (node) => node.value ?? node.inner?.map(valueIn).find(Boolean);

function* enumeratorsOf(node) {
  let next = 0n;
  for (const enumerator of childrenOf(node, "EnumConstantDecl")) {
    const value = BigInt(valueIn(enumerator) ?? next);
    yield [enumerator.name, String(value)];
    next = value + 1n;
  }
}

/** A field's place is part of it, since an initialiser may go by position. */
const fieldsOf = (name, record) =>
  childrenOf(record, "FieldDecl").map((field, index) => [
    `${name}.${field.name}`,
    `field ${index}, ${spell(field)}`,
  ]);

/**
 * `[name, meaning]` for each function, type, field, enumerator and macro whose name matches `ours`.
 * A macro that only renames a function gives the function its name in the source.
 */
export function declarationsIn(headers, flags, ours) {
  const includes = headers.map((path) => `#include "${path}"\n`).join("");
  const macros = [...clang(includes, [...flags, "-E", "-dM"]).matchAll(/^#define (\S+) (.+)$/gm)]
    .map(([, name, body]) => ({ name, body }))
    .filter(({ name }) => ours.test(name) && name !== "ANONATTEST_BLS12_381");
  const isNumber = ({ name, body }) => /^[A-Z0-9_]+$/.test(name) && !body.startsWith('"');
  const sourceNames = new Map();
  const declarations = [];
  for (const { name, body } of macros.filter((macro) => !isNumber(macro))) {
    if (name.includes("("))
      declarations.push([name.split("(")[0], `macro of ${name.split(",").length}`]);
    else if (body.startsWith('"')) declarations.push([name, body]);
    else sourceNames.set(body, name);
  }

  // As enumerators, the macros are evaluated by the compiler.
  const values = macros
    .filter(isNumber)
    .map(({ name }) => `enum { ${MACRO_PREFIX}${name} = ${name} };`);
  const dump = ["-fsyntax-only", "-Xclang", "-ast-dump=json"];
  const { inner: nodes } = JSON.parse(clang(includes + values.join("\n"), [...flags, ...dump]));
  for (const [index, node] of nodes.entries()) {
    const { kind, name } = node;
    if (kind === "FunctionDecl") declarations.push([sourceNames.get(name) ?? name, spell(node)]);
    if (kind === "TypedefDecl") declarations.push([name, spell(node)]);
    if (kind === "RecordDecl") declarations.push(...fieldsOf(name ?? nodes[index + 1].name, node));
    if (kind === "EnumDecl") declarations.push(...enumeratorsOf(node));
  }
  return declarations
    .map(([name, meaning]) => [name.replace(MACRO_PREFIX, ""), meaning])
    .filter(([name]) => ours.test(name));
}
