// What was not done when a step began.
import {
  parseAddress,
  printModule,
  reachable,
  type Edge,
  type GraphNode,
  type PrintedStep,
} from '../../parser/index.js';

/** A step with its block's address, and its node where the source has one. */
export interface PlacedStep {
  readonly step: PrintedStep;
  readonly block: string;
  readonly node: GraphNode | undefined;
}

export interface NotDone {
  /** Nothing orders these with the step. */
  readonly unordered: readonly PlacedStep[];
  /** The source has the step wait for these, which the run did not. */
  readonly nowOrdered: readonly PlacedStep[];
}

/** Nothing shows which part of a module without source uses an input, or is behind an output. */
const isSure = ({ from, to, kind }: Edge): boolean =>
  kind !== 'implicit' || (from.missing !== 'source' && to.missing !== 'source');

export const moduleInstanceOf = (address: string): string => printModule(parseAddress(address).module);

/** Terraform may run two instances of a module side by side, and a reference to one instance waits for no other. */
function mayHaveBeenOrdered(failed: PlacedStep, other: PlacedStep, doneBefore: ReadonlySet<string>): boolean {
  if (doneBefore.has(other.block)) return true;
  const isOneModule = !!failed.node?.module && failed.node.module === other.node?.module;
  return isOneModule && moduleInstanceOf(failed.step.address) !== moduleInstanceOf(other.step.address);
}

/** For a destroy, only other destroys count, and the edges lead the other way. */
export function notDoneAt(failed: PlacedStep, all: readonly PlacedStep[]): NotDone {
  const { began, action } = failed.step;
  const isDestroy = action === 'delete';
  const start = failed.node ? [failed.node] : [];
  const earlier = reachable(start, isDestroy ? 'neededBy' : 'needs', isSure);
  const later = reachable(start, isDestroy ? 'needs' : 'neededBy', isSure);
  const isAlike = ({ step }: PlacedStep): boolean => (step.action === 'delete') === isDestroy;
  const isDone = ({ step }: PlacedStep): boolean => step.outcome === 'done' && (step.ended ?? Infinity) < began;
  const isAmong = (nodes: ReadonlySet<GraphNode>, { node }: PlacedStep): boolean =>
    !!node && node !== failed.node && nodes.has(node);

  const others = all.filter((other) => other.block !== failed.block && (!isDestroy || isAlike(other)));
  const open = others.filter((other) => !isDone(other));
  const awaited = others.filter((other) => isAlike(other) && isAmong(earlier, other));
  const doneBefore = new Set(awaited.filter(isDone).map(({ block }) => block));
  return {
    unordered: open.filter((other) => !isAmong(earlier, other) && !isAmong(later, other)),
    nowOrdered: awaited.filter((other) => !isDone(other) && !mayHaveBeenOrdered(failed, other, doneBefore)),
  };
}
