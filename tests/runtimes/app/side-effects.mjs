// node side-effects.mjs import|require SPECIFIER…: prints what loading those modules changed.

import { createRequire } from "node:module";

const [loader, ...specifiers] = process.argv.slice(2);
const load = loader === "require" ? createRequire(import.meta.url) : (name) => import(name);

/** The properties of the global object, of each global and of its prototype, and the listeners. */
function survey() {
  const found = new Map();
  const record = (path, object) => {
    for (const key of Object(object) === object ? Reflect.ownKeys(object) : []) {
      const { value, get } = Object.getOwnPropertyDescriptor(object, key);
      found.set(`${path}.${String(key)}`, get ?? value);
    }
  };
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (name === "global") continue;
    record(name, globalThis[name]);
    record(`${name}.prototype`, globalThis[name]?.prototype);
  }
  found.delete("process._eventsCount");
  for (const event of process.eventNames()) {
    found.set(`listeners.${String(event)}`, process.listenerCount(event));
  }
  return found;
}

// Node defines many globals on first use, and the first survey is that use.
survey();
const before = survey();
for (const specifier of specifiers) await load(specifier);
const after = survey();
const paths = [...new Set([...before.keys(), ...after.keys()])];
console.log(JSON.stringify(paths.filter((path) => !Object.is(before.get(path), after.get(path)))));
