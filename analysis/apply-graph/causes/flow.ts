// Where a value comes from, member by member.
import { remembered } from '../../../parser/index.js';
import { joinTrails, type Trail } from '../../evaluate/index.js';
import { isKnownChange, isUnknownChange, joinSources, sourcesThrough, unsureSources, type Source } from './sources.js';

export type Key = string | number;

export interface Flow {
  /** Of the value as a whole. */
  readonly sources: readonly Source[];
  /** Its members, where they can be listed. A list's keys are its indexes. */
  readonly members?: ReadonlyMap<string, Flow> | undefined;
  readonly isList?: boolean | undefined;
  /** An instance of a resource. */
  readonly isObject?: boolean | undefined;
  /** Those of its sources that add a member to it, or take one away. */
  readonly resizers?: readonly Source[] | undefined;
  /** It stands for a member that is not there. */
  readonly isAbsent?: boolean | undefined;
  /** Finds a member where they cannot. Without either, a member is made from the same as the whole. */
  readonly find?: ((key: Key, depth: number) => Flow) | undefined;
  /** The way that the value came, which is added to a member only when that is taken out. */
  readonly via?: Trail | undefined;
}

export const NOTHING: Flow = { sources: [] };

/** Choices within choices are followed this far. */
const DEEPEST_CHOICE = 200;

const sourcesOfAll = (flows: readonly Flow[]): Source[] => joinSources(flows.map(({ sources }) => sources));

export function through(flow: Flow, way: Trail | undefined): Flow {
  if (!way) return flow;
  const resizers = flow.resizers && sourcesThrough(flow.resizers, way);
  return { ...flow, sources: sourcesThrough(flow.sources, way), resizers, via: joinTrails(way, flow.via) };
}

export function resizedBy(flow: Flow, added: readonly Source[] = []): Flow {
  if (!added.length) return flow;
  return { ...flow, sources: joinSources([flow.sources, added]), resizers: joinSources([flow.resizers ?? [], added]) };
}

/** A part of the value, and there is no telling which. */
export const somePartOf = ({ sources }: Flow): Flow => ({ sources: unsureSources(sources) });

/** A value that is computed from all of these. */
export function madeFrom(parts: readonly Flow[]): Flow {
  const sources = sourcesOfAll(parts);
  return { sources, find: () => somePartOf({ sources }) };
}

/** A value that may stay the same where these differ, as the result of a comparison does. */
export function reducedFrom(parts: readonly Flow[]): Flow {
  const sources = sourcesOfAll(parts).map((each) => (isKnownChange(each) ? { ...each, isSure: false } : each));
  return madeFrom([{ sources }]);
}

export function mapFlow(entries: readonly (readonly [Key, Flow])[]): Flow {
  const members = new Map(entries.map(([key, flow]) => [String(key), flow]));
  return { sources: sourcesOfAll([...members.values()]), members };
}

export const listFlow = (items: readonly Flow[]): Flow => ({ ...mapFlow([...items.entries()]), isList: true });

/** Undefined where the value surely has no such member. */
export function memberAt(flow: Flow, key: Key, depth = 0): Flow | undefined {
  const { members, find, via } = flow;
  if (!members && !find) return flow;
  if (depth > DEEPEST_CHOICE) return somePartOf(flow);
  const member = members ? members.get(String(key)) : find?.(key, depth + 1);
  return member && through(member, via);
}

/** In the order that Terraform iterates. Undefined where they cannot be listed. */
export function entriesOf({ members, isList, via }: Flow): [Key, Flow][] | undefined {
  if (!members) return undefined;
  const entries = [...members].map(([key, flow]): [Key, Flow] => [isList ? Number(key) : key, through(flow, via)]);
  return isList ? entries : entries.sort(([a], [b]) => (a < b ? -1 : 1));
}

export const itemsOf = (flow: Flow): Flow[] | undefined => entriesOf(flow)?.map(([, item]) => item);

/** One of these, and there is no telling which. */
export function oneOf(options: readonly Flow[]): Flow {
  const [only] = options;
  if (options.length <= 1) return only ?? NOTHING;
  const found = new Map<Key, Flow>();
  const find = (key: Key, depth: number): Flow =>
    remembered(found, key, () => oneOf(options.flatMap((option) => memberAt(option, key, depth) ?? [])));
  return { sources: joinSources([unsureSources(sourcesOfAll(options))]), find };
}

/** The member under a key that cannot be told. */
export function anyMemberOf(flow: Flow): Flow {
  const items = itemsOf(flow);
  if (items) return oneOf(items);
  return flow.find ? somePartOf(flow) : flow;
}

/** The value, where a key or a condition that picks it may be what has changed. */
export function pickedBy(flow: Flow, picker: Flow): Flow {
  const deciding = picker.sources.filter(({ kind }) => kind !== 'literal');
  if (!deciding.length) return flow;
  // What an unknown value picks is unknown. One that only differs may pick the same.
  const added = deciding.map((each) => (isUnknownChange(each) ? each : { ...each, isSure: false }));
  const sources = joinSources([flow.sources, added]);
  const entries = entriesOf(flow)?.map(([key, member]) => [String(key), pickedBy(member, picker)] as const);
  if (entries) return { sources, members: new Map(entries), isList: flow.isList, resizers: flow.resizers };
  return { sources, find: (key, depth) => pickedBy(memberAt(flow, key, depth) ?? NOTHING, picker) };
}

/** In a list that is made anew, what resizes it may also move each member. */
export function relistedBy(flow: Flow, resizers: readonly Source[]): Flow {
  return resizedBy(flow.isList ? pickedBy(flow, { sources: resizers }) : flow, resizers);
}

function hasKey(source: Source, wanted: Key): boolean {
  if (source.kind !== 'change') return false;
  const { parsed } = source.instance;
  return [parsed, ...parsed.module].some(({ key }) => String(key) === String(wanted));
}

/** A member that a collection lacks, and may have had. */
export function absentFrom({ resizers = [] }: Flow, key: Key): Flow {
  if (!resizers.length) return NOTHING;
  const formerMembers = resizers.filter((each) => hasKey(each, key));
  const sources = formerMembers.length ? formerMembers : unsureSources(resizers);
  return { sources, resizers: sources, isAbsent: true };
}

/** The value, which is taken because those before it are absent or empty. */
export function insteadOf(flow: Flow, passedOver: readonly Flow[]): Flow {
  const resizers = joinSources(passedOver.map((each) => each.resizers ?? []));
  if (!resizers.length) return flow;
  return { ...pickedBy(flow, { sources: resizers }), sources: joinSources([flow.sources, resizers]) };
}
