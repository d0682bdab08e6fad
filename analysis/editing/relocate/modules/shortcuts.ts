// A variable, an output or a local value may only hand a value on. After a move, its source may be nearer than it is.
import {
  stepKey,
  within,
  type Attribute,
  type Declaration,
  type Declared,
  type Expression,
  type Reference,
  type Scope,
} from '../../../../parser/index.js';
import { isNullLiteral, soleReference, stepsAfter } from '../../syntax.js';
import type { Shape } from '../shape.js';
import { shapeOf } from '../shapes-in-source.js';
import { callOf, distance, isInside, type Home } from './homes.js';
import { conversionsOf } from './port-types.js';
import { crossedHome, homeOf, placeIn, targetOf, type Rewiring } from './rewiring.js';

/** The argument that a name takes its value from. */
export interface Definition {
  /** The variable, output or local value. */
  readonly named: Declaration;
  readonly holder: Declared;
  readonly attribute: Attribute;
  /** Where the name is read after the move. */
  readonly home: Home;
  /** The reference that the argument is, if it is a plain one. */
  readonly source: Reference | undefined;
}

/** How many steps after its address a reference takes to name a value that may have a definition. */
export const namingSteps = ({ output }: Reference): number => (output === undefined ? 0 : 1);

function plainSource({ declaration }: Declared, { value }: Attribute): Reference | undefined {
  const source = soleReference(declaration, value);
  const isPlain = source?.syntax.steps.every((step) => step.kind === 'splat' || stepKey(step) !== undefined);
  return isPlain ? source : undefined;
}

export const referencesOfDefinition = ({ holder, attribute }: Definition): Reference[] =>
  holder.declaration.references.filter((each) => each.file === attribute.file && within(each, attribute));

/** Only behind the borders that the move crosses, and behind local values. */
export function definitionOf(rewiring: Rewiring, scope: Scope, reference: Reference): Definition | undefined {
  const target = targetOf(scope, reference);
  if (!target) return undefined;
  const { declaration } = target;
  const defined = (named: Declaration, holder: Declared, attribute: Attribute | undefined): Definition | undefined =>
    attribute && { named, holder, attribute, home: homeOf(rewiring, target), source: plainSource(holder, attribute) };
  if (declaration.kind === 'local') return defined(declaration, target, declaration.value);
  if (declaration.kind === 'variable' && scope.caller && crossedHome(rewiring, scope)) {
    const { scope: outer, call } = scope.caller;
    const given = call.block.attributes.get(declaration.name);
    if (given) return defined(declaration, { scope: outer, declaration: call }, given);
    return defined(declaration, target, declaration.block.attributes.get('default'));
  }
  const child = declaration.kind === 'module' ? scope.children.get(declaration.name) : undefined;
  const output = crossedHome(rewiring, child)?.module.declarations.get(`output.${reference.output}`);
  return child && output && defined(output, { scope: child, declaration: output }, output.value);
}

/** An output waits for what its call does, and a reader that goes round it must not lose that. */
export function keepsCallWaits(rewiring: Rewiring, definition: Definition, reader: Home): boolean {
  const { named, holder } = definition;
  const home = homeOf(rewiring, holder);
  if (named.kind !== 'output' || isInside(reader, home) || !callOf(home)?.block.attributes.has('depends_on'))
    return true;
  return named.references.some((each) => {
    const target = targetOf(holder.scope, each)?.declaration;
    return !!target && target.kind !== 'local' && rewiring.moved.has(target);
  });
}

export interface Shortcut extends Definition {
  /** The functions that its value has to go through, innermost first. */
  readonly conversions: readonly string[];
}

function mayBeNull(value: Expression): boolean {
  if (value.kind === 'template') return value.parts.length === 1;
  return isNullLiteral(value) || !['literal', 'tuple', 'object', 'for'].includes(value.kind);
}

function chainBehind(rewiring: Rewiring, scope: Scope, first: Reference, reader: Home, isLoose: boolean): Shortcut[] {
  const chain: Shortcut[] = [];
  const seen = new Set<Declaration>();
  let definition = definitionOf(rewiring, scope, first);
  while (definition && !seen.has(definition.named)) {
    const { named, holder, attribute, source } = definition;
    seen.add(named);
    if (named.overridden || (named.kind === 'local' && !source) || !keepsCallWaits(rewiring, definition, reader)) break;
    const shape = (): Shape => shapeOf(placeIn(rewiring, holder.scope), attribute.value);
    const conversions =
      named.kind === 'local'
        ? []
        : conversionsOf(rewiring.configuration.files, named, shape(), isLoose, mayBeNull(attribute.value));
    if (!conversions) break;
    chain.push({ ...definition, conversions });
    const isBare = source && !conversions.length && stepsAfter(source).length === namingSteps(source);
    definition = isBare ? definitionOf(rewiring, holder.scope, source) : undefined;
  }
  return chain;
}

export const isDefault = ({ named, holder }: Definition): boolean =>
  named.kind === 'variable' && holder.declaration === named;

/** The definition to read in place of the reference, where the reference would take the value on a detour. */
export function shortcutFor(
  rewiring: Rewiring,
  holder: Declared,
  reference: Reference,
  isLoose: () => boolean,
): Shortcut | undefined {
  if (!definitionOf(rewiring, holder.scope, reference)) return undefined;
  const reader = homeOf(rewiring, holder);
  const chain = chainBehind(rewiring, holder.scope, reference, reader, isLoose());
  const last = chain.at(-1);
  if (!last) return undefined;
  const origin = (last.source && targetOf(last.holder.scope, last.source)) ?? last.holder;
  const involved = [holder, origin, ...chain.map((each) => each.holder)];
  if (!involved.some(({ declaration }) => rewiring.moved.has(declaration))) return undefined;

  // A default is a constant, which is at home anywhere.
  const isRepeatable = isDefault(last) && !isInside(reader, last.home);
  const start = isRepeatable ? reader : homeOf(rewiring, origin);
  const isOnTheWay = ({ holder: writer, home }: Definition): boolean => {
    const written = homeOf(rewiring, writer);
    return distance(start, written) + distance(written, home) + distance(home, reader) === distance(start, reader);
  };
  const nearest = chain.findIndex(isOnTheWay);
  return nearest < 0 ? last : chain[nearest - 1];
}
