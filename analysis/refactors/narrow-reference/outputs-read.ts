// Which outputs are read from a whole module object, wherever it is handed.
import {
  loopBody,
  textOf,
  within,
  type Configuration,
  type Declaration,
  type Expression,
  type For,
  type Module,
  type Reference,
} from '../../../parser/index.js';
import { referencesIn, stepsAfter, surroundings } from '../../editing/index.js';
import { referencesTo, scopesOf } from '../editable.js';
import { unfit } from '../unfit.js';
import { outputNamedBy } from './narrowing.js';

const MOST_HANDOVERS = 8;

/** A reference to the module object, or to a local value or a variable that holds it. */
export interface ObjectUse {
  readonly module: Module;
  readonly declaration: Declaration;
  readonly reference: Reference;
  /** What it names holds all the instances of a repeated call. */
  readonly isCollection: boolean;
}

/** The local value or the variable that is given the object. */
interface Receiver {
  readonly module: Module;
  readonly address: string;
}

/** The first argument of a call of this function, such as the fields of the type `object({ … })`. */
function argumentOf(expression: Expression | undefined, name: string): Expression | undefined {
  return expression?.kind === 'call' && expression.name === name ? expression.args[0] : undefined;
}

function outputsInLoop(loop: For): string[] {
  const uses = loopBody(loop).flatMap(referencesIn);
  return uses.filter(({ root }) => root === loop.valueName).map(({ steps }) => outputNamedBy(steps[0]));
}

/** What the expressions around the reference read. Undefined when it is an argument's whole value. */
function outputsReadInPlace(reference: Reference, isCollection: boolean): string[] | undefined {
  const [parent, grandparent] = surroundings(reference).filter(({ kind }) => kind !== 'parentheses');
  if (!parent) return undefined;
  const user = isCollection && argumentOf(parent, 'values') ? grandparent : parent;
  if (user?.kind === 'for' && isCollection && within(reference, user.collection)) return outputsInLoop(user);
  if (user?.kind === 'access' && within(reference, user.source))
    return [outputNamedBy(user.steps[isCollection ? 1 : 0])];
  if (user?.kind === 'call' && user.name === 'lookup' && !isCollection)
    return [textOf(user.args[1]) ?? unfit('a key is computed')];
  if (argumentOf(user, 'one') && grandparent?.kind === 'access') return [outputNamedBy(grandparent.steps[0])];
  return unfit('the whole object is used');
}

function receiverOf(configuration: Configuration, { module, declaration, reference }: ObjectUse): Receiver | undefined {
  if (reference.role !== 'argument') return undefined;
  if (declaration.kind === 'local') return { module, address: declaration.address };
  if (declaration.kind !== 'module') return undefined;
  const [scope] = scopesOf(configuration, module);
  const called = scope?.children.get(declaration.name)?.module;
  return called && { module: called, address: `var.${reference.holder.name}` };
}

/** A variable of an object type keeps only that type's attributes, and needs them all. */
function attributesOfType({ module, address }: Receiver, isCollection: boolean): string[] | undefined {
  const variable = module.declarations.get(address);
  const type = variable?.kind === 'variable' ? variable.block.attributes.get('type')?.value : undefined;
  const instanceType = isCollection && type?.kind === 'call' ? type.args[0] : type;
  const fields = argumentOf(instanceType, 'object');
  return fields?.kind === 'object' ? fields.items.flatMap(({ key }) => textOf(key) ?? []) : undefined;
}

export function outputsRead(configuration: Configuration, use: ObjectUse, handovers = 0): string[] {
  const steps = stepsAfter(use.reference);
  const outputStep = steps[use.isCollection ? 1 : 0];
  if (outputStep) return [outputNamedBy(outputStep)];

  // A key picks one instance out of the collection.
  const isCollection = use.isCollection && !steps.length;
  const readInPlace = outputsReadInPlace(use.reference, isCollection);
  if (readInPlace) return readInPlace;

  const receiver = receiverOf(configuration, use);
  if (!receiver || handovers > MOST_HANDOVERS) return unfit('the whole object is used');
  const typed = attributesOfType(receiver, isCollection);
  if (typed) return typed;

  const { module, address } = receiver;
  const nextUses = referencesTo(module, address).map((next) => ({ ...next, module, isCollection }));
  return nextUses.flatMap((next) => outputsRead(configuration, next, handovers + 1));
}
