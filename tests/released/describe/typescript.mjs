// The declarations of each entry point, as the compiler understands them. A type is described by
// its structure unless it is exported, so that moving or renaming a private one changes nothing.

import { API, ModifierFlags, SymbolFlags, TypeFlags } from "typescript/sync";
import { ROOT } from "../../../scripts/run.mjs";
import { Facts } from "../facts.mjs";
import { entryPointsOf } from "./packages.mjs";

const OPPOSITE = { takes: "gives", gives: "takes" };
const HIDDEN = ModifierFlags.Private | ModifierFlags.Protected;

/** Programs hand these back to the library but never make one, so they may gain members. */
const MADE_BY_LIBRARY =
  / (Client|Curve|DaaDevice|Device|Field|Gt|Point|Presignature|RevocationList|Tower)$/;

const isForeign = (symbol) => symbol?.declarations[0]?.path.includes("/node_modules/") ?? false;
const isOptional = (symbol) => (symbol.flags & SymbolFlags.Optional) !== 0;
const alternativesOf = (type) => (type.isUnionType() ? type.getTypes() : [type]);
const hasMembers = (type) => type.isObjectType() || type.isIntersectionType();

/** An export of the same entry point goes without that entry point's name. */
const nameFrom = (path, { entry, subject }) =>
  path.startsWith(`${entry} `) ? subject.slice(entry.length + 1) : subject;

/** Arrays, tuples, and what the language or a dependency declares, such as Promise. */
function isBuiltIn(type) {
  const symbol = type.getSymbol();
  const isDeclared = symbol?.flags & (SymbolFlags.Interface | SymbolFlags.Class);
  return type.isTupleType() || (isDeclared && isForeign(symbol));
}

/** A well-known symbol's name ends in a number that differs from run to run. */
const nameOf = ({ name }) => name.replace(/^__@(\w+)@\d+$/, "@$1");

/** Not what is private, nor what is inherited from the language, such as an error's stack. */
function isPublic({ name, flags, valueDeclaration }) {
  if (flags & SymbolFlags.Prototype || name.includes("#")) return false;
  if (/\/node_modules\/@(types|typescript)\//.test(valueDeclaration?.path)) return false;
  return !(valueDeclaration?.resolve().modifierFlags & HIDDEN);
}

class Describer {
  facts = new Facts();
  #checker;
  #released;
  /** The exported types: `{ entry, subject, type }`. */
  #named = [];
  #described = new Set();
  /** The types that are being spelled out, to stop at one that holds itself. */
  #open = new Set();

  constructor(checker, released) {
    this.#checker = checker;
    this.#released = released;
  }

  /** `modules` maps each entry point's short name to its symbol. */
  describeModules(modules) {
    const checker = this.#checker;
    const values = [];
    for (const [entry, module] of modules) {
      const namespace = checker.getTypeOfSymbol(module);
      for (const exported of checker.getExportsOfModule(module)) {
        const isAlias = exported.flags & SymbolFlags.Alias;
        const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
        const subject = `${entry} ${exported.name}`;
        if (symbol.flags & SymbolFlags.Type) {
          this.#named.push({ entry, subject, type: checker.getDeclaredTypeOfSymbol(symbol) });
        }
        // Not a class that is exported only as a type.
        if (checker.getPropertyOfType(namespace, exported.name)) {
          const path = symbol.flags & SymbolFlags.Type ? `${subject}.constructor` : subject;
          values.push([path, checker.getTypeOfSymbol(symbol)]);
        }
      }
    }
    for (const [path, type] of values) this.#describe(path, "gives", type);
    for (const named of this.#named) {
      const verbs = Object.keys(OPPOSITE).filter((verb) => this.#released.has(named.subject, verb));
      const isReached = this.facts.has(named.subject, "takes");
      for (const verb of verbs.length > 0 || isReached ? verbs : ["gives"]) {
        this.#describeNamed(named, verb);
      }
    }
  }

  #describeNamed({ subject, type }, use) {
    const verb = MADE_BY_LIBRARY.test(subject) ? "gives" : use;
    if (this.#described.has(`${subject} ${verb}`)) return;
    this.#described.add(`${subject} ${verb}`);
    const outer = this.#open;
    this.#open = new Set();
    this.#describe(subject, verb, type, { isDefinition: true });
    this.#open = outer;
  }

  #describe(path, verb, type, { isDefinition = false } = {}) {
    const alternatives = alternativesOf(type);
    const tagOf = this.#tagger(alternatives.filter(hasMembers));
    for (const alternative of alternatives) {
      if (!hasMembers(alternative)) this.facts.add(path, verb, this.#wordFor(alternative));
      else if (isBuiltIn(alternative)) this.#describeBuiltIn(path, verb, alternative);
      else {
        const tag = tagOf(alternative);
        const isItself = isDefinition && alternative === type;
        const named = !isItself && this.#exportFor(path, verb, alternative, tag);
        if (named) this.#refer(path, verb, alternative, named);
        else this.#spellOut(path, verb, alternative, tag);
      }
    }
  }

  #wordFor(type) {
    if (type.isErrorType()) throw new Error("a public type does not resolve: build again");
    if (type.isBooleanLiteralType()) return String(type.value);
    if (type.isLiteralType() || type.isIntrinsicType() || type.isTemplateLiteralType()) {
      return this.#checker.typeToString(type);
    }
    return "generic";
  }

  /** Tells the variants of a union apart by a member that is another word in each: {kind="a"}. */
  #tagger(variants) {
    if (variants.length < 2) return () => undefined;
    for (const { name } of variants[0].getProperties()) {
      const types = variants.map((variant) => this.#checker.getTypeOfPropertyOfType(variant, name));
      if (!types.every((type) => type?.isLiteralType())) continue;
      if (new Set(types.map(({ value }) => value)).size < variants.length) continue;
      return (variant) => `{${name}=${this.#wordFor(types[variants.indexOf(variant)])}}`;
    }
    return () => undefined;
  }

  #argumentsOf(type) {
    if (!type.isTypeReference()) return type.getAliasTypeArguments();
    const count = type.isTupleType() ? undefined : type.getTarget().getTypeParameters().length;
    return this.#checker.getTypeArguments(type).slice(0, count);
  }

  #describeArguments(path, verb, type) {
    for (const [index, argument] of this.#argumentsOf(type).entries()) {
      this.#describe(`${path}<${index}>`, verb, argument);
    }
  }

  #describeBuiltIn(path, verb, type) {
    const name = type.isTupleType() ? "tuple" : type.getSymbol().name;
    this.facts.add(path, verb, name);
    // What takes a readonly array takes the other kind too.
    if (name === "ReadonlyArray" && verb === "takes") this.facts.add(path, verb, "Array");
    if (/^(Readonly)?Array$/.test(name)) {
      this.#describe(`${path}[]`, verb, this.#argumentsOf(type)[0]);
    } else if (!name.includes("Array")) this.#describeArguments(path, verb, type);
  }

  /** The export that names a type. None if the release spelled it out here, before it had one. */
  #exportFor(path, verb, type, tag = "object") {
    if (this.#released.has(path, verb, tag)) return undefined;
    const generic = type.isTypeReference() ? type.getTarget() : type;
    const alias = type.getAliasSymbol();
    const isOurAlias = alias && !isForeign(alias);
    const matches = this.#named.filter(
      (named) => named.type === generic || (isOurAlias && named.type.getAliasSymbol() === alias),
    );
    return (
      matches.find((named) => this.#released.has(path, verb, nameFrom(path, named))) ??
      matches.find(({ entry }) => path.startsWith(`${entry} `)) ??
      matches[0]
    );
  }

  #refer(path, verb, type, named) {
    this.facts.add(path, verb, nameFrom(path, named));
    this.#describeNamed(named, verb);
    if (named.type !== type && verb === "gives") this.#describeArguments(path, verb, type);
  }

  #spellOut(outerPath, verb, type, tag) {
    if (this.#open.has(type)) return this.facts.add(outerPath, verb, "recursive");
    this.#open.add(type);
    const path = outerPath + (tag ?? "");
    const [calls, constructs] = [type.getCallSignatures(), type.getConstructSignatures()];
    const kind = constructs.length > 0 ? "class" : calls.length > 0 ? "function" : "object";
    this.facts.add(outerPath, verb, tag ?? kind);
    if (tag) this.facts.add(path, verb, kind);
    for (const signature of [...calls, ...constructs]) this.#describeCall(path, verb, signature);
    for (const { valueType } of type.getIndexInfos()) this.#describe(`${path}[]`, verb, valueType);
    const inherited = (type.isClassOrInterface() && type.getBaseTypes()) || [];
    const builtInBases = inherited.filter((base) => isForeign(base.getSymbol()));
    this.facts.add(`${path} base`, "is", ...builtInBases.map((base) => base.getSymbol().name));
    for (const member of type.getProperties().filter(isPublic)) {
      if (verb === "takes" && !isOptional(member)) this.facts.add(path, "needs", nameOf(member));
      this.#describe(`${path}.${nameOf(member)}`, verb, this.#checker.getTypeOfSymbol(member));
    }
    this.#open.delete(type);
  }

  /** Parameters go by position, since their names are no part of a call. Overloads are merged. */
  #describeCall(path, verb, signature) {
    if (signature.isConstruct && signature.declaration?.resolve().modifierFlags & HIDDEN) return;
    if (verb === "gives") this.facts.add(`${path}(…)`, "takes", "arguments");
    signature.getParameters().forEach((parameter, index) => {
      const declared = this.#checker.getTypeOfSymbol(parameter);
      const type =
        (declared.flags & TypeFlags.TypeParameter && declared.getConstraint()) || declared;
      const { questionToken, dotDotDotToken } = parameter.valueDeclaration?.resolve() ?? {};
      const isNeeded = verb === "gives" && !questionToken && !dotDotDotToken;
      if (isNeeded) this.facts.add(`${path}(…)`, "needs", index);
      this.#describe(`${path}(${index})`, OPPOSITE[verb], type);
    });
    if (!signature.isConstruct) this.#describe(`${path}()`, verb, signature.getReturnType());
  }
}

/** `files` maps a short name for each entry point to its declarations. */
export function describeDeclarations(files, released) {
  const api = new API({ cwd: ROOT });
  try {
    const { options } = api.parseCommandLine([
      ...["--strict", "--exactOptionalPropertyTypes", "--module", "nodenext"],
      ...["--lib", "es2023,dom", "--types", "node"],
    ]);
    const { checker } = api.createProgram(Object.values(files), options).getProject();
    const describer = new Describer(checker, released);
    describer.describeModules(
      Object.entries(files).map(([entry, file]) => [entry, checker.getSymbolOfSourceFile(file)]),
    );
    return describer.facts;
  } finally {
    api.close();
  }
}

export function describe(released) {
  const files = entryPointsOf(ROOT)
    .filter(({ files }) => files["import.types"])
    .map(({ specifier, files }) => [specifier.replace("anonattest/", ""), files["import.types"]]);
  return describeDeclarations(Object.fromEntries(files), released);
}
