import { parseAddress, printAddress, printKey, withRole, type Address, type InstanceKey } from '../../parser/index.js';

/** Gives each original name a number, the same wherever it occurs. */
export type Rename = (prefix: string, name: string) => string;

export function createRename(): Rename {
  const numbers = new Map<string, number>();
  return (prefix, name) => `${prefix}${numbers.get(name) ?? numbers.set(name, numbers.size + 1).size}`;
}

export function renameKey(rename: Rename, key: InstanceKey | undefined): string | undefined {
  return key === undefined ? undefined : rename('k', printKey(key));
}

export function renameAddress(rename: Rename, id: string): string {
  const { module, kind, type, name, key, role, suffix } = parseAddress(id);
  const renamed: Address = {
    module: module.map((step) => ({ name: rename('n', step.name), key: renameKey(rename, step.key) })),
    kind,
    type: type && rename(kind === 'provider' ? 'p' : 't', type),
    name: name && rename('n', name),
    key: renameKey(rename, key),
    role,
    suffix: '',
  };
  if (role === 'other') return printAddress({ ...renamed, suffix: rename('s', suffix) });
  return printAddress(withRole(renamed, role));
}
