import {
  declarationOf,
  isInCheck,
  parseAddress,
  printAddress,
  printModule,
  reachable,
  type Address,
  type GraphNode,
} from '../../parser/index.js';
import type { PlannedAction, PlannedChange, PlanOutline } from '../../parser/plan/index.js';
import { flagOf, type Wiring } from './wiring.js';

/** A planned change, with what its address and the state say about it. */
export interface PlannedInstance extends PlannedChange {
  /** The resource that it is an instance of: the address without any key. */
  readonly resource: string;
  readonly parsed: Address;
  /** The call that holds it, without keys and with them. */
  readonly module: string;
  readonly moduleInstance: string;
  /** The stored dependencies of its current object. Undefined when it has none. */
  readonly dependencies: readonly string[] | undefined;
  /** Those that the refresh of this plan took out of the state, and that a targeted run may still find there. */
  readonly formerDependencies: readonly string[];
  readonly storedProvider: string | undefined;
  readonly isFlaggedInState: boolean;
  /** The plan does not say whether this removed object was `create_before_destroy`. */
  readonly isFlagHidden: boolean;
  /** It is the data source of a `check` block. */
  readonly isInCheck: boolean;
  /** What each later plan does to it again, if it never settles. */
  readonly recursAs?: PlannedAction | undefined;
  /** The plan does not have this change, or an earlier run has made it once already. */
  readonly isSurplus?: boolean;
}

/** One `terraform apply`: all that its graph is built from. */
export interface ApplyRun {
  readonly wiring: Wiring;
  readonly instances: readonly PlannedInstance[];
  readonly isDestroy: boolean;
  /** It changes no object, and only records the pending moves. */
  readonly isRefreshOnly?: boolean;
  readonly targets: readonly string[];
  readonly excludes: readonly string[];
  /** The plan may leave out part of the stack, and does not say by which flags. */
  readonly hasUnstatedLimits: boolean;
  /** The objects of the state that the plan does not take in. */
  readonly leftOut: readonly PlannedInstance[];
  /** The instances of data sources that the plan reads, or has read. */
  readonly lookups: readonly string[];
  /** Its graph is to have the cycles that any choice of the hidden flags would give. */
  readonly triesHiddenFlags?: boolean;
}

const creates = ({ action }: PlannedChange): boolean => action.includes('create');
export const deletes = ({ action }: PlannedChange): boolean => action.includes('delete');
export const isPending = ({ action }: PlannedChange): boolean => action !== 'no-op';
export const isReplaced = (change: PlannedChange): boolean => creates(change) && change.action !== 'create';

/** Whether it is a change of the plan that no run has made yet. */
export const isOwed = (instance: PlannedInstance): boolean => isPending(instance) && !instance.isSurplus;

/** A deposed object that the plan left alone is never named, since its address takes in all that it depends on. */
export const mayBeNamed = ({ isSurplus, deposed }: PlannedInstance): boolean => !isSurplus || !deposed;

/** Whether its configuration is still there, so that Terraform plans it anew in each run. */
export const isConfigured = ({ action }: PlannedChange): boolean => action !== 'delete' && action !== 'forget';

/** Tells an instance's current object from its deposed ones. */
export const objectKey = ({ address, deposed = '' }: Pick<PlannedChange, 'address' | 'deposed'>): string =>
  `${address} ${deposed}`;

function instancesOf(
  changes: readonly PlannedChange[],
  { objects, form }: Pick<PlanOutline, 'objects' | 'form'>,
  { graph }: Wiring,
): PlannedInstance[] {
  const stored = new Map(objects.map((object) => [objectKey(object), object]));
  return changes.map((change) => {
    const parsed = parseAddress(change.address);
    const declaration = declarationOf(parsed);
    const resource = printAddress(declaration);
    const declared = graph.byId.get(resource);
    const current = stored.get(objectKey({ address: change.address }));
    const own = stored.get(objectKey(change));
    return {
      ...change,
      parsed,
      resource,
      module: printModule(declaration.module),
      moduleInstance: printModule(parsed.module),
      dependencies: current?.dependencies,
      formerDependencies: current?.formerDependencies ?? [],
      storedProvider: own?.provider,
      isFlaggedInState: own?.createBeforeDestroy ?? false,
      isFlagHidden: form === 'json' && change.action === 'delete' && !change.deposed,
      isInCheck: change.reason === 'read_because_check_nested' || (!!declared && isInCheck(declared)),
    };
  });
}

function leftOutOf(outline: PlanOutline, wiring: Wiring): PlannedInstance[] {
  const planned = new Set(outline.changes.map(objectKey));
  const others = outline.objects.filter((object) => !planned.has(objectKey(object)));
  const unchanged = others.map(({ address, deposed }): PlannedChange => ({ address, deposed, action: 'no-op' }));
  return instancesOf(unchanged, outline, wiring).filter(({ parsed }) => parsed.kind === 'resource');
}

function lookupsOf({ objects, changes }: PlanOutline): string[] {
  const addresses = new Set([...objects, ...changes].map(({ address }) => address));
  return [...addresses].filter((address) => parseAddress(address).kind === 'data');
}

/** As `-target` does: an address takes in its instances, and a module all that it holds. */
export function isTargeted(targets: ReadonlySet<string>, address: string): boolean {
  if (targets.has(address)) return true;
  for (const { index } of address.matchAll(/[.[ ]/g)) if (targets.has(address.slice(0, index))) return true;
  return false;
}

/** `create_before_destroy` spreads from a resource to everything that it depends on. */
export function flaggedAmong(wiring: Wiring, nodes: Iterable<GraphNode>): Set<string> {
  const flagged = [...nodes].filter((node) => flagOf(wiring, node));
  return new Set([...reachable(flagged, 'needs')].map(({ id }) => id));
}

/** The instance as Terraform plans it when its resource has the flag, or lacks it. */
export function withFlag(instance: PlannedInstance, isFlagged: boolean): PlannedInstance {
  if (!isConfigured(instance)) return instance;
  const replacement = isFlagged ? 'create-delete' : 'delete-create';
  return { ...instance, action: deletes(instance) ? replacement : instance.action, isFlaggedInState: isFlagged };
}

/** A flag that was added to the source after the plan was made counts, so that this edit can be simulated. */
export function runOf(outline: PlanOutline, wiring: Wiring): ApplyRun {
  const planned = instancesOf(outline.changes, outline, wiring);
  const flagged = flaggedAmong(
    wiring,
    planned.flatMap(({ resource }) => wiring.graph.byId.get(resource) ?? []),
  );
  const instances = planned.map((instance) => (flagged.has(instance.resource) ? withFlag(instance, true) : instance));
  const { mode, targets, excludes = [] } = outline;
  const leftOut = leftOutOf(outline, wiring);
  const isUnexplained = leftOut.length > 0 && !targets.length && !excludes.length;
  const hasUnstatedLimits = outline.hasUnstatedLimits ?? isUnexplained;
  const lookups = lookupsOf(outline);
  return { wiring, instances, isDestroy: mode === 'destroy', targets, excludes, hasUnstatedLimits, leftOut, lookups };
}

/** For a plan that was printed. It tells nothing of the state, so it is fit to trace causes in, and not to order. */
export function runWithoutState(changes: readonly PlannedChange[], isDestroy: boolean, wiring: Wiring): ApplyRun {
  const instances = instancesOf(changes, { objects: [], form: 'json' }, wiring);
  return {
    wiring,
    instances,
    isDestroy,
    targets: [],
    excludes: [],
    hasUnstatedLimits: false,
    leftOut: [],
    lookups: [],
  };
}
