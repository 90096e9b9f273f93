// A division's time depends on its operands, which neither valgrind nor a trace of addresses sees.

import { execute } from "./builds.ts";

/** An instruction of x86-64, Arm or RISC-V, or a call of the compiler's routine in its place. */
const DIVISION = /\t([isu]?div|rem)\w{0,2}\s|<__(aeabi_u?[il]div\w*|u?(div|mod)\w+)(@plt)?>$/m;

/** These divide the sizes of lists, and positions in tables of public multiples. */
const DIVIDES_PUBLIC_VALUES = /^(g1_)?bulk_|^key_scan_|^list_read|_list_open/;

/** The other functions of a program that divide. The compiler's routines do not count. */
export async function functionsThatDivide(program, objdump = "objdump") {
  const { stdout } = await execute(objdump, ["--disassemble", "--no-show-raw-insn", program]);
  const functions = [...stdout.matchAll(/^\w+ <(.+)>:\n((?:.+\n)+)/gm)];
  if (functions.length === 0) throw new Error(`${objdump} found no function in ${program}`);
  return functions
    .filter(([, name, code]) => !name.startsWith("__") && DIVISION.test(code))
    .map(([, name]) => name)
    .filter((name) => !DIVIDES_PUBLIC_VALUES.test(name));
}
