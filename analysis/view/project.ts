import { addToGroup, describeVertex, parentModule, type Edge, type GraphNode } from '../../parser/index.js';
import type { Analysis, Summary } from '../diagnosis/index.js';
import { drawEdges } from './edges.js';
import { ancestorsOf, chooseFolds, homeOf } from './folding.js';
import { isObject, scopeOf, standsAlone } from './scope.js';
import type { View, ViewNode, ViewOptions } from './view.js';

/** No layout engine is quick beyond this, and no picture readable. */
const MOST_NODES = 1200;
const LONGEST_LINE = 44;
const READS = { plan: 'read at plan', apply: 'read at apply', unknown: 'read time unknown' };
const EFFECTS = {
  replaced: 'replaced',
  changed: 'changes',
  'may-change': 'may change',
  deferred: 'read at apply',
  ignored: 'change ignored',
  waits: 'only waits',
};

const shortened = (line: string): string => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line);
const moduleName = (path: string): string => path.slice(parentModule(path).length).replace(/^\./, '');

function linesOf({ id, kind, module, missing }: GraphNode): string[] {
  const hasType = kind === 'resource' || kind === 'data' || kind === 'ephemeral';
  const { local, suffix } = describeVertex(id);
  const notes = [
    ...(suffix ? [`(${suffix})`] : []),
    ...(missing ? [missing === 'source' ? 'source missing' : 'not declared'] : []),
  ];
  if (kind === 'module') return [moduleName(module), ...notes];
  if (kind === 'provider') return ['provider', local.replace(/^provider\.?(?:\["(?:.*\/)?(.*)"\])?/, '$1'), ...notes];
  const [, type, name] = /^((?:data\.|ephemeral\.)?[^.]+)\.(.+)$/.exec(local) ?? [];
  return [
    ...(type && name && hasType
      ? [type, name]
      : [kind === 'root' || kind === 'other' ? id.replace(/ \(.*\)$/, '') : local]),
    ...notes,
  ];
}

function placeLine({ kind, module }: GraphNode): string[] {
  const path = kind === 'module' ? parentModule(module) : module;
  return path ? [`in ${path}`] : [];
}

function passesFilters(node: GraphNode, { hiddenKinds, provider, module }: ViewOptions): boolean {
  if (hiddenKinds?.includes(node.kind) || (module && node.module !== module && !node.module.startsWith(`${module}.`)))
    return false;
  return (
    !provider ||
    describeVertex(node.id)
      .local.replace(/^(data|ephemeral)\./, '')
      .startsWith(`${provider}_`)
  );
}

/** Chooses what to draw: the scope, the level of detail, the filters, and then the folds. */
export function projectView(
  analysis: Analysis,
  summary: Pick<Summary, 'dataSources' | 'impact'>,
  options: ViewOptions,
): View {
  const { graph, cycles } = analysis;
  const showsValues = options.values === true || !graph.nodes.some(isObject);
  const isDetail = (node: GraphNode): boolean =>
    isObject(node) ||
    (showsValues &&
      (node.kind === 'variable' || node.kind === 'local' || node.kind === 'output' || node.kind === 'check') &&
      !node.id.endsWith(' (report)'));
  const scope = scopeOf(analysis, options, isDetail);
  const loops = (
    options.cycle === undefined ? cycles.slice(0, 20) : cycles.slice(options.cycle, options.cycle + 1)
  ).map(({ loop }) => loop.slice(0, 40));
  const pinned = (options.pinned ?? []).flatMap((id) => graph.byId.get(id) ?? []);
  const mustSee = new Set([...(scope?.core ?? []), ...pinned, ...(scope ? [] : loops.flat().map(({ from }) => from))]);
  const shown = graph.nodes.filter(
    (node) => mustSee.has(node) || (isDetail(node) && (scope?.nodes.has(node) ?? true) && passesFilters(node, options)),
  );

  // Boxes around the modules would pull a loop out of shape, so there each node names its module.
  const groupOf = (node: GraphNode): string => (scope?.isLoop ? '' : homeOf(node));
  const foldOf = chooseFolds(shown, mustSee, options.folded);
  const members = new Map<string, GraphNode[]>();
  const standIns = new Map<GraphNode, string>();
  for (const node of [...shown.filter((each) => mustSee.has(each)), ...shown]) {
    const id = foldOf(groupOf(node)) ?? node.id;
    if (standIns.has(node) || (!members.has(id) && members.size >= MOST_NODES)) continue;
    addToGroup(members, id, node);
    standIns.set(node, id);
  }

  const cycleOf = new Map(cycles.flatMap((cycle) => [...cycle.nodes].map((node) => [node, cycle])));
  const labels = new Map<Edge, string>(
    loops.length === 1
      ? loops
          .flat()
          .map((edge, i) => [
            edge,
            shortened(
              `${i + 1}${edge.sites[0] && edge.from.kind !== 'local' ? ` · ${edge.sites[0].attribute.split('.').slice(-2).join('.')}` : ''}`,
            ),
          ])
      : [],
  );
  const { edges, implied } = drawEdges(members, {
    standIn: (node) => standIns.get(node),
    passesThrough: (node) => !isDetail(node) || !passesFilters(node, options),
    isOnCycle: ({ from, to }) => cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to),
    labels,
    showsOnlyLoop: !!scope?.isLoop && !options.around && standsAlone(scope.core),
  });

  const reads = new Map(
    analysis.terraform
      ? summary.dataSources.filter(({ hasInstances }) => hasInstances).map(({ id, read }) => [id, read])
      : [],
  );
  const effects = new Map(summary.impact?.effects.map(({ id, effect }) => [id, effect]));
  const nodes = [...members].flatMap(([id, inside]): ViewNode[] => {
    const [node] = inside;
    const onCycle = inside.some((each) => cycleOf.has(each));
    if (!node) return [];
    if (node.id !== id) {
      const lines = [shortened(moduleName(id)), `${inside.length} inside`];
      return [
        { id, kind: 'module', lines, group: parentModule(id) || undefined, folded: true, missing: false, onCycle },
      ];
    }
    const [read, effect] = [onCycle ? undefined : reads.get(id), effects.get(id)];
    const note = read ? READS[read] : effect && EFFECTS[effect];
    return [
      {
        id,
        kind: node.kind,
        lines: [...linesOf(node), ...(scope?.isLoop ? placeLine(node) : []), ...(note ? [note] : [])].map(shortened),
        group: groupOf(node) || undefined,
        folded: false,
        missing: !!node.missing,
        onCycle,
        read,
        effect,
      },
    ];
  });
  const groups = [...new Set(nodes.flatMap(({ group }) => ancestorsOf(group ?? '')))].map((id) => ({
    id,
    label: shortened(moduleName(id)),
    group: parentModule(id) || undefined,
  }));
  const isShown = new Set(shown);
  const countHidden = (test: (node: GraphNode) => boolean): number =>
    graph.nodes.filter((node) => test(node) && !isShown.has(node)).length;
  return {
    nodes,
    edges,
    groups,
    hidden: {
      objects: countHidden(isObject),
      values: showsValues ? 0 : countHidden(({ kind }) => kind === 'local' || kind === 'variable' || kind === 'output'),
      impliedEdges: implied,
      overflow: shown.length - standIns.size,
    },
  };
}
