import {
  distinct,
  outermost,
  reachable,
  referencesOf,
  type Configuration,
  type Edge,
  type GraphNode,
  type Module,
  type Scope,
} from '../../../parser/index.js';
import { isThroughChecks, mayCreate } from '../../cycles/index.js';
import { knottedWriter } from '../drop-depends-on.js';
import {
  addOutput,
  createEditBuilder,
  listed,
  quote,
  replace,
  sourceText,
  type EditBuilder,
} from '../../editing/index.js';
import { NO_MIGRATION, RISK, type Knot, type Proposal } from '../proposal.js';
import { unfit } from '../unfit.js';
import { addressOf, nodesIn } from './parts.js';

/** The outputs that stand for the part of a module that can be waited for. Addresses are as written inside it. */
interface Awaitable {
  readonly outputs: readonly string[];
  readonly behind: readonly string[];
  readonly lost: readonly string[];
}

/** One `depends_on` edge that is being narrowed, and all that waits for its writer in turn. */
interface Narrowing {
  readonly configuration: Configuration;
  readonly builder: EditBuilder;
  readonly follow: (edge: Edge) => boolean;
  readonly blocked: ReadonlySet<GraphNode>;
  /** Where only a `check` block closes the loop, the wait is also meant for what the module reads. */
  readonly keepsReads: boolean;
}

/** Of a call that is partly blocked, the rest can still be waited for. */
function awaitableOfCall(narrowing: Narrowing, node: GraphNode): Awaitable {
  const { configuration } = narrowing;
  const address = addressOf(configuration, node);
  const scope = node.kind === 'module' ? configuration.scopes.get(node.module) : undefined;
  const inner = scope?.module && awaitableIn(narrowing, scope, scope.module);
  if (!inner || (!inner.outputs.length && inner.lost.length)) return { outputs: [], behind: [], lost: [address] };
  const fromOutside = (names: readonly string[]): string[] => names.map((name) => `${address}.${name}`);
  return { outputs: fromOutside(inner.outputs), behind: fromOutside(inner.behind), lost: fromOutside(inner.lost) };
}

const readsResource = (node: GraphNode): boolean =>
  node.role === 'object' && [...reachable([node], 'needs', ({ sites }) => sites.length > 0)].some(mayCreate);

function awaitableIn(narrowing: Narrowing, scope: Scope, module: Module): Awaitable {
  const { configuration, builder, follow, blocked, keepsReads } = narrowing;
  const addresses = (nodes: readonly GraphNode[]): string[] => nodes.map((node) => addressOf(configuration, node));
  const parts = nodesIn(configuration, scope, ['resource', 'module'], 'close');
  const reads = keepsReads ? nodesIn(configuration, scope, ['data', 'variable'], 'close').filter(readsResource) : [];
  const free = [...parts, ...reads].filter((node) => !blocked.has(node));
  const last = outermost(free, 'needs', follow);
  const rest = parts.filter((node) => blocked.has(node)).map((node) => awaitableOfCall(narrowing, node));
  const existing = nodesIn(configuration, scope, ['output'], 'object').filter((node) => !blocked.has(node));
  const covering = last.map((node) => {
    const after = reachable([node], 'neededBy', follow);
    return existing.find((output) => after.has(output));
  });
  const outputs = distinct(
    covering.flatMap((output) => configuration.declared[output?.index ?? -1]?.declaration.name ?? []),
  );
  const uncovered = [...addresses(last.filter((_, i) => !covering[i])), ...rest.flatMap((each) => each.outputs)];
  if (uncovered.length && !scope.downloaded) outputs.push(readyOutput(builder, module, uncovered));
  return {
    outputs,
    behind: [...addresses(last), ...rest.flatMap(({ behind }) => behind)],
    lost: [...rest.flatMap(({ lost }) => lost), ...(scope.downloaded ? uncovered : [])],
  };
}

function readyOutput(builder: EditBuilder, module: Module, awaited: readonly string[]): string {
  const description = `description = ${quote('Known once the part of this module that callers can wait for exists.')}`;
  return addOutput(builder, module, ['ready'], [description, 'value = true'], [`depends_on = [${awaited.join(', ')}]`]);
}

/** `depends_on = [module.x]`: wait for all of the module that does not in turn wait for the writer. */
export function waitForPart(knot: Knot, edge: Edge): Proposal {
  const { configuration } = knot;
  const writer = knottedWriter(knot, edge);
  const [entry] = referencesOf(edge);
  const scope = configuration.scopes.get(edge.to.module);
  if (!entry || !scope?.module) return unfit('the source of the module is missing');
  const follow = (other: Edge): boolean => other !== edge;
  const builder = createEditBuilder(configuration.files);
  const keepsReads = isThroughChecks(knot.cycle);
  const narrowing = { configuration, builder, follow, blocked: reachable([edge.from], 'neededBy', follow), keepsReads };
  const { outputs: names, behind, lost } = awaitableIn(narrowing, scope, scope.module);
  if (!names.length) unfit('all of the module waits for it in turn');
  const written = sourceText(configuration.files, entry);
  const isQuoted = configuration.files.get(entry.file)?.[entry.start - 1] === '"';
  const entries = names.map((name) => `${written}.${name}`);
  replace(builder, entry, entries.join(isQuoted ? '", "' : ', '));
  return {
    kind: 'narrow-depends-on',
    within: writer.scope,
    subject: `${writer.declaration.address}-${entry.target}`,
    builder,
    risk: RISK.losesIdleOrder,
    safety: keepsReads && lost.length ? 'unverified' : 'safe',
    migration: NO_MIGRATION,
    title: `Make \`${writer.declaration.address}\` wait for ${listed(entries)}, not the whole module`,
    summary: `Waiting for an output waits only for what is behind it: ${listed(behind)}.`,
    costs: lost.length ? [`It no longer waits for ${listed(lost)} in \`${entry.target}\`.`] : [],
  };
}
