// Has every reference read what it did, from wherever its block and its target now are.
import { remembered, spanOf, type Declaration, type Declared, type Reference } from '../../../../parser/index.js';
import { ONLY_COMPUTES } from '../../../knowledge/index.js';
import { sourceText } from '../../source-text.js';
import { prefixOf, repetitionArgument, stepsAfter } from '../../syntax.js';
import { refuse } from '../relocation.js';
import { shapeOf } from '../shapes-in-source.js';
import { borderValueAfter, isLooseAfter, needOf } from './border-values.js';
import { isInside, type Home } from './homes.js';
import { isEphemeral } from './port-types.js';
import { carry } from './ports.js';
import { addressOf, crossedHome, homeOf, localFor, placeIn, rewrite, targetOf, type Rewiring } from './rewiring.js';
import { checkEditable } from '../selection.js';
import { isDefault, namingSteps, referencesOfDefinition, shortcutFor, type Definition } from './shortcuts.js';
import { addWaits, noteWidened } from './waits.js';

function noteCarried({ carried }: Rewiring, target: Declaration, reader: Home, code: string): void {
  const isWhole = target.kind === 'local' || (target.kind !== 'module' && !repetitionArgument(target.block));
  const codes = remembered(carried, target, () => new Map<Home, string>());
  if (isWhole && !codes.has(reader)) codes.set(reader, code);
}

/** An expression gets a name where it is written, so that it is written and evaluated once. */
function readExpression(rewiring: Rewiring, definition: Definition, reader: Home, isLoose: boolean): string {
  const { named, holder, attribute } = definition;
  const names = [named.name, `${holder.declaration.name}_${named.name}`];
  if (isDefault(definition)) {
    const code = sourceText(rewiring.configuration.files, spanOf(attribute.file, attribute.value));
    return localFor(rewiring, reader, code, names);
  }
  checkEditable(holder.declaration);
  const home = homeOf(rewiring, holder);
  const code = localFor(rewiring, home, attribute, names);
  const borderValue = {
    home,
    code,
    names,
    description: `The value of ${code} in ${home.path || 'the root module'}.`,
    shape: shapeOf(placeIn(rewiring, holder.scope), attribute.value),
    isEphemeral: isEphemeral(holder.scope, referencesOfDefinition(definition)),
    isLoose,
  };
  return carry(rewiring, borderValue, reader);
}

function readDefinition(rewiring: Rewiring, holder: Declared, reference: Reference, definition: Definition): string {
  const reader = homeOf(rewiring, holder);
  const isLoose = isLooseAfter(rewiring, holder, reference, namingSteps(reference));
  const { source } = definition;
  const origin = source && targetOf(definition.holder.scope, source);
  if (!source || !origin) return readExpression(rewiring, definition, reader, isLoose);

  const borderValue = borderValueAfter(rewiring, origin, source, stepsAfter(source).length, isLoose);
  if (borderValue.home !== reader) return carry(rewiring, borderValue, reader);
  const { kind } = origin.declaration;
  // To name a resource or a whole module would defer a read that a variable did not.
  const wouldDefer = kind === 'resource' || (kind === 'module' && source.output === undefined);
  if (holder.declaration.kind === 'data' && wouldDefer)
    return localFor(rewiring, reader, borderValue.code, borderValue.names);
  const goesOn = stepsAfter(reference).length > namingSteps(reference);
  return goesOn && borderValue.code.includes('*') ? `(${borderValue.code})` : borderValue.code;
}

/** The crossed module that a reference reads as a whole. */
export function moduleReadWhole(rewiring: Rewiring, { scope }: Declared, reference: Reference): Home | undefined {
  const { target, output } = reference;
  const isWhole = target.startsWith('module.') && output === undefined;
  return isWhole ? crossedHome(rewiring, scope.children.get(target.slice('module.'.length))) : undefined;
}

function readAcross(rewiring: Rewiring, holder: Declared, target: Declared, reference: Reference): void {
  const { declaration } = holder;
  const reader = homeOf(rewiring, holder);
  const whole = moduleReadWhole(rewiring, holder, reference);
  if (whole && isInside(reader, whole))
    refuse(`\`${declaration.address}\` reads \`${whole.path}\` as a whole, and would be a part of that`, reference);
  const { borderValue, replacements } = needOf(rewiring, holder, target, reference);
  const code = carry(rewiring, borderValue, reader);
  for (const range of replacements(code)) rewrite(rewiring, declaration, spanOf(reference.file, range), range.text);
  noteCarried(rewiring, target.declaration, reader, code);
  // A lookup that names a resource is read after that has changed. Through a variable or an output it takes a wait.
  const isLookup = declaration.kind === 'data' && !ONLY_COMPUTES.test(declaration.type);
  if (!isLookup || target.declaration.kind !== 'resource') return;
  addWaits(rewiring, declaration, [code]);
  noteWidened(rewiring, holder, target, reference);
}

export function rewireValue(rewiring: Rewiring, holder: Declared, reference: Reference): void {
  const target = targetOf(holder.scope, reference);
  const { declaration } = holder;
  if (!target) {
    if (rewiring.moved.has(declaration)) refuse(`\`${reference.target}\` is not declared`, reference);
    return;
  }
  const count = namingSteps(reference);
  const shortcut = shortcutFor(rewiring, holder, reference, () => isLooseAfter(rewiring, holder, reference, count));
  const address = addressOf(rewiring, target.declaration);
  if (shortcut) {
    const value = readDefinition(rewiring, holder, reference, shortcut);
    const code = shortcut.conversions.reduce((inner, name) => `${name}(${inner})`, value);
    rewrite(rewiring, declaration, prefixOf(reference, count), code);
  } else if (homeOf(rewiring, holder) !== homeOf(rewiring, target)) readAcross(rewiring, holder, target, reference);
  else if (address !== reference.target) rewrite(rewiring, declaration, prefixOf(reference), address);
}
