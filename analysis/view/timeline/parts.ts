// How the steps of a large run are divided into rows, one level at a time.
import { addToGroup, parseAddress, printAddress, printModule } from '../../../parser/index.js';
import type { TimedStep } from '../../diagnosis/index.js';

/** Fewer steps than this take no less room folded. */
const LEAST_FOLD = 3;
const MOST_SLICES = 30;
const SLICE_SIZES = [25, 50, 100, 250, 500, 1000, 2500, 10_000];

export interface Member {
  /** Its place in the run. */
  readonly index: number;
  readonly step: TimedStep;
  /** What holds it, from the top down: each module call, that call's instance, and last its resource. */
  readonly holders: readonly string[];
  /** All the resources of its type in its module, as `module.a.TYPE.*`. */
  readonly family: string;
}

/** One step, or several that share a row. */
export interface Part {
  /** The address of the step or of what holds them all. For a slice, that of its first part. */
  readonly address: string;
  readonly members: readonly Member[];
  /** Set where they only share a row since they began one after the other. */
  readonly isSlice?: true;
}

export function memberOf(step: TimedStep, index: number): Member {
  const address = parseAddress(step.address);
  const holders: string[] = [];
  let above = '';
  for (const call of address.module) {
    const instance = above + printModule([call]);
    holders.push(above + printModule([{ name: call.name }]), instance);
    above = `${instance}.`;
  }
  holders.push(printAddress({ ...address, key: undefined }));
  return { index, step, holders, family: printAddress({ ...address, name: '*', key: undefined }) };
}

export const partOf = (member: Member): Part => ({ address: member.step.address, members: [member] });

export const byStart = (a: Part, b: Part): number => (a.members[0]?.index ?? 0) - (b.members[0]?.index ?? 0);

const membersIn = (parts: readonly Part[]): Member[] =>
  parts.flatMap(({ members }) => members).sort((a, b) => a.index - b.index);

/** How many of their holders they all share. */
function sharedDepth(members: readonly Member[]): number {
  const first = members[0]?.holders ?? [];
  let depth = first.length;
  for (const { holders } of members) {
    let same = 0;
    while (same < depth && holders[same] === first[same]) same++;
    depth = same;
  }
  return depth;
}

function byHolder(members: readonly Member[]): Part[] {
  const depth = sharedDepth(members);
  const groups = new Map<string | undefined, Member[]>();
  for (const member of members) addToGroup(groups, member.holders[depth], member);
  return [...groups].flatMap(([holder, held]) => {
    if (holder === undefined || held.length < LEAST_FOLD) return held.map(partOf);
    return { address: held[0]?.holders[sharedDepth(held) - 1] ?? holder, members: held };
  });
}

function byFamily(parts: readonly Part[]): readonly Part[] {
  const groups = new Map<string, Part[]>();
  for (const part of parts) {
    const family = part.members[0]?.family ?? '';
    addToGroup(groups, part.members.every((member) => member.family === family) ? family : part.address, part);
  }
  if (groups.size === 1) return parts;
  return [...groups].flatMap(([address, alike]) =>
    alike.length < LEAST_FOLD ? alike : { address, members: membersIn(alike) },
  );
}

function inSlices(parts: readonly Part[]): Part[] {
  const least = Math.ceil(parts.length / MOST_SLICES);
  const size = SLICE_SIZES.find((each) => each >= least) ?? least;
  return Array.from({ length: Math.ceil(parts.length / size) }, (_, i) => {
    const slice = parts.slice(i * size, (i + 1) * size);
    const [first] = slice;
    if (first && slice.length === 1) return first;
    return { address: first?.address ?? '', members: membersIn(slice), isSlice: true };
  });
}

/** By module and by resource. Where that takes over `room` rows, also by type, and then by when they began. */
export function partsOf(members: readonly Member[], room: number): readonly Part[] {
  const held = byHolder(members).sort(byStart);
  if (held.length <= room) return held;
  const alike = byFamily(held).toSorted(byStart);
  return alike.length <= room ? alike : inSlices(alike);
}
