// BigInt arithmetic and C notation for the generator of constants.

export const abs = (a) => (a < 0n ? -a : a);
export const gcd = (a, b) => (b === 0n ? abs(a) : gcd(b, a % b));
export const mod = (a, m) => ((a % m) + m) % m;

/** base^exponent in any group. */
export function power(base, exponent, multiply, one) {
  let result = one;
  for (const bit of exponent.toString(2)) {
    result = multiply(result, result);
    if (bit === "1") result = multiply(result, base);
  }
  return result;
}

export const powMod = (base, exponent, m) => power(base, exponent, (a, b) => mod(a * b, m), 1n);

/** -1/m modulo 2^bits, for odd m. */
export function montgomeryFactor(m, bits) {
  const radix = 1n << BigInt(bits);
  return mod(-powMod(m, radix / 2n - 1n, radix), radix);
}

/** The non-adjacent form of a positive integer, most significant digit first. */
export function nonAdjacentForm(value) {
  const digits = [];
  for (let rest = value; rest > 0n; rest >>= 1n) {
    const digit = rest & 1n ? BigInt.asIntN(2, rest) : 0n;
    digits.unshift(Number(digit));
    rest -= digit;
  }
  return digits;
}

/**
 * A positive integer in base 2, most significant digit first, with the fewest digits other than 0,
 * and then the fewest in all. Those are plus or minus one of the `odd` numbers, among which is 1.
 */
export function sparsestDigits(value, odd, known = new Map()) {
  if (odd.includes(value)) return [Number(value)];
  if (!known.has(value)) {
    const lowest = value % 2n === 0n ? [0n] : odd.flatMap((digit) => [digit, -digit]);
    const weight = (digits) => digits.filter(Boolean).length;
    const [best] = lowest
      .filter((digit) => -value < digit && digit < value)
      .map((digit) => [...sparsestDigits((value - digit) / 2n, odd, known), Number(digit)])
      .sort((a, b) => weight(a) - weight(b) || a.length - b.length);
    known.set(value, best);
  }
  return known.get(value);
}

/** A braced list, `perLine` items to a line if it is longer than that. */
export function braces(items, perLine = items.length) {
  if (items.length <= perLine) return `{${items.join(", ")}}`;
  const lines = [];
  for (let i = 0; i < items.length; i += perLine) {
    lines.push(`  ${items.slice(i, i + perLine).join(", ")},`);
  }
  return `{\n${lines.join("\n")}\n}`;
}

/** The 32-bit words that a positive integer takes. */
export const wordCount = (value) => Math.ceil(value.toString(2).length / 32);

/** 32-bit words in two's complement, least significant first. */
export function words(value, count) {
  const word = (_, i) => BigInt.asUintN(32, value >> BigInt(32 * i));
  const hex = (w) => `0x${w.toString(16).toUpperCase().padStart(8, "0")}`;
  return braces(Array.from({ length: count }, word).map(hex));
}
