// The type of a new variable, which must never convert what it is given.
import { type Declaration, type Declared, type Files, type Reference, type Scope } from '../../../../parser/index.js';
import { argumentText } from '../../source-text.js';
import { hasFlag, surroundings } from '../../syntax.js';
import { takesEither } from '../crossing.js';
import { isTyped, partsOf, typeText, type Shape } from '../shape.js';
import type { Place } from '../shapes-in-source.js';

/** Whether its type can be written down so that it fits it just as it is. */
function isExact(shape: Shape): boolean {
  if (shape.kind === 'sequence' || shape.kind === 'keyed' || (shape.kind === 'object' && shape.mayGrow)) return false;
  return partsOf(shape).every(isExact) && isTyped(shape);
}

/** The list or map that has the same members as a tuple or an object. */
function collectionType(shape: Shape): string | undefined {
  const kind = { sequence: 'list', tuple: 'list', keyed: 'map', object: 'map' }[shape.kind as string];
  if (!kind || (shape.kind === 'object' && shape.mayGrow)) return undefined;
  const parts = partsOf(shape);
  const [element, another] = new Set(parts.map(typeText));
  return element && !another && parts.every(isExact) ? `${kind}(${element})` : undefined;
}

/** An object's own type would drop in silence the key that someone adds later, and a tuple's would refuse a new item. */
export function typeFor(shape: Shape, isLoose: boolean): string {
  const collection = isLoose ? collectionType(shape) : undefined;
  const isOpenEnded = shape.kind === 'tuple' || shape.kind === 'object';
  return collection ?? (isExact(shape) && !isOpenEnded ? typeText(shape) : 'any');
}

/**
 * The functions, innermost first, that do to such a value what a variable or an output does. Undefined where none
 * can, or where it has a wait of its own.
 */
export function conversionsOf(
  files: Files,
  { block, references, address }: Declaration,
  shape: Shape,
  isLoose: boolean,
  mayBeNull = true,
): string[] | undefined {
  const replacesNull = argumentText(files, block, 'nullable') === 'false' && block.attributes.has('default');
  if (replacesNull && mayBeNull) return undefined;
  if (references.some(({ role, target }) => role !== 'argument' && target !== address)) return undefined;
  const marking = hasFlag(block, 'sensitive') && shape.sensitive !== 'yes' ? ['sensitive'] : [];
  const compact = (code: string | undefined): string | undefined => code?.replace(/[\s,]/g, '');
  const type = compact(argumentText(files, block, 'type')) ?? 'any';
  const fitting = ['any', isExact(shape) ? typeText(shape) : undefined, isLoose ? collectionType(shape) : undefined];
  if (fitting.map(compact).includes(type)) return marking;
  return /^(string|number|bool)$/.test(type) ? [`to${type}`, ...marking] : undefined;
}

/** Whether the reader of a whole reference treats a list as it does a tuple, also after `merge` or `concat`. */
export function readsLoosely(place: Place, holder: Declaration, reference: Reference): boolean {
  const isJoined = surroundings(reference).every(
    (outer) => outer.kind === 'call' && /^(merge|concat)$/.test(outer.name),
  );
  const alone = { ...reference, holder: { ...reference.holder, value: reference.syntax } };
  return takesEither(place, holder, isJoined ? alone : reference);
}

const isLasting = (reference: Reference): boolean =>
  surroundings(reference).some((outer) => outer.kind === 'call' && outer.name === 'ephemeralasnull');

function isEphemeralItself({ scope, declaration }: Declared, output: string | undefined): boolean {
  if (declaration.kind !== 'module') return declaration.kind === 'ephemeral' || hasFlag(declaration.block, 'ephemeral');
  const inside = scope.children.get(declaration.name)?.module?.declarations;
  const outputs = output === undefined ? [...(inside?.values() ?? [])] : [inside?.get(`output.${output}`)];
  return outputs.some((each) => each?.kind === 'output' && hasFlag(each.block, 'ephemeral'));
}

/** Whether any of the references gives an ephemeral value, be it through local values. */
export function isEphemeral(scope: Scope, references: readonly Reference[]): boolean {
  const waiting = new Set(references);
  for (const reference of waiting) {
    const declaration = scope.module?.declarations.get(reference.target);
    if (!declaration) continue;
    if (declaration.kind === 'local')
      for (const next of declaration.references.filter((each) => !isLasting(each))) waiting.add(next);
    else if (isEphemeralItself({ scope, declaration }, reference.output)) return true;
  }
  return false;
}
