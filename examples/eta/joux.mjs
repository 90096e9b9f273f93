// Joux's key agreement: three parties, and one message from each. Nobody is authenticated.
// For study only: this pairing has about 59 bits of security.

import { createHash } from "node:crypto";
import { createCurve } from "anonattest/eta";

const curve = await createCurve();

function party(name) {
  const secret = curve.randomScalar();
  return {
    name,
    message: curve.generator.multiply(secret).toBytes(),
    /** e(bP, cP)^a = e(P, P)^(abc) */
    keyFrom(messages) {
      const [p, q] = messages.map((bytes) => curve.pointFromBytes(bytes));
      if (p.isInfinity || q.isInfinity) throw new Error("the point at infinity would fix the key");
      return createHash("sha256").update(curve.pair(p, q).power(secret).toBytes()).digest("hex");
    },
  };
}

const parties = ["Alice", "Bob", "Carol"].map(party);
for (const one of parties) {
  const others = parties.filter((other) => other !== one);
  console.log(`${one.name}: ${one.keyFrom(others.map(({ message }) => message))}`);
}
