// What every runtime must do with @anonattest/eta.

async function runScenario({ createCurve, createSkKem, pairOnProcessor }) {
  const curve = await createCurve();
  const { generator } = curve;
  const hexOf = ({ coefficients }) => coefficients.map(curve.field.toHex);

  const kem = createSkKem(await createCurve({ m: 47 }));
  const { masterKey, publicKey } = kem.setup();
  const { sharedKey, ciphertext } = kem.encapsulate(publicKey, "alice");
  const received = kem.decapsulate(publicKey, "alice", kem.extract(masterKey, "alice"), ciphertext);
  return {
    library: hexOf(curve.pair(generator, generator)),
    processor: hexOf(pairOnProcessor(curve, "barreto-beuchat", generator, generator).pairing),
    isKeyShared: received.join() === sharedKey.join(),
  };
}

/** The scenario's result or its error, as JSON. */
export async function report(eta) {
  return JSON.stringify(await runScenario(eta).catch(({ code }) => ({ code })));
}
