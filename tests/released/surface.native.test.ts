import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/processes.ts";
import { describeCMake, describeHeaders } from "./describe/c.mjs";
import { describeNumbers } from "./describe/uart.mjs";
import { compare, Facts } from "./facts.mjs";
import { expectAsReleased } from "./support.ts";

test.each(["c", "uart"])("%s: as released", expectAsReleased);

function folderWith(headers) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(headers)) writeFileSync(join(folder, name), text);
  return folder;
}

test("a header that loses or changes a declaration is a break, on either curve", () => {
  const before = folderWith({
    "base.h": "#pragma once\n#define ANONATTEST_SIZE (2 * 16)\n#define ANONATTEST_GONE 1",
    "user.h": `#include "base.h"
      enum { ANONATTEST_A = 4, ANONATTEST_B };
      typedef struct { int first; char second; } anonattest_pair;
      int anonattest_sign(const char *message);
      int anonattest_moved(void);
      int anonattest_verify(void);`,
  });
  const after = folderWith({
    "base.h": "#pragma once\n#define ANONATTEST_SIZE 32\nint anonattest_moved(void);",
    "user.h": `#include "base.h"
      enum { ANONATTEST_A = 4, ANONATTEST_NEW, ANONATTEST_B };
      typedef struct { int first; int added; char second; } anonattest_pair;
      int anonattest_sign(char *message);
      #ifndef ANONATTEST_BLS12_381
      int anonattest_verify(void);
      #endif`,
  });
  const released = describeHeaders(before, new Facts());
  expect(compare(released, describeHeaders(after, released)).breaks.sort()).toEqual([
    "removed: ANONATTEST_B is: 5",
    "removed: ANONATTEST_GONE is: 1",
    "removed: anonattest_pair.second is: field 1, char",
    "removed: anonattest_sign is: int (const char *)",
    "removed: anonattest_verify is: int (void)",
    "removed: base.h is: ANONATTEST_GONE",
  ]);
});

test("CMake that loses an option or a choice is a break", () => {
  function factsOf(choices, rest) {
    const facts = new Facts();
    const field = `set(ANONATTEST_F a CACHE STRING "")\nif(NOT ANONATTEST_F MATCHES "^(${choices})$")`;
    describeCMake(facts, `${field}\n${rest}`);
    return facts;
  }
  expect(compare(factsOf("a|b", 'option(ANONATTEST_G "" ON)'), factsOf("a", "")).breaks).toEqual([
    "removed: cmake ANONATTEST_F takes: b",
    "removed: cmake ANONATTEST_G takes: ON | OFF",
    "removed: cmake ANONATTEST_G default is: ON",
  ]);
});

test("a protocol that loses or renumbers a command is a break", () => {
  const factsOf = (enumerators) =>
    describeNumbers([join(folderWith({ "p.h": `enum { ${enumerators} };` }), "p.h")]);
  const released = factsOf("COMMAND_A = 1, COMMAND_B, COMMAND_C");
  expect(compare(released, factsOf("COMMAND_A = 1, COMMAND_C")).breaks).toEqual([
    "removed: COMMAND_B is: 0x02",
    "removed: COMMAND_C is: 0x03",
  ]);
});
