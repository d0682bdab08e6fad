// The revisions as terms, and what ties them together.
import {
  hasType,
  modulePathOf,
  remembered,
  vertexId,
  type Configuration,
  type Declaration,
  type Declared,
  type GraphNode,
  type Scope,
} from '../../parser/index.js';
import type { Handover } from '../editing/index.js';
import type { Run } from '../predict/index.js';
import type { Intent, Revisions, StandIn } from './difference.js';
import { declaredAs, type Reach } from './reach.js';
import {
  anyFrame,
  anyInstance,
  idOf,
  repetitionOf,
  rootFrame,
  type Correspondence,
  type Frame,
  type Named,
  type Side,
  type Term,
} from './terms/index.js';

/** One root module, with a frame that stands for each instance of each of its modules. */
export interface Root {
  readonly run: Run;
  readonly frameOf: (scope: Scope) => Frame;
}

export interface Sides {
  readonly before: Root;
  readonly after: Root;
  readonly second: Root | undefined;
  readonly correspondence: Correspondence;
  /** For each lookup that is gone. */
  readonly standIns: ReadonlyMap<GraphNode, StandIn | undefined>;
}

/** What the proof of a move within one state adds. */
export interface Readdressing {
  readonly newId: (old: string) => string;
  readonly oldTypes: Side['conversionBy'];
  readonly newTypes: Side['conversionBy'];
}

function rootOf(side: Side): Root {
  const [top, frames] = [rootFrame(side), new Map<Scope, Frame>()];
  return { run: side.run, frameOf: (scope) => remembered(frames, scope, () => anyFrame(top, scope, frames)) };
}

export function namedIn({ frameOf }: Root, { scope, declaration }: Declared): Named {
  return { kind: 'named', frame: frameOf(scope), declaration };
}

export const instanceIn = (root: Root, { scope, declaration }: Declared): ReturnType<typeof anyInstance> =>
  anyInstance(root.frameOf(scope), declaration);

function handedIn(handovers: readonly Handover[], giver: () => Root | undefined): Side['handedIn'] {
  const valueOf = (output: string): Term => {
    const root = giver();
    const declared = root && declaredAs(root.run.configuration, `output.${output}`);
    const value = root && declared && namedIn(root, declared);
    return value ?? { kind: 'failure', isCaught: false };
  };
  return new Map(handovers.map(({ variable, output }) => [variable, () => valueOf(output)]));
}

function standInsOf({ before, after }: Revisions, { standInFor }: Intent): Sides['standIns'] {
  if (!standInFor) return new Map();
  const lookups = before.configuration.graph.byKind.get('data') ?? [];
  const gone = lookups.filter(({ id }) => !after.configuration.graph.byId.has(id));
  return new Map(gone.map((lookup) => [lookup, standInFor(before.run, lookup)]));
}

/** A moved module call takes all that is in it along. */
function renamer({ relocation, becomes }: Intent, { graph }: Configuration): (id: string) => string {
  const moved = relocation?.moved;
  return (id) => {
    const isRenamed = becomes && `.${id}`.endsWith(`.${becomes.from}`) && !graph.byId.has(id);
    if (isRenamed) return id.slice(0, -becomes.from.length) + becomes.to;
    if (!moved) return id;
    const [call = ''] = /^module\.[^.]+/.exec(modulePathOf(id)) ?? [];
    return moved.get(id) ?? (moved.has(call) ? (moved.get(call) ?? '') + id.slice(call.length) : id);
  };
}

export function isRekeyed({ rekeys }: Intent, { scope, declaration }: Declared): boolean {
  return !!rekeys && scope.module?.folder === rekeys.folder && rekeys.blocks.includes(declaration.address);
}

/** Shows the new revision's blocks under the keys that they had. */
function underOldKeys(intent: Intent, before: Root): Pick<Side, 'oldRepetition' | 'viewed'> {
  const { rekeys } = intent;
  if (!rekeys) return {};
  return {
    oldRepetition({ scope }, declaration) {
      const oldScope = isRekeyed(intent, { scope, declaration })
        ? before.run.configuration.scopes.get(scope.path)
        : undefined;
      const old = oldScope?.module?.declarations.get(declaration.address);
      return oldScope && old && repetitionOf(before.frameOf(oldScope), old);
    },
    viewed: ({ scope: { module } }, { address }) =>
      module?.folder === rekeys.folder ? module.declarations.get(rekeys.views.get(address) ?? '') : undefined,
  };
}

export function sidesOf(revisions: Revisions, intent: Intent, { affected }: Reach, moving?: Readdressing): Sides {
  const { handovers = [], standing = [] } = intent.relocation ?? {};
  const going = (direction: Handover['direction']): Handover[] =>
    handovers.filter((each) => each.direction === direction);
  const standIns = standInsOf(revisions, intent);
  const [old, current] = [revisions.before.configuration, revisions.after.configuration];

  const standInFor = (frame: Frame, lookup: Declaration): Named | undefined => {
    const node = old.graph.byId.get(frame.scope.prefix + lookup.address);
    const resource = node && standIns.get(node)?.resource;
    const declared = resource && declaredAs(old, resource.id);
    if (!declared) return undefined;
    return declared.scope === frame.scope ? { ...declared, kind: 'named', frame } : namedIn(before, declared);
  };
  const before: Root = rootOf({
    run: revisions.before.run,
    handedIn: handedIn(standing, () => second),
    standInFor,
    newId: moving?.newId,
    conversionBy: moving?.oldTypes,
  });
  const after: Root = rootOf({
    run: revisions.after.run,
    handedIn: handedIn([...standing, ...going('backward')], () => second),
    conversionBy: moving?.newTypes,
    ...underOldKeys(intent, before),
  });
  const second =
    revisions.second && rootOf({ run: revisions.second.run, handedIn: handedIn(going('forward'), () => after) });

  const isUntouched = (named: Named): boolean => {
    const { kind } = named.declaration;
    // An object's own arguments are compared by themselves.
    if (hasType(kind)) return true;
    if (named.frame.side.run !== after.run) return false;
    const id = idOf(named);
    const node = current.graph.byId.get(kind === 'module' ? vertexId(id, 'close') : id);
    return !!node && !affected.has(node);
  };
  const { rebuilds = [], rekeys, takesAsSet } = intent;
  const isOldKey = (name: string): boolean =>
    !!rekeys && name.startsWith('key of ') && rekeys.rebuildsKeyIn.some((block) => name.endsWith(block));
  const isRebuilt = (name: string): boolean => rebuilds.includes(name) || isOldKey(name);
  const isSet = takesAsSet || rekeys ? (name: string): boolean => !!takesAsSet?.includes(name) : undefined;
  const renamed = moving?.newId ?? renamer(intent, current);
  const correspondence = { isUntouched, isRebuilt, renamed, isSet, effort: { hasGivenUp: false } };
  return { before, after, second, standIns, correspondence };
}
