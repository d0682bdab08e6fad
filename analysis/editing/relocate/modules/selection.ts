// What goes along with the blocks of a move, and what keeps them where they are.
import {
  addToGroup,
  isJsonPath,
  type Attribute,
  type Declaration,
  type Declared,
  type Module,
  type Reference,
} from '../../../../parser/index.js';
import { attributesIn, lifecycleOf, referencesIn, repetitionArgument, splitReference } from '../../syntax.js';
import type { BlockMove } from '../moved-blocks.js';
import { refuse } from '../relocation.js';
import { namedBySettings, namedIn } from '../selection.js';
import { callOf, nameOfHome, type Home } from './homes.js';
import { checkEditable } from '../selection.js';

/** Most of what these name is no edge of the graph. */
function actionTriggersIn(module: Module): Attribute[] {
  const inner = [...module.declarations.values()].flatMap(({ block }) => lifecycleOf(block)?.blocks ?? []);
  return inner.filter(({ type }) => type === 'action_trigger').flatMap(attributesIn);
}

/** The variables and locals that settings, records and the sources of calls name, none of which is a declaration's reference. */
export function namedOutsideGraph(module: Module): Declaration[] {
  const sources = module.calls.flatMap(({ block }) =>
    ['source', 'version'].flatMap((name) => block.attributes.get(name) ?? []),
  );
  return [...namedBySettings(module), ...namedIn(module, [...sources, ...actionTriggersIn(module)])];
}

/** The local values that only the leaving blocks use, be it through others. */
export function localsGoingAlong(module: Module, leaving: readonly Declaration[]): Declaration[] {
  const uses = new Map<string, number>(namedOutsideGraph(module).map(({ address }) => [address, Infinity]));
  for (const { references } of module.declarations.values())
    for (const { target } of references) uses.set(target, (uses.get(target) ?? 0) + 1);
  const going = [...leaving];
  for (const { references } of going) {
    for (const { target } of references) {
      const local = module.declarations.get(target);
      uses.set(target, (uses.get(target) ?? 0) - 1);
      if (local?.kind === 'local' && !uses.get(target) && !local.overridden && !isJsonPath(local.span.file))
        going.push(local);
    }
  }
  return going.slice(leaving.length);
}

/** `replace_triggered_by` names only resources of its own module, so all that it ties must move as one. */
function checkTriggers(module: Module, prefix: string, leaving: readonly Declaration[]): void {
  const ties = new Map<string, { other: string; holder: string; reference: Reference }[]>();
  for (const { address: holder, references } of module.declarations.values()) {
    for (const reference of references.filter(({ role }) => role === 'trigger')) {
      addToGroup(ties, holder, { other: reference.target, holder, reference });
      addToGroup(ties, reference.target, { other: holder, holder, reference });
    }
  }
  const selected = new Set(leaving.map(({ address }) => address));
  const cut = [...selected].flatMap((address) => ties.get(address) ?? []).find(({ other }) => !selected.has(other));
  if (!cut) return;
  const tied = new Set(selected);
  for (const address of tied) for (const { other } of ties.get(address) ?? []) tied.add(other);
  refuse(
    `\`${prefix}${cut.holder}\` has \`${cut.reference.target}\` in its \`replace_triggered_by\`, which cannot cross the border of a module`,
    cut.reference,
    [...tied].slice(selected.size).map((address) => prefix + address),
  );
}

function checkBlock({ scope, declaration }: Declared): void {
  checkEditable(declaration);
  const address = scope.prefix + declaration.address;
  const trigger = lifecycleOf(declaration.block)?.blocks.find(({ type }) => type === 'action_trigger');
  if (trigger) refuse(`\`${address}\` triggers an action, which cannot cross the border of a module`, trigger);
  const keyed = declaration.references.find(({ role }) => role === 'provider');
  if (keyed) refuse(`\`${address}\` picks one instance of a provider, which no module can be given for it`, keyed);
}

export function checkLeaving({ module, scope }: Home, leaving: readonly Declaration[]): void {
  if (!scope) return;
  for (const declaration of leaving) checkBlock({ scope, declaration });
  checkTriggers(module, scope.prefix, leaving);
  const addresses = new Set(leaving.map(({ address }) => address));
  for (const attribute of actionTriggersIn(module)) {
    const named = referencesIn(attribute.value).map((each) => splitReference(each).address);
    const address = named.find((each) => addresses.has(each));
    if (address) refuse(`the trigger of an action names \`${scope.prefix}${address}\``, attribute);
  }
}

export function checkArrivals(destination: Home, moves: readonly BlockMove[]): void {
  const arrived = new Map<string, Declaration>();
  for (const { scope, declaration, to } of moves) {
    const whole = scope.prefix + declaration.address;
    if (`${to.path}.`.startsWith(`${whole}.`)) refuse(`\`${whole}\` cannot go into itself`, declaration.span);
    const namesake = destination.module.declarations.get(to.address) ?? arrived.get(to.address);
    if (namesake)
      refuse(
        `${nameOfHome(destination)} would have two of \`${to.address}\`: give \`${whole}\` another name as it moves`,
        namesake.span,
      );
    arrived.set(to.address, declaration);
  }
}

/** For a module whose border is crossed. */
export function checkBorder(home: Home): void {
  const call = callOf(home);
  if (!call) return;
  checkEditable(call);
  const repetition = repetitionArgument(call.block) ?? lifecycleOf(call.block)?.attributes.get('enabled');
  if (repetition)
    refuse(
      `\`${home.path}\` has \`${repetition.name}\`, so a block in it stands for other objects than one outside it`,
      repetition,
    );
}
