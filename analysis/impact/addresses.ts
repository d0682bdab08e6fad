import { closest } from 'fastest-levenshtein';
import { InputError, vertexId, withoutInstanceKeys, type Graph, type GraphNode } from '../../parser/index.js';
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

/** What to do about an address that is spelled right, and names something that cannot be chosen. */
function whyNot(graph: Graph, address: string): string | undefined {
  const id = withoutInstanceKeys(address);
  const opaque = graph.nodes.find((node) => node.missing === 'source' && `${id}.`.startsWith(`${node.id}.`));
  if (opaque) return `The source of \`${opaque.id}\` is missing. Run \`terraform init\`, or use \`--get\`.`;
  const node = graph.byId.get(id) ?? graph.byId.get(vertexId(id, 'expand'));
  if (!node || node.missing || node.kind === 'resource') return undefined;
  if (canBeChosen('change', node)) return 'A variable is given a new value with `--change`.';
  if (node.kind === 'module') return 'That is a module call: name a resource inside it.';
  return 'That follows what it reads: name a resource or a root variable behind it.';
}

function didYouMean(run: Run, choice: Choice, address: string): string | undefined {
  const { graph } = run.configuration;
  const node = graph.byId.get(withoutInstanceKeys(address));
  const instances = node?.kind === 'resource' ? instancesOfNode(run, node).map(addressOf) : [];
  const candidates = instances.length
    ? instances
    : graph.nodes.filter((each) => canBeChosen(choice, each)).map(({ id }) => id);
  return candidates.length ? `Did you mean \`${closest(address, candidates)}\`?` : undefined;
}

/** Refuses an address that names nothing to choose, and says what to name instead. */
export function checkAddresses(run: Run, choice: Choice, addresses: readonly string[]): void {
  const address = addresses.find((each) => !isChoosable(run, choice, each));
  if (address === undefined) return;
  const wanted = choice === 'replace' ? 'managed resource' : 'managed resource or root variable';
  const hint = whyNot(run.configuration.graph, address) ?? didYouMean(run, choice, address);
  throw new InputError(`There is no ${wanted} \`${address}\` to ${choice}.${hint ? ` ${hint}` : ''}`);
}
