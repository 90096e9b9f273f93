/** What worker.native.test.ts runs in Node and in a page. All that it takes and gives is JSON. */
export async function signOnce({ Device }, create, { flash }) {
  // The client's sequence numbers start at random, and escaping one costs the firmware cycles.
  const { random } = Math;
  Math.random = () => 0;
  let saves = 0;
  const simulator = await create({
    accelerator: "engine",
    noiseSeed: 7,
    flash: Uint8Array.from(flash),
    saveFlash: () => void saves++,
  });
  const device = new Device(simulator);
  Math.random = random;

  const { signature } = await device.sign("hello");
  const counters = await simulator.readCounters();
  const failure = (promise) =>
    promise.catch(({ name, code, message }) => ({ name, code, message }));
  await simulator.inject({ kind: "power-cut", afterCycles: 100 });
  const failures = [await failure(device.identify()), await failure(simulator.inject({}))];
  await simulator.close();
  await simulator.close();
  failures.push(await failure(simulator.restart()));
  return { signature: [...signature], counters, saves, failures };
}
