// What Terraform lets no variable or output do, and what fails only once it stands in one.
import {
  reachable,
  referencesOf,
  type Configuration,
  type Edge,
  type Expression,
  type GraphNode,
} from '../../../parser/index.js';
import { hasFlag } from '../../editing/index.js';
import { doubtOf } from '../../evaluate/index.js';
import { argumentsOf, repetitionsOf, type Run } from '../../predict/index.js';
import type { Difference } from '../difference.js';
import type { Reach } from '../reach.js';
import { runUnder, variablesBehind, variationsOf } from '../settings.js';
import { edgesUsing } from '../uses.js';
import { failsAnywhere } from '../values.js';
import type { Matching } from './matching.js';

const isPort = ({ kind, role }: GraphNode): boolean => role === 'object' && (kind === 'variable' || kind === 'output');

/** An old node that takes its value from a new one, to name in its place. */
function oldUserOf({ oldOf }: Matching, node: GraphNode): string {
  return edgesUsing([node]).flatMap(({ from }) => oldOf(from) ?? [])[0]?.id ?? node.id;
}

function isEphemeral({ declared }: Configuration, { kind, index }: GraphNode): boolean {
  return kind === 'ephemeral' || hasFlag(declared[index]?.declaration.block, 'ephemeral');
}

function dropsEphemeral(configuration: Configuration, port: GraphNode): boolean {
  const carries = ({ kind, from }: Edge): boolean => kind === 'implicit' && (from === port || from.kind === 'local');
  const sources = [...reachable([port], 'needs', carries)];
  return !isEphemeral(configuration, port) && sources.some((source) => isEphemeral(configuration, source));
}

function hasOwnProvider({ scopes }: Configuration, { module: path }: GraphNode): boolean {
  const waiting = [scopes.get(path)];
  for (const scope of waiting) {
    for (const { kind, block } of scope?.module?.declarations.values() ?? []) {
      const isConfigured = block.blocks.length > 0 || [...block.attributes.keys()].some((name) => name !== 'alias');
      if (kind === 'provider' && isConfigured) return true;
    }
    waiting.push(...(scope?.children.values() ?? []));
  }
  return false;
}

export function* borderFaults(matching: Matching): Iterable<Difference> {
  const { after, gainedEdges, oldOf, formerId } = matching;
  const { configuration } = after;
  for (const edge of gainedEdges) {
    const { from, to, kind } = edge;
    if (to.kind !== 'resource' && referencesOf(edge).some(({ role }) => role === 'trigger'))
      yield { kind: 'invalid-argument', id: formerId(from.id), argument: 'replace_triggered_by' };
    if (kind === 'explicit' && from.role === 'expand' && hasOwnProvider(configuration, from))
      yield { kind: 'invalid-argument', id: formerId(from.id), argument: 'depends_on' };
  }
  for (const port of new Set(gainedEdges.map(({ from }) => from)))
    if (isPort(port) && !oldOf(port) && dropsEphemeral(configuration, port))
      yield { kind: 'not-ephemeral', id: oldUserOf(matching, port), other: port.id };
}

function codeOf({ declared }: Configuration, { index }: GraphNode): Expression | undefined {
  const { scope, declaration } = declared[index] ?? {};
  return (declaration?.value ?? scope?.caller?.call.block.attributes.get(declaration?.name ?? ''))?.value;
}

/** A whole value, or one attribute of an object, is always there. */
function mayFail(code: Expression | undefined): boolean {
  if (code?.kind !== 'reference') return !!code && code.kind !== 'literal';
  if (code.root === 'var' || code.root === 'local') return code.steps.length > 1;
  const named = code.steps.filter(({ kind }) => kind !== 'splat');
  return named.length > (code.root === 'data' ? 3 : 2) || named.some(({ kind }) => kind === 'index');
}

function failsIn(run: Run, { kind, index }: GraphNode): boolean {
  const declared = run.configuration.declared[index];
  const caller = kind === 'variable' ? declared?.scope.caller : undefined;
  if (!declared || !caller) return !!declared && failsAnywhere(run, declared);
  const calls = repetitionsOf(run, { scope: caller.scope, declaration: caller.call }).flatMap((each) => each.instances);
  const given = calls.flatMap((call) => argumentsOf(call).get(declared.declaration.name) ?? []);
  return given.some((value) => doubtOf(value)?.fails);
}

/** Code that crosses a border is evaluated even when its block has no instance, and outside any `try` or test. */
export function* liftedFailures(matching: Matching, { affected }: Reach): Iterable<Difference> {
  const { before, after, oldOf, variableFiles } = matching;
  const lifted = [...affected].filter((node) => !oldOf(node) && isPort(node));
  const doubtful = lifted.filter((node) => mayFail(codeOf(after.configuration, node)));
  if (!doubtful.length) return;
  const old = [...affected].flatMap((node) => oldOf(node) ?? []);
  for (const variation of variationsOf(
    after.run,
    variablesBehind(after.run, [...doubtful, ...affected]),
    variableFiles,
  )) {
    const run = runUnder(after.run, variation);
    const failing = doubtful.find((node) => failsIn(run, node));
    if (!failing) continue;
    const oldRun = runUnder(before.run, variation);
    if (!old.some((node) => failsIn(oldRun, node)))
      yield { kind: 'fails', id: oldUserOf(matching, failing), setting: variation.setting };
  }
}
