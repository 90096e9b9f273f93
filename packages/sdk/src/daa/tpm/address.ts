/** The string that names a TPM, in our spelling or that of tpm2-tools. */

import { AnonattestError } from "../../errors.js";

/** A path may be that of a device or of a unix socket. */
export type TpmAddress =
  { readonly path: string } | { readonly host: string; readonly port: number };

/** The defaults of `device` and `swtpm`. */
const RESOURCE_MANAGER = "/dev/tpmrm0";
const SWTPM_HOST = "localhost";
const SWTPM_PORT = "2321";
const MAX_PORT = 65535;

function nameError(explanation: string): AnonattestError {
  return new AnonattestError("tpm-name", { input: "tpm", explanation });
}

function pathAddress(path: string): TpmAddress {
  if (path === "" || path.includes("\0")) throw nameError("the path is empty or holds a NUL");
  return { path };
}

function tcpAddress(host: string, port: string): TpmAddress {
  if (!/^[\w.:%-]+$/.test(host)) throw nameError(`"${host}" is not a host`);
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > MAX_PORT) {
    throw nameError(`"${port}" is not a port from 1 to ${MAX_PORT}`);
  }
  return { host, port: Number(port) };
}

/** HOST:PORT, with an IPv6 address in brackets. */
function hostAndPort(text: string): TpmAddress {
  const [, inBrackets, host, port] = /^(?:\[(.*)\]|([^:]*)):([^:]*)$/.exec(text) ?? [];
  if (port === undefined) throw nameError(`"${text}" is not HOST:PORT`);
  return tcpAddress(inBrackets ?? host ?? "", port);
}

function swtpmAddress(text: string): TpmAddress {
  const settings: Record<string, string> = {};
  for (const setting of text === "" ? [] : text.split(",")) {
    const [, key, value = ""] = /^(path|host|port)=(.*)$/.exec(setting) ?? [];
    if (!key) throw nameError(`swtpm takes path=, host= and port=, but not "${setting}"`);
    if (key in settings) throw nameError(`${key}= is given twice`);
    settings[key] = value;
  }
  const { path, host = SWTPM_HOST, port = SWTPM_PORT } = settings;
  if (path === undefined) return tcpAddress(host, port);
  if (Object.keys(settings).length > 1) throw nameError("path= goes with neither host= nor port=");
  return pathAddress(path);
}

export function parseAddress(name: string): TpmAddress {
  const [, scheme, rest = ""] = /^([\w-]+)(?::(.*))?$/s.exec(name) ?? [];
  switch (scheme) {
    case "device":
      return pathAddress(rest || RESOURCE_MANAGER);
    case "unix":
      return pathAddress(rest);
    case "tcp":
      return hostAndPort(rest.replace(/^\/\//, ""));
    case "swtpm":
      return swtpmAddress(rest);
    case "mssim":
    case "tabrmd":
      throw nameError(`${scheme} has a protocol of its own, which is not supported`);
  }
  if (name.includes(":") && !/^[^:]*\//.test(name)) return hostAndPort(name);
  return pathAddress(name);
}

export function describeAddress(address: TpmAddress): string {
  return "path" in address ? address.path : `port ${address.port} of ${address.host}`;
}
