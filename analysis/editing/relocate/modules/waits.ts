// Keeps a wait across a border: as an output with `depends_on` on the way up, and as a variable on the way down.
import {
  remembered,
  shortestPath,
  type Declaration,
  type Declared,
  type Reference,
  type Scope,
  type Span,
} from '../../../../parser/index.js';
import { prefixOf, stepsAfter } from '../../syntax.js';
import { ANY } from '../shape.js';
import { isInside, type Home } from './homes.js';
import { namesFor } from './port-names.js';
import { isEphemeral } from './port-types.js';
import { carry } from './ports.js';
import {
  addressOf,
  codeOf,
  crossedHome,
  homeOf,
  localFor,
  targetOf,
  type BorderValue,
  type Rewiring,
  type WaitChange,
} from './rewiring.js';
import { checkEditable } from '../selection.js';
import { definitionOf, keepsCallWaits, referencesOfDefinition } from './shortcuts.js';

/** A declaration that is waited for, or the part of it that a reference names. */
export interface Awaited extends Declared {
  readonly reference?: Reference;
}

export function waitChangeOf({ waits }: Rewiring, holder: Declaration): WaitChange {
  checkEditable(holder);
  return remembered(waits, holder, () => ({ replaced: new Map(), added: new Set<string>() }));
}

export function addWaits(rewiring: Rewiring, holder: Declaration, entries: readonly string[]): void {
  for (const entry of entries) waitChangeOf(rewiring, holder).added.add(entry);
}

export function noteWidened(rewiring: Rewiring, holder: Declared, awaited: Declared, span: Span): void {
  const [reader = '', target = ''] = [holder, awaited].map(
    ({ scope, declaration }) => scope.prefix + declaration.address,
  );
  rewiring.widenedWaits.push({ reader, target, stays: rewiring.moved.has(holder.declaration) ? target : reader, span });
}

export function awaitedBy(scope: Scope, references: readonly Reference[]): Awaited[] {
  return references.flatMap((reference) => {
    const target = targetOf(scope, reference);
    return target ? { ...target, reference } : [];
  });
}

/** The few declarations of a module that between them wait for all of it. */
export function lastMembersOf({ scope, module }: Home): Awaited[] {
  const members = [...module.declarations.values()].filter(
    ({ kind, check }) => !check && ['resource', 'data', 'module', 'variable'].includes(kind),
  );
  const references = members.flatMap((member) => (member.kind === 'variable' ? [] : member.references));
  const covered = new Set(references.flatMap(({ target, output }) => (output === undefined ? target : [])));
  return members.flatMap((declaration) => (scope && !covered.has(declaration.address) ? { scope, declaration } : []));
}

/** What to wait for in its place, where the wait would else go out of a module and back in. */
function behind(rewiring: Rewiring, { scope, declaration, reference }: Awaited, reader: Home): Awaited[] | undefined {
  const child = declaration.kind === 'module' ? crossedHome(rewiring, scope.children.get(declaration.name)) : undefined;
  if (child && reference?.output === undefined) return isInside(reader, child) ? lastMembersOf(child) : undefined;
  const definition = reference && declaration.kind !== 'local' ? definitionOf(rewiring, scope, reference) : undefined;
  if (!definition || !keepsCallWaits(rewiring, definition, reader)) return undefined;
  const sources = awaitedBy(
    definition.holder.scope,
    child ? definition.named.references : referencesOfDefinition(definition),
  );
  const haveMoved = sources.length > 0 && sources.every((source) => rewiring.moved.has(source.declaration));
  const isPastBorder = child ? isInside(reader, child) : !isInside(reader, definition.home);
  return isPastBorder || haveMoved ? sources : undefined;
}

function entryFor(rewiring: Rewiring, { declaration, reference }: Awaited): string {
  if (reference?.role === 'depends_on') return codeOf(rewiring, declaration, reference);
  if (reference?.output === undefined) return addressOf(rewiring, declaration);
  const count = stepsAfter(reference).findIndex(({ kind }) => kind === 'attribute') + 1;
  return codeOf(rewiring, declaration, reference, prefixOf(reference, count).end);
}

export function borderValueOfWait(rewiring: Rewiring, awaited: Awaited): BorderValue {
  const { scope, declaration, reference } = awaited;
  const wait = entryFor(rewiring, awaited);
  const address = addressOf(rewiring, declaration);
  const output = reference?.output;
  // A `depends_on` may name an instance that is not there, and a value may not.
  const value = output === undefined ? address : wait.includes('[') ? `try(${wait}, null)` : wait;
  const names = namesFor(declaration, address, [], false).map((name) => (output ? `${name}_${output}` : name));
  return {
    home: homeOf(rewiring, awaited),
    code: `[${value}]`,
    wait,
    names: names.map((name) => (name.endsWith('ready') ? name : `${name}_ready`)),
    description: `Name this in depends_on to wait for ${output ? wait : address}. Its value has no meaning.`,
    shape: ANY,
    isEphemeral: !!reference && isEphemeral(scope, [reference]),
    isLoose: false,
  };
}

/** A read is deferred by all that is behind a value or a module, but not by what is behind an object that it names. */
function hasResourceBehind({ configuration }: Rewiring, { scope, declaration }: Declared): boolean {
  const isObject = declaration.kind === 'resource' || declaration.kind === 'data';
  const node = isObject ? configuration.graph.byId.get(scope.prefix + declaration.address) : undefined;
  return !!node && !!shortestPath(node, ({ kind, missing }) => kind === 'resource' || missing === 'source');
}

/** The entries by which `holder` waits for these. `isDeep` where a read has so far waited for all that is behind them. */
export function waitEntries(rewiring: Rewiring, holder: Declared, all: readonly Awaited[], isDeep: boolean): string[] {
  const reader = homeOf(rewiring, holder);
  const entries = new Set<string>();
  const waiting = all.map((awaited) => ({ awaited, isDeep }));
  const seen = new Set<Reference | Declaration>();
  for (const { awaited, isDeep: isThroughValue } of waiting) {
    const { declaration, reference } = awaited;
    if (declaration === holder.declaration || seen.has(reference ?? declaration)) continue;
    seen.add(reference ?? declaration);
    const sources = behind(rewiring, awaited, reader);
    if (sources) waiting.push(...sources.map((source) => ({ awaited: source, isDeep: true })));
    else if (homeOf(rewiring, awaited) !== reader)
      entries.add(
        rewiring.carried.get(declaration)?.get(reader) ?? carry(rewiring, borderValueOfWait(rewiring, awaited), reader),
      );
    else if (isThroughValue && holder.declaration.kind === 'data' && hasResourceBehind(rewiring, awaited)) {
      const { code, names } = borderValueOfWait(rewiring, awaited);
      entries.add(localFor(rewiring, reader, code, names));
    } else entries.add(entryFor(rewiring, awaited));
  }
  return [...entries];
}

/** Whether the waits are for all that goes into a new module, so that one for the module says the same. */
function coversNewModule(rewiring: Rewiring, holder: Declared, waits: readonly Awaited[]): boolean {
  const { destination, moved } = rewiring;
  if (destination.scope || destination.parent !== homeOf(rewiring, holder)) return false;
  const named = new Set(
    waits.flatMap(({ declaration, reference }) => (reference?.output === undefined ? declaration : [])),
  );
  return named.size > 0 && [...moved.keys()].every((each) => each.kind === 'local' || named.has(each));
}

/** Rewrites the entries of a block's own `depends_on`. */
export function rewireWaits(rewiring: Rewiring, holder: Declared, skipped: ReadonlySet<Reference>): void {
  const { scope, declaration } = holder;
  const own = declaration.references.filter((each) => each.role === 'depends_on' && !skipped.has(each));
  const waits = awaitedBy(scope, own);
  const isForModule = coversNewModule(rewiring, holder, waits);
  for (const awaited of waits) {
    const { reference } = awaited;
    const isCut = homeOf(rewiring, awaited) !== homeOf(rewiring, holder);
    if (reference && isCut && declaration.kind === 'data' && awaited.declaration.type)
      noteWidened(rewiring, holder, awaited, reference);
    const isModule = isForModule && rewiring.moved.has(awaited.declaration);
    const entries = isModule
      ? [`module.${rewiring.destination.name}`]
      : waitEntries(rewiring, holder, [awaited], false);
    const isSame = entries.length === 1 && entries[0] === entryFor(rewiring, awaited);
    if (reference && (!isSame || addressOf(rewiring, awaited.declaration) !== reference.target))
      waitChangeOf(rewiring, declaration).replaced.set(reference, entries);
  }
}
