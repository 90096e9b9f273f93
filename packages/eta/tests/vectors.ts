import { readFileSync } from "node:fs";

const file = new URL("../../../tests/vectors/eta-t.json", import.meta.url);

/** The known answers of each curve. */
export const VECTORS = JSON.parse(readFileSync(file, "utf8")).curves;
export const [PAPER] = VECTORS;

export const integer = (hex) => BigInt(`0x${hex}`);
export const bytesOf = (...hex) => Uint8Array.from(Buffer.from(hex.flat().join(""), "hex"));

/** A vector gives x and y, or null for the point at infinity. */
export const pointOf = (curve, hex) => (hex ? curve.point(...hex.map(integer)) : curve.infinity);

/** The vectors do not pad an integer. */
export const masterKeyOf = ({ m, sk_kem }) =>
  bytesOf(sk_kem.master.padStart(2 * Math.ceil(m / 8), "0"));
