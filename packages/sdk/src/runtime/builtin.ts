/** One of Node's modules, or undefined elsewhere. A bundler would try to resolve an import. */
export function builtinModule(name: `node:${string}`): unknown {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.(name);
}
