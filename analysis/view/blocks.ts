// The blocks that selected nodes stand for in a move.
import { modulePathOf, parentModule, parseAddress, withoutInstanceKeys } from '../../parser/index.js';
import { writtenName } from './labels.js';

export const isCall = (address: string): boolean => parseAddress(address).kind === 'module';

/** Whether it is a resource, a data source or a module call. */
export const isBlock = (id: string): boolean => ['resource', 'data', 'module'].includes(parseAddress(id).kind);

/** The path of the module in which a block is written. */
export const holderOf = (address: string): string => (isCall(address) ? parentModule(address) : modulePathOf(address));

/** The addresses of these nodes as they are declared. What lies in a module call among them goes with that. */
export function outermostAmong(ids: readonly string[]): string[] {
  const names = [...new Set(ids.map((id) => withoutInstanceKeys(writtenName(id))))];
  const calls = new Set(names.filter(isCall));
  const liesInCall = (name: string): boolean => {
    for (let path = holderOf(name); path; path = parentModule(path)) if (calls.has(path)) return true;
    return false;
  };
  return names.filter((name) => !liesInCall(name));
}
