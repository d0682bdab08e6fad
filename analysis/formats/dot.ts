import { loadGraphviz } from '../../parser/index.js';
import type { View, ViewEdge, ViewNode } from '../view/index.js';

/** Exported pictures are always light, since the page that they end up on is not known. */
export const EXPORT_COLOURS = {
  implicit: '#2563b0',
  explicit: '#b25c00',
  provider: '#8a4fb8',
  structure: '#6b7482',
  unknown: '#6b7482',
  cycle: '#c22a3a',
  added: '#0d7a58',
  text: '#1a2029',
};

const LINE_STYLES = { implicit: 'solid', explicit: 'dashed', provider: 'dotted', structure: 'solid', unknown: 'solid' };
const LARGEST_WITH_CURVES = 150;

// Graphviz reads entities in labels, and passes them into SVG as they are.
const quoted = (text: string): string => `"${text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`;
const label = (text: string): string => quoted(text.replaceAll('&', '&amp;'));

function nodeLine({ id, lines, kind, onCycle, mark, missing }: ViewNode): string {
  const colour = mark === 'added' ? EXPORT_COLOURS.added : onCycle ? EXPORT_COLOURS.cycle : EXPORT_COLOURS.structure;
  const shape = kind === 'provider' ? 'hexagon' : kind === 'data' ? 'note' : kind === 'module' ? 'folder' : 'box';
  return `${quoted(id)} [label=${label(lines.join('\n'))}, shape=${shape}, color="${colour}", penwidth=${onCycle ? 2 : 1}${mark === 'removed' || missing ? ', style=dashed' : ''}]`;
}

function edgeLine({ from, to, kind, onCycle, label: text, mark }: ViewEdge): string {
  const colour = mark === 'removed' ? '#c22a3a66' : EXPORT_COLOURS[mark ?? kind];
  const note = mark ?? text;
  return `${quoted(from)} -> ${quoted(to)} [color="${colour}", style=${LINE_STYLES[kind]}, penwidth=${onCycle ? 2.5 : 1}${note ? `, label=${label(` ${note} `)}` : ''}]`;
}

export function toDot({ nodes, edges, groups }: View): string {
  const contents = (group: string | undefined, indent: string): string[] => [
    ...nodes.filter((node) => node.group === group).map((node) => indent + nodeLine(node)),
    ...groups
      .filter((inner) => inner.group === group)
      .flatMap(({ id, label: text }) => [
        `${indent}subgraph ${quoted(`cluster_${id}`)} {`,
        `${indent}  label=${label(text)}; style=rounded; color="#c5cbd4"`,
        ...contents(id, `${indent}  `),
        `${indent}}`,
      ]),
  ];
  const quick = nodes.length > LARGEST_WITH_CURVES ? ', splines=line, nslimit=1, nslimit1=1, mclimit=0.2' : '';
  return [
    'digraph unknot {',
    '  // An arrow points from a node to what it depends on.',
    `  graph [rankdir=LR, fontname="Helvetica", fontsize=11${quick}]`,
    `  node [style=rounded, fontname="Helvetica", fontsize=11, fontcolor="${EXPORT_COLOURS.text}", margin="0.15,0.08"]`,
    '  edge [fontname="Helvetica", fontsize=10]',
    ...contents(undefined, '  '),
    ...edges.map((edge) => `  ${edgeLine(edge)}`),
    '}\n',
  ].join('\n');
}

export async function toSvg(view: View): Promise<string> {
  return (await loadGraphviz()).layout(toDot(view), 'svg', 'dot');
}
