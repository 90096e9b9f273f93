// The signatures of Boneh, Lynn and Shacham. For study only: this pairing has about 59 bits of security.

import { createCurve } from "anonattest/eta";

const curve = await createCurve();

function keyPair() {
  const secretKey = curve.randomScalar();
  return { secretKey, publicKey: curve.generator.multiply(secretKey) };
}

/** S = x H(message) */
const sign = (secretKey, message) => curve.hashToPoint(message).multiply(secretKey).toBytes();

/** e(S, P) = e(H(message), x P). It throws on bytes that are no point of G1. */
function verify(publicKey, message, signature) {
  const left = curve.pair(curve.pointFromBytes(signature), curve.generator);
  return !publicKey.isInfinity && left.equals(curve.pair(curve.hashToPoint(message), publicKey));
}

const [alice, bob] = [keyPair(), keyPair()];
const signature = sign(alice.secretKey, "hello");
console.log(`as signed: ${verify(alice.publicKey, "hello", signature)}`);
console.log(`another message: ${verify(alice.publicKey, "goodbye", signature)}`);
console.log(`another key: ${verify(bob.publicKey, "hello", signature)}`);
