import { toJson } from "@anonattest/api";
import { createAgent, createClient } from "@anonattest/client";

export const utf8 = (text) => new TextEncoder().encode(text);

/** `failing` is asked about each state, and a true answer is a failure to save it. */
export function memoryStore(bytes) {
  return {
    bytes,
    failing: undefined,
    get fields() {
      return JSON.parse(new TextDecoder().decode(this.bytes));
    },
    load() {
      return this.bytes;
    },
    save(state) {
      if (this.failing?.(JSON.parse(new TextDecoder().decode(state)))) throw new Error("disk full");
      this.bytes = state.slice();
    },
  };
}

/**
 * The line to an authority. It records each request by its path's last part. `routes` may answer
 * one in the authority's place, and is given `pass`, which asks the authority.
 */
export function lineTo(authority, token) {
  const line = { routes: {}, requests: [] };
  line.sentTo = (route) => line.requests.filter((request) => request.route === route);
  async function fetch(url, init) {
    const route = new URL(url).pathname.split("/").at(-1);
    const request = { route, headers: init.headers, body: init.body && JSON.parse(init.body) };
    line.requests.push(request);
    const pass = () => authority.fetch(url, init);
    const response = await (line.routes[route]?.(pass, init) ?? pass());
    request.status = response.status;
    return response;
  }
  line.client = createClient({ url: authority.url, token, fetch });
  return line;
}

/** A route that changes fields of the honest reply. Bytes are encoded, and `undefined` removes. */
export const altering = (changes) => async (pass) => {
  const response = await pass();
  const honest = await response.json();
  const body = { ...honest, ...(typeof changes === "function" ? changes(honest) : changes) };
  return new Response(toJson(body), { status: response.status });
};

/** A route that behaves so for its first calls only. */
export function atFirst(route, times = 1) {
  let left = times;
  return (pass, init) => (left-- > 0 ? route(pass, init) : pass());
}

export const losingReply = async (pass) => {
  await pass();
  throw new Error("connection reset");
};

let groups = 0;

export async function newGroup({ client }, options = {}) {
  const name = `group-${++groups}`;
  const group = await client.createGroup({ name, ...options });
  const { publicKey, ca } = await client.getGroupKey({ name });
  return {
    ...group,
    publicKey,
    ca,
    newToken: async () => (await client.createTokens({ name })).tokens[0].token,
    newKey: async () => (await client.issueKeys({ name, count: 1 })).keys[0],
    countMembers: async () => (await client.getGroup({ name })).members,
  };
}

/** A device with a line and a store of its own. Each `restart` is a new agent on that store. */
export async function newDevice(authority, options = {}) {
  const [line, store] = [lineTo(authority), memoryStore()];
  const restart = () => createAgent({ client: line.client, store, ...options });
  return { line, store, restart, agent: await restart() };
}

export async function newMember(authority, group, { basenames, ...options } = {}) {
  const device = await newDevice(authority, options);
  await device.agent.enrol({ name: group.name, token: await group.newToken(), basenames });
  return device;
}
