const COLOURS = "amber azure coral ivory jade lilac olive ruby slate teal".split(" ");
const THINGS =
  "beacon camera charger doorbell gateway lamp lock meter pump scale sensor valve".split(" ");

/** More than a fleet can hold. */
const NAMES = COLOURS.flatMap((colour) => THINGS.map((thing) => `${colour}-${thing}`));

export function freeDeviceName(taken: readonly string[]): string {
  const free = NAMES.filter((name) => !taken.includes(name));
  return free[Math.floor(Math.random() * free.length)] as string;
}
