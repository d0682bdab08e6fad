import { addToGroup, type Expression, type For } from '../../../parser/index.js';
import { unwrap } from '../../editing/index.js';
import { constant, evaluate, member, membersOf, OPAQUE, passesLeft, truthOf } from '../../evaluate/index.js';
import {
  anyMemberOf,
  entriesOf,
  listFlow,
  madeFrom,
  mapFlow,
  memberAt,
  NOTHING,
  oneOf,
  relistedBy,
  somePartOf,
  type Flow,
  type Key,
} from './flow.js';
import { bound, keyIn, keyOf, type Frame, type Trace, type Traced } from './frame.js';
import { unsureSources } from './sources.js';

/** One member of a collection that is iterated over. */
export interface Entry {
  readonly key: Traced;
  readonly value: Traced;
}

/** A key is never unknown, and an instance whose key differs is a new one, so it passes nothing on. */
export const knownKey = (key: Key): Traced => ({ value: constant(key), flow: NOTHING });

/** The source lists the members, or else the plan does, for the instances of a resource. */
export function entriesIn({ value, flow }: Traced, { environment }: Frame): Entry[] | undefined {
  const most = passesLeft(environment);
  if (environment.surroundings.meter.fuel <= 0 || (flow.members?.size ?? 0) > most) return undefined;
  const members = membersOf(value, most);
  if (members.kind !== 'listed')
    return entriesOf(flow)?.map(([key, item]) => ({
      key: knownKey(key),
      value: { value: member(value, constant(key)), flow: item },
    }));

  const isSet = value.kind === 'list' && value.form === 'set';
  const anyMember = isSet ? anyMemberOf(flow) : NOTHING;
  return members.entries.map(([key, item]) => {
    const name = isSet ? undefined : keyIn(key);
    const own = name === undefined ? anyMember : (memberAt(flow, name) ?? NOTHING);
    return { key: { value: key, flow: isSet ? own : NOTHING }, value: { value: item, flow: own } };
  });
}

/** Stands for each member of a collection that cannot be listed. */
export const anyEntryIn = ({ flow }: Traced): Entry => ({
  key: { value: OPAQUE, flow: flow.members ? NOTHING : somePartOf(flow) },
  value: { value: OPAQUE, flow: anyMemberOf(flow) },
});

export function repeated(frame: Frame, times: number): Frame {
  const { environment } = frame;
  return { ...frame, environment: { ...environment, repeats: environment.repeats * Math.max(times, 1) } };
}

const passFrame = (loop: For, frame: Frame, { key, value }: Entry): Frame =>
  bound(bound(frame, loop.keyName, key), loop.valueName, value);

interface Pass {
  /** Undefined where the source does not show it. */
  readonly key: Key | undefined;
  readonly isSurelyKept: boolean;
  readonly flow: Flow;
  /** Its key and its condition. */
  readonly deciders: readonly Flow[];
}

function passOf(trace: Trace, loop: For, frame: Frame): Pass[] {
  const { key, condition, value } = loop;
  const isKept = condition ? truthOf(evaluate(condition, frame.environment)) : true;
  if (isKept === false) return [];
  const deciders = [key, condition].flatMap((part) => (part ? [trace(part, frame)] : []));
  return [{ key: key && keyOf(key, frame), isSurelyKept: isKept === true, flow: trace(value, frame), deciders }];
}

/** The result of passes that each have a known place in it. */
function gathered({ shape }: For, passes: readonly Pass[]): Flow | undefined {
  const flows = passes.map(({ flow }) => flow);
  if (!passes.every(({ isSurelyKept }) => isSurelyKept)) return undefined;
  if (shape === 'text') return madeFrom(flows);
  if (shape === 'tuple') return listFlow(flows);
  const entries = passes.flatMap(({ key, flow }) => (key === undefined ? [] : [[key, flow] as const]));
  if (entries.length < passes.length) return undefined;
  if (shape === 'object') return mapFlow(entries);
  const groups = new Map<Key, Flow[]>();
  for (const [key, flow] of entries) addToGroup(groups, key, flow);
  return mapFlow([...groups].map(([key, group]) => [key, listFlow(group)]));
}

function scattered({ shape }: For, passes: readonly Pass[], isListed: boolean): Flow {
  const held = passes.map(({ flow, isSurelyKept }) => (isSurelyKept && isListed ? flow : somePartOf(flow)));
  const whole = madeFrom([...held, ...passes.flatMap(({ deciders }) => deciders.map(somePartOf))]);
  if (shape === 'text' || shape === 'grouped') return whole;
  const mayHave = (wanted: Key): Pass[] =>
    passes.filter(({ key }) => key === undefined || String(key) === String(wanted));
  return { sources: whole.sources, find: (key) => oneOf(mayHave(key).map(({ flow }) => flow)) };
}

function isName(expression: Expression | undefined, name: string | undefined): boolean {
  const inner = expression && unwrap(expression);
  return inner?.kind === 'reference' && inner.root === name && !inner.steps.length;
}

/** In `{ for k, v in … : k => … }`, a key of the result tells the pass, even where the passes cannot be listed. */
function entryUnder(loop: For, collection: Traced, key: Key): Entry | undefined {
  if (loop.shape !== 'object') return undefined;
  if (isName(loop.key, loop.valueName)) return { ...anyEntryIn(collection), value: knownKey(key) };
  if (!isName(loop.key, loop.keyName)) return undefined;
  const value = { value: member(collection.value, constant(key)), flow: memberAt(collection.flow, key) ?? NOTHING };
  return { key: knownKey(key), value };
}

export function traceLoop(trace: Trace, loop: For, outer: Frame): Flow {
  const collection = { value: evaluate(loop.collection, outer.environment), flow: trace(loop.collection, outer) };
  const entries = entriesIn(collection, outer);
  const frame = repeated(outer, entries?.length ?? 1);
  const passesOver = (some: readonly Entry[]): Pass[] =>
    some.flatMap((entry) => passOf(trace, loop, passFrame(loop, frame, entry)));
  if (entries) {
    const passes = passesOver(entries);
    const { resizers = [] } = collection.flow;
    const result = gathered(loop, passes) ?? scattered(loop, passes, true);
    return relistedBy(result, loop.condition ? unsureSources(resizers) : resizers);
  }
  const vague = scattered(loop, passesOver([anyEntryIn(collection)]), false);
  const find = (key: Key, depth: number): Flow => {
    const entry = entryUnder(loop, collection, key);
    return entry ? trace(loop.value, passFrame(loop, frame, entry)) : (memberAt(vague, key, depth) ?? NOTHING);
  };
  // The collection decides how many members there are, whatever each is made from.
  const size = collection.flow.members ? NOTHING : somePartOf(collection.flow);
  return { sources: madeFrom([vague, size]).sources, find };
}
