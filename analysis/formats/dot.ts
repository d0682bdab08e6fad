import {
  ARROW_MEANING,
  captionOf,
  legendOf,
  lineStyleOf,
  lookOf,
  plainLinesOf,
  STATES,
  textOn,
  type LegendEntry,
  type View,
  type ViewEdge,
  type ViewNode,
} from '../view/index.js';
import { EDGE_COLOURS, TEXT_COLOUR, TONE_COLOURS } from './export-colours.js';

const LINE_STYLES = {
  implicit: 'solid',
  explicit: 'dashed',
  provider: 'dotted',
  structure: 'solid',
  state: 'bold',
  unknown: 'solid',
  unconfirmed: 'dotted',
  missing: 'dotted',
  added: 'bold',
  removed: 'dashed',
};
const LARGEST_WITH_CURVES = 150;

const quoted = (text: string): string => `"${text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`;
// Graphviz reads entities in labels, and passes them into SVG as they are.
const label = (text: string): string => quoted(text.replaceAll('&', '&amp;'));
const html = (text: string): string =>
  text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`).replace(/\p{Cc}/gu, ' ');

function nodeLine(node: ViewNode): string {
  const { tone, border } = lookOf(node);
  const { line, fill } = TONE_COLOURS[tone];
  const shape = node.kind === 'provider' ? 'hexagon' : node.fold ? 'folder' : 'box';
  const style = `"rounded,filled,${border}"`;
  return `${quoted(node.id)} [label=${label(plainLinesOf(node).join('\n'))}, shape=${shape}, style=${style}, color="${line}", fillcolor="${fill}", penwidth=${node.onCycle ? 2 : 1}]`;
}

function edgeLine(edge: ViewEdge): string {
  const { from, to, onCycle, missing } = edge;
  const ends = missing ? ', arrowhead=empty' : '';
  const style = lineStyleOf(edge);
  const text = textOn(edge);
  return `${quoted(from)} -> ${quoted(to)} [color="${EDGE_COLOURS[style]}", style=${LINE_STYLES[style]}, penwidth=${onCycle || missing ? 2.5 : 1}${ends}${text ? `, label=${label(` ${text} `)}` : ''}]`;
}

function legendText(entry: LegendEntry): string {
  const coloured = (colour: string, sign: string): string =>
    `<font color="${colour}">${sign}</font> ${html(entry.label)}`;
  if (entry.kind === 'edge')
    return coloured(EDGE_COLOURS[entry.style], { dashed: '╌╌', dotted: '┈┈' }[LINE_STYLES[entry.style]] ?? '──');
  if (entry.kind === 'state') return coloured(TONE_COLOURS[STATES[entry.state].tone].line, '■');
  return entry.kind === 'cycle' ? coloured(TONE_COLOURS.bad.line, '■') : html(entry.label);
}

/** `remarks` say what else is on screen, such as the scenario. */
export function toDot(view: View, remarks: readonly string[] = []): string {
  const { nodes, edges, groups } = view;
  const contents = (group: string | undefined, indent: string): string[] => [
    ...nodes.filter((node) => node.group === group).map((node) => indent + nodeLine(node)),
    ...groups
      .filter((inner) => inner.group === group)
      .flatMap(({ id, name }) => [
        `${indent}subgraph ${quoted(`cluster_${id}`)} {`,
        `${indent}  label=${label(name)}; style=rounded; color="#c5cbd4"`,
        ...contents(id, `${indent}  `),
        `${indent}}`,
      ]),
  ];
  const quick = nodes.length > LARGEST_WITH_CURVES ? ', splines=line, nslimit=1, nslimit1=1, mclimit=0.2' : '';
  const legend = [html(ARROW_MEANING), ...legendOf(view).map(legendText)].join(' · ');
  return [
    'digraph unknot {',
    `  graph [rankdir=LR, fontname="Helvetica", fontsize=11${quick}]`,
    `  node [fontname="Helvetica", fontsize=11, fontcolor="${TEXT_COLOUR}", margin="0.15,0.08"]`,
    '  edge [fontname="Helvetica", fontsize=10]',
    ...contents(undefined, '  '),
    ...edges.map((edge) => `  ${edgeLine(edge)}`),
    `  label=<<br/>${html(captionOf(view, remarks))}<br/>${legend}>`,
    '}\n',
  ].join('\n');
}
