// Whether two instances speak of one object: the same name, in the same place, at the same time.
import {
  derivedOf,
  distinct,
  parseAddress,
  providerNames,
  providerNodeOf,
  type Expression,
  type GraphNode,
} from '../../../parser/index.js';
import {
  createOutliner,
  createSpeller,
  hasFilteredKeys,
  spellingOfKeys,
  spellingsOf,
  variesByKey,
  type Speller,
} from '../../compare/index.js';
import { isContainer, isNull, stringOf, type Value } from '../../evaluate/index.js';
import { SAME_API, USUAL_AREAS } from '../../knowledge/index.js';
import { doubtfulCalls, instancesOfNode, valueIn, type Instance, type Run } from '../../predict/index.js';

export type Texts = (run: Run, instance: Instance, expression: Expression | undefined) => string[];

function textsBy(speller: Speller, instance: Instance, expression: Expression | undefined): string[] {
  const value = expression && valueIn(instance, expression);
  if (!expression || !value || isNull(value) || stringOf(value) === '') return [];
  const constants = (value.kind === 'list' ? value.items : [value]).flatMap((each) => stringOf(each) ?? []);
  // Equal code has equal values, so where the value is known its code adds nothing.
  const spellings = value.kind === 'constant' ? [] : spellingsOf(speller, instance, expression);
  return distinct([...constants, ...spellings]);
}

/** What an expression comes to: its value with the variables as they are, and its code. None where it is not set. */
export const textsOf: Texts = (run, instance, expression) =>
  textsBy(derivedOf(run, createSpeller), instance, expression);

/** The same in outline, which is enough to tell most names apart. */
export const outlinesOf: Texts = (run, instance, expression) =>
  textsBy(derivedOf(run, createOutliner), instance, expression);

export const overlap = (a: readonly string[], b: readonly string[]): boolean => a.some((text) => b.includes(text));

/** A region, a project or the like. Where a block does not give it, its provider may. */
export function areaOf(run: Run, node: GraphNode, path: string, own: readonly string[]): readonly string[] {
  if (own.length) return own;
  const usual = USUAL_AREAS.get(path);
  if (usual) return [usual];
  const provider = providerNodeOf(node);
  const [instance] = provider ? instancesOfNode(run, provider) : [];
  return instance ? textsOf(run, instance, instance.declaration.block.attributes.get(path)?.value) : [];
}

/** Two that both leave it open get the same. */
export const isSameArea = (a: readonly string[], b: readonly string[]): boolean =>
  overlap(a, b) || (!a.length && !b.length);

/** Another alias is another account, region or cluster. */
export function shareProvider(a: GraphNode, b: GraphNode): boolean {
  const [first, second] = [providerNodeOf(a), providerNodeOf(b)];
  if (first === second) return true;
  const [one, other] = [first, second].map((provider) => {
    const { type, name } = parseAddress(provider?.id ?? '');
    const { short } = providerNames(type);
    return `${provider?.module ?? ''} ${SAME_API.get(short) ?? short} ${name}`;
  });
  return one === other;
}

/** What an instance's existence hangs on, that the source does not decide. */
function conditionsOf(run: Run, instance: Instance): (string | Instance)[] {
  const levels = [...(instance.surelyExists ? [] : [instance]), ...doubtfulCalls(instance.module)];
  return levels.map((level) => spellingOfKeys(derivedOf(run, createSpeller), level) ?? level);
}

/** Whether one exists whenever the other does. "Create it, or else use it" gives one name under opposite counts. */
export function coexist(run: Run, a: Instance, b: Instance): boolean {
  const [first, second] = [conditionsOf(run, a), conditionsOf(run, b)];
  return first.every((each) => second.includes(each)) || second.every((each) => first.includes(each));
}

/** Equal names that are made from keys come from one collection. Only if both pick from it may they have none in common. */
export function shareKeys(run: Run, user: Instance, target: Instance, name: Expression): boolean {
  const speller = derivedOf(run, createSpeller);
  const isUnlisted = target.key === undefined && target.names !== undefined;
  if (!isUnlisted || !variesByKey(speller, target, name)) return false;
  return !hasFilteredKeys(speller, user) || !hasFilteredKeys(speller, target);
}

export const isEmpty = (value: Value): boolean =>
  isContainer(value) && value.kind !== 'sampled' && !(value.kind === 'list' ? value.items.length : value.fields.size);
