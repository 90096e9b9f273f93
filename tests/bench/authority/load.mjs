// Devices that attest over loopback, each on a connection of its own, as fast as they are answered.

import { Agent, request } from "node:http";
import { ADMIN_TOKEN } from "../../support/server.mjs";

export const toBytes = (base64) => Buffer.from(base64, "base64");
export const PAYLOAD = Buffer.from("temperature=21.5");

/** Lighter than fetch, which would take the server's share of the cores. */
export function connectTo(url) {
  const agent = new Agent({ keepAlive: true });
  function send(path, body, headers) {
    return new Promise((resolve, reject) => {
      const options = { agent, method: body ? "POST" : "GET", headers };
      const sent = request(url + path, options, (reply) => {
        let text = "";
        reply.on("data", (chunk) => {
          text += chunk;
        });
        reply.on("end", () => (reply.statusCode < 300 ? resolve(text) : reject(new Error(text))));
      });
      sent.on("error", reject).end(body && JSON.stringify(body));
    });
  }
  const admin = { authorization: `Bearer ${ADMIN_TOKEN}` };
  return {
    call: async (path, body) => JSON.parse(await send(path, body)),
    callAsAdmin: async (path, body) => JSON.parse(await send(path, body, admin)),
    /** Of all the server's threads, in user and system mode. */
    async cpuMilliseconds() {
      const metrics = await send("/metrics", undefined, admin);
      return 1000 * Number(metrics.match(/^process_cpu_seconds_total (.*)$/m)[1]);
    },
    close: () => agent.destroy(),
  };
}

/** The latency of each: its two requests, without the signing between them. */
export async function attestMany({ call }, name, signers, count) {
  const latencies = [];
  let begun = 0;
  async function keepAttesting(sign) {
    while (begun++ < count) {
      const start = performance.now();
      const terms = { audience: "https://shop.example", nonce: String(begun) };
      const { id, message } = await call(`/v1/groups/${name}/challenges`, terms);
      const challenged = performance.now();
      const signature = Buffer.from(sign(toBytes(message))).toString("base64");
      const body = { challenge: id, signature, payload: PAYLOAD.toString("base64") };
      const signed = performance.now();
      const { status, token } = await call(`/v1/groups/${name}/attestations`, body);
      if (status !== "valid" || !token) throw new Error(`an attestation was ${status}`);
      latencies.push(challenged - start + performance.now() - signed);
    }
  }
  await Promise.all(signers.map(keepAttesting));
  return latencies;
}
