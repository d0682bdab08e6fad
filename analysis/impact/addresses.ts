import { closest } from 'fastest-levenshtein';
import { InputError, withoutInstanceKeys, type GraphNode } from '../../parser/index.js';
import { addressOf, instancesOfNode, type Run } from '../predict/index.js';

export type Choice = 'replace' | 'change';

/** Any managed resource can be replaced or updated, and a variable of the root module can get a new value. */
export function canBeChosen(choice: Choice, { kind, module, role, missing }: GraphNode): boolean {
  if (missing || role !== 'object') return false;
  return kind === 'resource' || (choice === 'change' && kind === 'variable' && !module);
}

export function isChoosable(run: Run, choice: Choice, address: string): boolean {
  const node = run.configuration.graph.byId.get(withoutInstanceKeys(address));
  if (!node || !canBeChosen(choice, node)) return false;
  const isNamed = (name: string): boolean => name === address || name.startsWith(`${address}[`);
  return address === node.id || instancesOfNode(run, node).some((each) => each.isSample || isNamed(addressOf(each)));
}

/** Refuses an address that names nothing to choose, and names the nearest one that does. */
export function checkAddresses(run: Run, choice: Choice, addresses: readonly string[]): void {
  const { graph } = run.configuration;
  const address = addresses.find((each) => !isChoosable(run, choice, each));
  if (address === undefined) return;
  const node = graph.byId.get(withoutInstanceKeys(address));
  const instances = node?.kind === 'resource' ? instancesOfNode(run, node).map(addressOf) : [];
  const candidates = instances.length
    ? instances
    : graph.nodes.filter((each) => canBeChosen(choice, each)).map(({ id }) => id);
  const wanted = choice === 'replace' ? 'managed resource' : 'managed resource or root variable';
  const hint = candidates.length ? ` Did you mean \`${closest(address, candidates)}\`?` : '';
  throw new InputError(`There is no ${wanted} \`${address}\` to ${choice}.${hint}`);
}
