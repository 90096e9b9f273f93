// How QEMU runs an image: the UART is the process's standard input and output.

/** `shift` is the one with which the board's board_ticks() counts instructions. */
const MACHINES = {
  netduinoplus2: { program: "qemu-system-arm", machine: "netduinoplus2", shift: 0 },
  microbit: { program: "qemu-system-arm", machine: "microbit", shift: 7 },
  sifive_e: { program: "qemu-system-riscv32", machine: "sifive_e,revb=true", shift: 0 },
};

/** The board that stands for each CPU. */
export const QEMU_BOARDS = {
  "cortex-m4": "netduinoplus2",
  "cortex-m0plus": "microbit",
  rv32imac: "sifive_e",
};

/**
 * The program and its arguments. `flash` is a file that keeps the device's state, and is empty for
 * a new device. Without it the board has no flash. QEMU exits with the result of main(), or with 70
 * after a fault.
 */
export function qemuCommand(board, elf, { flash } = {}) {
  if (!Object.hasOwn(MACHINES, board)) {
    throw new Error(`QEMU has no board ${board}: choose from ${Object.keys(MACHINES).join(", ")}`);
  }
  const { program, machine, shift } = MACHINES[board];
  const settings = ["enable=on", "arg=send=stdout"];
  if (flash !== undefined) settings.push(`arg=flash=${flash.replaceAll(",", ",,")}`);
  return [
    program,
    ...["-M", machine, "-nodefaults", "-display", "none", "-serial", "stdio"],
    ...["-icount", `shift=${shift}`, "-semihosting-config", settings.join(",")],
    ...["-kernel", elf],
  ];
}
