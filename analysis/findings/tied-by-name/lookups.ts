// Data sources that look up what a module with no source seems to create.
import {
  parseAddress,
  providerNodeOf,
  sourceOfCall,
  spanOf,
  type Attribute,
  type GraphNode,
  type Span,
} from '../../../parser/index.js';
import { truthOf } from '../../evaluate/index.js';
import { creationBy, IDENTIFYING, inputsCreating, MODULE_AREAS, RENAMED, TAGS } from '../../knowledge/index.js';
import { instancesOfNode, valueIn, type Instance, type Run } from '../../predict/index.js';
import { criteriaOf, managedTwin, type Criterion } from '../../refactors/index.js';
import { ownNodes, type DeclaredNode } from '../own-nodes.js';
import { coexist, overlap, textsOf, waitsFor } from './sameness.js';

export interface EarlyLookup {
  readonly lookup: DeclaredNode;
  readonly asked: Span;
  readonly call: DeclaredNode;
  readonly input: Attribute;
}

interface UnseenCall extends DeclaredNode {
  readonly source: string;
}

function unseenCalls({ configuration: { scopes, graph } }: Run): UnseenCall[] {
  const calls: UnseenCall[] = [];
  for (const { module, caller, path } of scopes.values()) {
    const node = !module && graph.byId.get(path);
    const source =
      node && caller?.scope.module && (caller.asked ?? sourceOfCall(caller.scope.module, caller.call))?.source;
    if (node && source) calls.push({ node, scope: caller.scope, declaration: caller.call, source });
  }
  return calls;
}

const isName = ({ argument, tag }: Criterion): boolean =>
  tag === undefined ? IDENTIFYING.test(RENAMED[argument] ?? argument) : TAGS.identifying.test(tag);

/** A call has the providers that it is passed, or else the default ones. */
function hasProviderOf(lookup: GraphNode, call: DeclaredNode): boolean {
  const provider = providerNodeOf(lookup);
  if (!provider) return false;
  const { type, name } = parseAddress(provider.id);
  const passed = call.node.needs.filter(({ kind, to }) => kind === 'provider' && parseAddress(to.id).type === type);
  return passed.length ? passed.some(({ to }) => to === provider) : !name;
}

function searchesElsewhere(run: Run, lookup: Instance, call: Instance): boolean {
  const read = (instance: Instance, name: string): string[] =>
    textsOf(run, instance, instance.declaration.block.attributes.get(name)?.value);
  return [...MODULE_AREAS].some(([argument, inputs]) => {
    const [searched, given] = [read(lookup, argument), inputs.flatMap((input) => read(call, input))];
    return searched.length > 0 && given.length > 0 && !overlap(searched, given);
  });
}

function isSwitchedOff(call: Instance, switches: readonly string[]): boolean {
  const written = switches.flatMap((name) => call.declaration.block.attributes.get(name) ?? []);
  return written.some(({ value }) => truthOf(valueIn(call, value)) !== true);
}

/** The input that gives the module the name which is looked up. */
function inputNaming(run: Run, lookup: DeclaredNode, criterion: Criterion, call: UnseenCall): Attribute | undefined {
  const inputs = inputsCreating(call.source, lookup.declaration.type, criterion.argument);
  if (!inputs || !hasProviderOf(lookup.node, call)) return undefined;
  // `name` may be no more than a prefix, where the module takes a closer name too.
  const [input] = inputs.names.flatMap((name) => call.declaration.block.attributes.get(name) ?? []);
  const creators = instancesOfNode(run, call.node).filter((each) => !isSwitchedOff(each, inputs.switches));
  const isCreatedBy = (reader: Instance, creator: Instance): boolean =>
    overlap(textsOf(run, reader, criterion.value), textsOf(run, creator, input?.value)) &&
    !searchesElsewhere(run, reader, creator) &&
    coexist(run, reader, creator);
  const readers = instancesOfNode(run, lookup.node);
  return readers.some((reader) => creators.some((creator) => isCreatedBy(reader, creator))) ? input : undefined;
}

function earlyLookup(run: Run, lookup: DeclaredNode, calls: readonly UnseenCall[]): EarlyLookup | undefined {
  const { type, check, span } = lookup.declaration;
  const criterion = !check && creationBy(type, undefined) !== 'never' && criteriaOf(lookup)?.find(isName);
  if (!criterion) return undefined;
  const found = calls.flatMap((call) => {
    const input = inputNaming(run, lookup, criterion, call);
    return input ? { lookup, asked: spanOf(span.file, criterion.value), call, input } : [];
  });
  const [first] = found;
  if (!first || waitsFor(lookup.node, new Set(found.map(({ call }) => call.node)))) return undefined;
  const isUsedByCall = waitsFor(first.call.node, new Set([lookup.node]));
  return found.length > 1 || isUsedByCall || managedTwin(run, lookup.node) ? undefined : first;
}

export function findEarlyLookups(run: Run): EarlyLookup[] {
  const calls = unseenCalls(run);
  return calls.length
    ? ownNodes(run.configuration, 'data').flatMap((lookup) => earlyLookup(run, lookup, calls) ?? [])
    : [];
}
