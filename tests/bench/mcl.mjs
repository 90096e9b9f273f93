// The baseline: EPID's equations composed from mcl-wasm. It parses and hashes nothing, which favours
// it. So does BN254, its fastest pairing curve, which stands in for FP256BN.

/** Starts the imported package. Returns what a verifier must do with the points of a signature. */
export async function startMcl(mcl, curve) {
  await mcl.init(curve === "bls12-381" ? mcl.BLS12_381 : mcl.BN254);
  return (...points) => {
    if (curve !== "bls12-381") return;
    if (!points.every((point) => point.isValidOrder())) throw new Error("a point is outside G1");
  };
}

/** No timing includes this set-up, or drawing inputs. */
export function mclEpid(mcl, checkSubgroup) {
  const scalar = () => {
    const value = new mcl.Fr();
    value.setByCSPRNG();
    return value;
  };
  const hashToG1 = (label) => mcl.normalize(mcl.hashAndMapToG1(label));
  const [g1, h1, h2, A] = ["g1", "h1", "h2", "A"].map(hashToG1);
  const prepareG2 = (label) => new mcl.PrecomputedG2(mcl.normalize(mcl.hashAndMapToG2(label)));
  const [g2, w] = ["g2", "w"].map(prepareG2);
  const pairTogether = (withG2, withW) =>
    mcl.finalExp(mcl.precomputedMillerLoop2(withG2, g2, withW, w));
  const draw = (make, names) => Object.fromEntries(names.split(" ").map((name) => [name, make()]));
  const point = () => mcl.normalize(mcl.mul(g1, scalar()));
  const { x, f } = draw(scalar, "x f");

  /** What EPID hashes must be affine. */
  const toAffine = (points) => {
    mcl.normalizeVec(points);
    return points;
  };

  return {
    drawInputs: () => ({
      ...draw(point, "B K T listedB listedK"),
      ...draw(scalar, "c sx sf sa sb r a"),
    }),

    verify({ B, K, T, c, sx, sf, sa, sb }) {
      checkSubgroup(B, K, T);
      const negatedC = mcl.neg(c);
      const [withG2, withW] = toAffine([
        mcl.mulVec([T, h1, h2, g1], [mcl.neg(sx), sf, sb, c]),
        mcl.mulVec([h2, T], [sa, negatedC]),
        mcl.mulVec([B, K], [sf, negatedC]),
      ]);
      pairTogether(withG2, withW);
    },

    sign({ r, a, sx: rx, sf: rf, sa: ra, sb: rb }) {
      const B = mcl.mul(g1, r);
      const T = mcl.add(A, mcl.mul(h2, a));
      const forPairing = [mcl.mulVec([T, h1, h2], [mcl.neg(rx), rf, rb]), mcl.mul(h2, ra)];
      const [withG2, withW] = toAffine([...forPairing, B, T, mcl.mul(B, f), mcl.mul(B, rf)]);
      pairTogether(withG2, withW);
      mcl.mul(a, x);
    },

    checkKey({ B, K, r: listedF }) {
      mcl.mul(B, listedF).isEqual(K);
    },

    checkProof({ B, K, T, listedB, listedK, c, sa: smu, sb: snu }) {
      checkSubgroup(T);
      toAffine([
        mcl.mulVec([K, B], [smu, snu]),
        mcl.mulVec([listedK, listedB, T], [smu, snu, mcl.neg(c)]),
      ]);
    },
  };
}
