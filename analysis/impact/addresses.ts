import { closest } from 'fastest-levenshtein';
import { InputError, withoutInstanceKeys } from '../../parser/index.js';
import { addressOf, instancesOfNode, type Run } from '../timing/index.js';

/** Refuses an address to replace that names no managed resource or instance, and names the nearest one that does. */
export function checkAddresses(run: Run, addresses: readonly string[]): void {
  const { graph } = run.configuration;
  for (const address of addresses) {
    const node = graph.byId.get(withoutInstanceKeys(address));
    const instances = node?.kind === 'resource' ? instancesOfNode(run, node) : [];
    const names = instances.map(addressOf);
    const exists =
      address === node?.id ||
      instances.some(({ isSample }) => isSample) ||
      names.some((name) => name === address || name.startsWith(`${address}[`));
    if (node?.kind === 'resource' && exists) continue;
    const candidates = names.length ? names : graph.nodes.filter(({ kind }) => kind === 'resource').map(({ id }) => id);
    throw new InputError(
      `There is no managed resource \`${address}\` to replace.${candidates.length ? ` Did you mean \`${closest(address, candidates)}\`?` : ''}`,
    );
  }
}
