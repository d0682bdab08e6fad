import {
  derivedOf,
  isWithinModule,
  nodesOfKind,
  referencesOf,
  type Cause,
  type Configuration,
  type Declared,
  type Edge,
  type Graph,
  type GraphNode,
  type Reference,
  type Scope,
} from '../../parser/index.js';
import { sourceOf } from '../cycles/index.js';
import { createEditBuilder, listed } from '../editing/index.js';
import { inheritedCalls } from '../predict/index.js';
import { editable, NO_MIGRATION, removeEntries, RISK, type Proposal } from '../refactors/index.js';
import type { Rule, RuleContext } from './rule.js';

/** An order that rests on a longer chain is too easily lost in an edit for the entry to be called idle. */
const LONGEST_CHAIN = 12;
/** Edges looked at for one entry before it is given the benefit of the doubt. */
const SEARCH_BUDGET = 2000;

/** The module calls whose `depends_on` a data source takes on. A module whose source cannot be seen may hold one. */
function callsThatMayRead(graph: Graph): Set<string> {
  const opaque = nodesOfKind(graph, 'module').filter(({ missing }) => missing === 'source');
  const readers = [...nodesOfKind(graph, 'data'), ...opaque];
  const calls = readers.flatMap((reader) => [...inheritedCalls(graph, reader).keys()]);
  return new Set([...opaque, ...calls].map(({ module }) => module));
}

/** On a data source, or a call that one takes it from, an entry also defers a read. */
function defersRead({ from, to }: Edge, readingCalls: ReadonlySet<string>): boolean {
  if (from.kind === 'module') return readingCalls.has(from.module);
  if (from.kind !== 'data' || to.kind === 'data') return false;
  const isNamedInArgument = from.needs.some(
    (edge) => edge.to === to && referencesOf(edge).some(({ role }) => role === 'argument'),
  );
  return to.kind !== 'resource' || !isNamedInArgument;
}

/** Whether references give this order however the module is called. */
function holdsInside(module: string, { kind, from, to }: Edge): boolean {
  if ((kind !== 'implicit' && kind !== 'structure') || from.missing) return false;
  const isOwnCall = to.kind === 'module' && to.module === module;
  const isInput = from.kind === 'variable' && from.module === module;
  return !isOwnCall && !isInput && isWithinModule(to.module, module);
}

/** A way through the graph, kept from its end so that longer ways share it. */
interface Way {
  readonly last: Edge;
  readonly before: Way | undefined;
  readonly length: number;
}

const stepsOf = (way: Way | undefined): Edge[] => (way ? [...stepsOf(way.before), way.last] : []);

/** The shortest chain of references between the ends of a `depends_on` edge, within the limits above. */
function chainOfReferences({ from, to }: Edge, module: string): Edge[] | undefined {
  const ways = new Map<GraphNode, Way | undefined>().set(from, undefined);
  let budget = SEARCH_BUDGET;
  for (const node of ways.keys()) {
    const before = ways.get(node);
    const length = (before?.length ?? 0) + 1;
    if (length > LONGEST_CHAIN) return undefined;
    for (const last of node.needs) {
      if (--budget < 0) return undefined;
      if (ways.has(last.to) || !holdsInside(module, last)) continue;
      if (last.to === to) return [...stepsOf(before), last];
      ways.set(last.to, { last, before, length });
    }
  }
  return undefined;
}

/** In a module that calls no other, the answer holds for as long as its edges' causes do, which is until it is edited. */
const causesWithoutChain = (): Set<Cause> => new Set();

function chainFor(edge: Edge, { path, module }: Scope): Edge[] | undefined {
  const withoutChain = module?.calls.length === 0 ? derivedOf(module, causesWithoutChain) : undefined;
  if (withoutChain?.has(edge.cause)) return undefined;
  const chain = chainOfReferences(edge, path);
  if (!chain) withoutChain?.add(edge.cause);
  return chain;
}

/** An entry that references make idle. */
interface Idle {
  readonly edge: Edge;
  readonly writer: Declared;
  readonly entry: Reference;
  readonly chain: readonly [Edge, ...Edge[]];
}

function idleEntries({ configuration, onCycles }: RuleContext): Idle[] {
  const entries = configuration.graph.edges.filter(({ kind }) => kind === 'explicit');
  const readingCalls = entries.length ? callsThatMayRead(configuration.graph) : new Set<string>();
  return entries.flatMap((edge): Idle[] => {
    const { from, to } = edge;
    const writer = configuration.declared[from.index];
    const [entry] = referencesOf(edge);
    if (!writer || !entry || writer.scope.downloaded || onCycles.has(from)) return [];
    if (to.missing === 'source' || to.role === 'validation' || defersRead(edge, readingCalls)) return [];
    const [first, ...further] = chainFor(edge, writer.scope) ?? [];
    return first ? [{ edge, writer, entry, chain: [first, ...further] }] : [];
  });
}

/** Takes the list's other idle entries too, since half a list reads as if the rest were needed. */
function dropEntries({ files }: Configuration, { edge, writer, entry }: Idle, all: readonly Idle[]): Proposal {
  const { scope, declaration } = editable(writer);
  const ofList = all.filter((other) => other.edge.from === edge.from);
  const builder = createEditBuilder(files);
  removeEntries(
    builder,
    ofList.flatMap((each) => referencesOf(each.edge)),
  );
  const targets = listed(
    ofList.map((each) => sourceOf(files, each.entry)),
    2,
  );
  return {
    kind: 'drop-depends-on',
    subject: `${edge.from.id}-${sourceOf(files, entry)}`,
    title: `Remove ${targets} from the \`depends_on\` of \`${scope.prefix}${declaration.address}\``,
    summary: 'The order stays the same.',
    costs: [],
    migration: NO_MIGRATION,
    risk: RISK.sameValues,
    safety: 'safe',
    builder,
  };
}

export const redundantDependsOn: Rule = {
  name: 'redundant-depends-on',
  about: 'References already give the order that a `depends_on` entry asks for',
  remedy: 'Remove the entry, since a reference gives the same order.',
  details: [
    'A chain of at most 12 references inside the module already gives that order, and the entry defers no read. Fix: `drop-depends-on`, for all such entries of the list.',
  ],
  severity: 'note',
  *check(context) {
    const { configuration } = context;
    const all = idleEntries(context);
    for (const idle of all) {
      const { edge, writer, entry, chain } = idle;
      const { from } = edge;
      const [first, ...further] = chain;
      const target = sourceOf(configuration.files, entry);
      const way = further.length ? `through \`${first.to.id}\`` : `in \`${first.sites[0]?.attribute ?? ''}\``;
      const hops = chain.map((step) => ({ node: step.to.id, span: step.sites[0] }));
      yield {
        node: from.id,
        detail: target,
        span: entry,
        message: `\`${writer.declaration.address}\` already waits for \`${target}\` ${way}, so this \`depends_on\` entry does nothing.`,
        chain: [{ node: from.id, span: from.span }, ...hops],
        attempts: [() => dropEntries(configuration, idle, all)],
      };
    }
  },
};
