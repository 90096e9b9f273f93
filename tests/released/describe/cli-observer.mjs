// Loaded before the built command line. At its exit, writes to descriptor 3 the commands that it
// defined and the variables that it read. One process then tells what a hundred --help would.

import { EventEmitter } from "node:events";
import { writeSync } from "node:fs";

// Commander is bundled, so its program is caught as it listens for --version.
let program;
const { on } = EventEmitter.prototype;
EventEmitter.prototype.on = function (event, listener) {
  if (event === "option:version") program = this;
  return on.call(this, event, listener);
};

const variables = new Set();
process.env = new Proxy(process.env, {
  get(env, name) {
    variables.add(name);
    return env[name];
  },
});

/** A flag that takes one of a few words lists them when it refuses another. */
function choicesOf(option) {
  try {
    option.parseArg?.("?");
  } catch ({ message, hint }) {
    if (message.endsWith("has no such choice")) return hint.replace("give ", "").split(/, | or /);
  }
  return option.argChoices;
}

const describe = (command) => ({
  names: [command.name(), ...command.aliases()],
  operands: command.registeredArguments.map(({ required, variadic }) => ({ required, variadic })),
  options: command.options.map((option) => ({
    names: [option.long, option.short].filter(Boolean),
    isMandatory: option.mandatory,
    value: option.required ? "value" : option.optional ? "optional value" : "no value",
    choices: choicesOf(option),
    fallback: option.defaultValueDescription ?? option.defaultValue,
  })),
  commands: command.commands.map(describe),
});

process.on("exit", () => {
  writeSync(3, JSON.stringify({ variables: [...variables], program: describe(program) }));
});
