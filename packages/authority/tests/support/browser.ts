import { createClient } from "@anonattest/client";

/** Signs in as a page would. `clientOf` reaches any replica, with either half of the secret changed. */
export async function signIn(authority, parentToken, { url = authority.url, headers = {} } = {}) {
  const response = await authority.fetch(`${url}/v1/sessions`, {
    method: "POST",
    headers: { authorization: `Bearer ${parentToken}`, ...headers },
  });
  const setCookie = response.headers.get("set-cookie");
  const session = await response.json();
  const halves = { token: session.token, cookie: setCookie.split(";")[0] };
  function clientOf({ via = authority, ...changed } = {}) {
    const { token, cookie } = { ...halves, ...changed };
    const fetch = (url, init) => via.fetch(url, { ...init, headers: { ...init.headers, cookie } });
    return createClient({ url: via.url, token, fetch });
  }
  return { ...halves, session, setCookie, clientOf, client: clientOf() };
}
