// The functions that hand on members as they are. The result of any other is made from all its arguments.
import { functionNameOf, spanOf, type Call } from '../../../parser/index.js';
import { doubtOf, evaluate, isNull, OPAQUE, type Value } from '../../evaluate/index.js';
import { FILE_FUNCTION } from '../../knowledge/index.js';
import {
  absentFrom,
  anyMemberOf,
  entriesOf,
  insteadOf,
  itemsOf,
  listFlow,
  madeFrom,
  mapFlow,
  memberAt,
  NOTHING,
  oneOf,
  pickedBy,
  reducedFrom,
  relistedBy,
  somePartOf,
  type Flow,
  type Key,
} from './flow.js';
import { keyIn, type Frame, type Trace } from './frame.js';
import { isUnknownChange, plainSource, unsureSources, type Source } from './sources.js';

/** These give another result in each run. */
export const VOLATILE_FUNCTIONS = new Set(['timestamp', 'plantimestamp', 'uuid', 'bcrypt']);

/** `valueAt` evaluates an argument. Undefined where the rule does not hold. */
type Rule = (args: readonly Flow[], valueAt: (index: number) => Value) => Flow | undefined;

function allListed<T>(args: readonly Flow[], list: (flow: Flow) => T[] | undefined): T[] | undefined {
  const lists = args.map(list);
  return lists.every((each) => each !== undefined) ? lists.flat() : undefined;
}

const asList = (items: readonly Flow[] | undefined): Flow | undefined => items && listFlow(items);

const merge: Rule = (args) => {
  const entries = allListed(args, entriesOf);
  if (entries) return mapFlow(entries);
  const find = (key: Key, depth: number): Flow => {
    const last = args.findLastIndex(({ members }) => members?.has(String(key)));
    return oneOf(args.slice(Math.max(last, 0)).flatMap((each) => memberAt(each, key, depth) ?? []));
  };
  return { sources: madeFrom(args).sources, find };
};

const lookup: Rule = ([map = NOTHING, picker = NOTHING, ...fallback], valueAt) => {
  const key = keyIn(valueAt(1));
  const found = key === undefined ? anyMemberOf(map) : memberAt(map, key);
  if (!found) return pickedBy(insteadOf(oneOf(fallback), [absentFrom(map, key ?? '')]), picker);
  const isSettled = key !== undefined && map.members;
  return pickedBy(isSettled ? found : oneOf([found, ...fallback]), picker);
};

const element: Rule = ([list = NOTHING, picker = NOTHING], valueAt) => {
  const index = Number(keyIn(valueAt(1)));
  const size = list.members?.size;
  const found = size && Number.isInteger(index) ? memberAt(list, ((index % size) + size) % size) : undefined;
  // An index that wraps round, or that cannot be told, may find another member once the list is resized.
  const isInPlace = index >= 0 && index < (size ?? 0);
  return pickedBy(insteadOf(found ?? anyMemberOf(list), isInPlace ? [] : [absentFrom(list, index)]), picker);
};

const slice: Rule = ([list = NOTHING], valueAt) => {
  const [start, end] = [keyIn(valueAt(1)), keyIn(valueAt(2))];
  if (start === undefined || end === undefined) return undefined;
  return asList(itemsOf(list)?.slice(Number(start), Number(end)));
};

const zipmap: Rule = ([, list = NOTHING], valueAt) => {
  const keys = valueAt(0);
  const names = keys.kind === 'list' ? keys.items.map(keyIn) : [undefined];
  if (!names.every((name) => name !== undefined)) return undefined;
  return mapFlow(names.map((name, i) => [name, memberAt(list, i) ?? NOTHING]));
};

/** Only a value shows whether a part that is not listed is a list, which would move all that follows. */
const flatten: Rule = ([list = NOTHING], valueAt) => {
  const flat = (flow: Flow): Flow[] => (flow.isList ? (itemsOf(flow) ?? []).flatMap(flat) : [flow]);
  const count = (value: Value): number =>
    value.kind === 'list' ? value.items.reduce((sum, item) => sum + count(item), 0) : 1;
  const items = flat(list);
  return list.isList && items.length === count(valueAt(0)) ? listFlow(items) : undefined;
};

/** The first argument that is not passed over, of which there may be several where the source does not show that. */
function firstTaken(isTaken: (value: Value, flow: Flow) => boolean | undefined): Rule {
  return (args, valueAt) => {
    const options: Flow[] = [];
    const passedOver: Flow[] = [];
    for (const [i, flow] of args.entries()) {
      const taken = isTaken(valueAt(i), flow);
      if (taken === false) passedOver.push(flow);
      else options.push(flow);
      if (taken) break;
    }
    return insteadOf(oneOf(options), passedOver);
  };
}

const isSurelyUnknown = ({ sources }: Flow): boolean => sources.some((each) => isUnknownChange(each) && each.isSure);

function succeeds(value: Value, flow: Flow): boolean | undefined {
  if (flow === NOTHING || flow.isAbsent || doubtOf(value)?.fails) return false;
  return value.kind === 'constant' || isSurelyUnknown(flow) || undefined;
}

function isFilled(value: Value, flow: Flow): boolean | undefined {
  if (isNull(value) || keyIn(value) === '') return false;
  if (flow.isList) return flow.members?.size !== 0;
  return value.kind === 'constant' || isSurelyUnknown(flow) || undefined;
}

/** With all the members, in places that cannot be told. */
const reordered: Rule = ([list = NOTHING]) => ({ sources: list.sources, find: () => anyMemberOf(list) });

/** Only the shape counts, so no member of a collection that can be listed does. */
const ofShape: Rule = ([collection = NOTHING]) =>
  collection.members && { sources: unsureSources(collection.resizers ?? []) };

const same: Rule = ([first]) => first;

const RULES = new Map<string, Rule>([
  ...['tolist', 'tomap', 'sensitive', 'nonsensitive'].map((name) => [name, same] as const),
  ...['toset', 'sort', 'distinct', 'compact'].map((name) => [name, reordered] as const),
  ['keys', ofShape],
  ['length', ofShape],
  ['merge', merge],
  ['lookup', lookup],
  ['element', element],
  ['slice', slice],
  ['zipmap', zipmap],
  ['flatten', flatten],
  ['one', ([list = NOTHING]) => anyMemberOf(list)],
  ['values', ([map = NOTHING]) => asList(itemsOf(map))],
  ['reverse', ([list = NOTHING]) => asList(itemsOf(list)?.reverse())],
  ['concat', (args) => asList(allListed(args, itemsOf))],
  ['try', firstTaken(succeeds)],
  ['coalesce', firstTaken(isFilled)],
  ['coalescelist', firstTaken(isFilled)],
]);

/** These list the members of their arguments anew, so what resizes one of those resizes the result. */
const RELISTING = new Set(['merge', 'zipmap', 'flatten', 'values', 'reverse', 'concat', 'one']);

function resizersOf(flow: Flow, isDeep: boolean): Source[] {
  const inner = isDeep && flow.isList ? (itemsOf(flow) ?? []) : [];
  return [...(flow.resizers ?? []), ...inner.flatMap((item) => resizersOf(item, isDeep))];
}

function byRule(name: string, args: readonly Flow[], valueAt: (index: number) => Value): Flow | undefined {
  const result = RULES.get(name)?.(args, valueAt);
  if (!result || !RELISTING.has(name)) return result;
  const resizers = args.flatMap((argument) => resizersOf(argument, name === 'flatten'));
  return relistedBy(result, resizers);
}

/** The result of these differs whenever an argument does. That of any other may not. */
const FAITHFUL = new Set([
  ...['tostring', 'tonumber', 'format', 'formatlist', 'join', 'split', 'indent', 'chunklist', 'cidrsubnet', 'cidrhost'],
  ...['jsonencode', 'yamlencode', 'urlencode', 'base64encode', 'base64decode', 'base64gzip'],
  ...['md5', 'sha1', 'sha256', 'sha512', 'base64sha256', 'base64sha512', 'uuidv5', ...RELISTING],
]);

/** These may leave out part of an argument. */
const SELECTING = new Set(['slice', 'matchkeys', 'setintersection', 'setsubtract', 'templatestring']);

function computed(name: string, args: readonly Flow[]): Flow {
  if (SELECTING.has(name)) return somePartOf(madeFrom(args));
  return FAITHFUL.has(name) ? madeFrom(args) : reducedFrom(args);
}

/** The file is what counts, and not how its path is written. A template may leave out any of its variables. */
function fileFlow(file: Source, [path = NOTHING, ...rest]: readonly Flow[]): Flow {
  const ofPath = path.sources.filter(({ kind }) => kind !== 'literal');
  return madeFrom([{ sources: [file, ...ofPath] }, somePartOf(madeFrom(rest))]);
}

export function traceCall(trace: Trace, call: Call, frame: Frame): Flow {
  const name = functionNameOf(call);
  const { environment } = frame;
  const args = call.args.map((argument) => trace(argument, frame));
  if (VOLATILE_FUNCTIONS.has(name)) return { sources: [plainSource('volatile', name, spanOf(environment.file, call))] };
  if (FILE_FUNCTION.test(name)) return fileFlow(plainSource('file', name, spanOf(environment.file, call)), args);
  if (call.expandsLast) {
    const expanded = [...args.slice(0, -1), ...(itemsOf(args.at(-1) ?? NOTHING) ?? [somePartOf(madeFrom(args))])];
    const needsNoValue = name === 'merge' || name === 'concat';
    return (needsNoValue ? byRule(name, expanded, () => OPAQUE) : undefined) ?? computed(name, args);
  }
  const valueAt = (index: number): Value => {
    const argument = call.args[index];
    return argument ? evaluate(argument, environment) : OPAQUE;
  };
  return byRule(name, args, valueAt) ?? computed(name, args);
}
