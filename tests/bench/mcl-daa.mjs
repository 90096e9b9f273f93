// The baseline for ECC-DAA: a working group composed from mcl-wasm. As in mcl.mjs, it
// parses and hashes nothing. A challenge is random, and where a verifier would hash the
// commitments that it recomputes, this one compares them with the signer's.

const WEIGHT_BYTES = 16;

/** `mcl` is the imported package. No timing includes this set-up. */
export function mclDaa(mcl, checkSubgroup) {
  const scalar = () => {
    const value = new mcl.Fr();
    value.setByCSPRNG();
    return value;
  };
  const [x, y, key] = [scalar(), scalar(), scalar()];
  const [A, J] = ["A", "basename"].map((label) => mcl.normalize(mcl.hashAndMapToG1(label)));
  const B = mcl.mul(A, y);
  const D = mcl.mul(B, key);
  const credential = [A, B, mcl.mul(mcl.add(A, D), x), D].map(mcl.normalize);
  const P2 = mcl.hashAndMapToG2("P2");
  const [X, Y, minusP2] = [mcl.mul(P2, x), mcl.mul(P2, y), mcl.neg(P2)].map(
    (point) => new mcl.PrecomputedG2(mcl.normalize(point)),
  );

  /** What DAA sends or hashes must be affine. */
  const toAffine = (points) => {
    mcl.normalizeVec(points);
    return points;
  };

  function proofHolds({ R, S, T, W, K, c, s, commitments }) {
    checkSubgroup(R, S, T, W, ...(K ? [K] : []));
    const scalars = [s, mcl.neg(c)];
    const recomputed = [mcl.mulVec([S, W], scalars)];
    if (K) recomputed.push(mcl.mulVec([J, K], scalars));
    return toAffine(recomputed).every((point, index) => point.isEqual(commitments[index]));
  }

  function withWeights(signatures) {
    const bytes = crypto.getRandomValues(new Uint8Array(2 * WEIGHT_BYTES * signatures.length));
    const weight = (index) => {
      const value = new mcl.Fr();
      value.setLittleEndian(bytes.subarray(index * WEIGHT_BYTES, (index + 1) * WEIGHT_BYTES));
      return value;
    };
    return signatures.map((signature, index) => {
      const { R, S, T, W } = signature;
      const [a, b] = [weight(2 * index), weight(2 * index + 1)];
      return { signature, R, S, T, RW: mcl.add(R, W), a, b };
    });
  }

  /** What is paired with Y, X and -P2. */
  function argumentsOf(weighted) {
    const [R, S, T, RW, a, b] = ["R", "S", "T", "RW", "a", "b"].map((name) =>
      weighted.map((item) => item[name]),
    );
    const sum = (points, scalars) =>
      points.length === 1 ? mcl.mul(points[0], scalars[0]) : mcl.mulVec(points, scalars);
    return toAffine([sum(R, a), sum(RW, b), sum([...S, ...T], [...a, ...b])]);
  }

  function pairingsCancel([withY, withX, withMinusP2]) {
    const firstTwo = mcl.precomputedMillerLoop2(withY, Y, withX, X);
    return mcl.finalExp(mcl.mul(firstTwo, mcl.precomputedMillerLoop(withMinusP2, minusP2))).isOne();
  }

  /** Halves a batch that has failed. The second half's arguments are what the first leaves. */
  function culpritsOf(weighted, whole) {
    if (weighted.length === 1) return [weighted[0].signature];
    const middle = weighted.length >> 1;
    const [first, second] = [weighted.slice(0, middle), weighted.slice(middle)];
    const ofFirst = argumentsOf(first);
    const ofSecond = whole.map((point, index) => mcl.sub(point, ofFirst[index]));
    if (pairingsCancel(ofFirst)) return culpritsOf(second, ofSecond);
    const later = pairingsCancel(ofSecond) ? [] : culpritsOf(second, ofSecond);
    return [...culpritsOf(first, ofFirst), ...later];
  }

  return {
    key,
    drawKey: scalar,
    drawInputs: () => ({ l: scalar(), k: scalar(), c: scalar() }),

    sign({ l, k, c }, hasBasename) {
      const points = credential.map((point) => mcl.mul(point, l));
      points.push(mcl.mul(points[1], k));
      if (hasBasename) points.push(mcl.mul(J, k), mcl.mul(J, key));
      const [R, S, T, W, E, L, K] = toAffine(points);
      return { R, S, T, W, K, c, s: mcl.add(k, mcl.mul(c, key)), commitments: [E, L] };
    },

    verify: (signature) =>
      proofHolds(signature) && pairingsCancel(argumentsOf(withWeights([signature]))),

    /** Whether each is valid. At least one proof must hold. */
    verifyBatch(signatures) {
      const proved = signatures.filter(proofHolds);
      const weighted = withWeights(proved);
      const whole = argumentsOf(weighted);
      const valid = new Set(proved);
      if (!pairingsCancel(whole)) {
        for (const culprit of culpritsOf(weighted, whole)) valid.delete(culprit);
      }
      return signatures.map((signature) => valid.has(signature));
    },

    isRogue: ({ S, W }, keys) => keys.some((listed) => mcl.mul(S, listed).isEqual(W)),
  };
}
