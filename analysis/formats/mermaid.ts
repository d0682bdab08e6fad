import { addToGroup } from '../../parser/index.js';
import { counted } from '../editing/index.js';
import {
  ARROW_MEANING,
  captionOf,
  legendOf,
  lineStyleOf,
  lookOf,
  plainLinesOf,
  textOn,
  type View,
  type ViewEdge,
  type ViewNode,
} from '../view/index.js';
import { EDGE_COLOURS, TEXT_COLOUR, TONE_COLOURS } from './export-colours.js';

const ARROWS = { implicit: '-->', explicit: '-.->', provider: '--o', structure: '-->', state: '==>', unknown: '-->' };

/** Mermaid reads HTML and Markdown in labels, so all but the plainest characters become entities. */
export const mermaidText = (text: string): string =>
  text.replace(/[^\p{L}\p{N} ._()-]|(?<![\p{L}\p{N}])_/gu, (char) => `#${char.codePointAt(0) ?? 32};`);

/** What Mermaid draws unless its host raises the limits. */
const LIMITS = { edges: 500, characters: 50_000 };

const DASHES = { solid: '', dashed: ',stroke-dasharray:6 4', dotted: ',stroke-dasharray:2 3' };

function styleLine(name: string, node: ViewNode): string[] {
  const { tone, border } = lookOf(node);
  const { line, fill } = TONE_COLOURS[tone];
  return tone === 'plain' && border === 'solid' ? [] : [`  style ${name} stroke:${line},fill:${fill}${DASHES[border]}`];
}

function linkStyles(edges: readonly ViewEdge[]): string[] {
  const byStyle = new Map<string, number[]>();
  edges.forEach((edge, i) => {
    const style = lineStyleOf(edge);
    const dashes = style === 'unconfirmed' || style === 'missing' ? DASHES.dotted : '';
    addToGroup(byStyle, `stroke:${EDGE_COLOURS[style]}${edge.onCycle ? ',stroke-width:3px' : ''}${dashes}`, i);
  });
  return [...byStyle].map(([style, indexes]) => `  linkStyle ${indexes.join(',')} ${style}`);
}

const LINE_WORDS = {
  implicit: 'blue',
  explicit: 'orange, dotted',
  provider: 'purple, round end',
  state: 'teal, thick',
  structure: 'grey',
  unknown: 'grey',
  unconfirmed: 'grey, dotted',
  missing: 'pink, dotted',
  added: 'green',
  removed: 'red',
};

export function toMermaid(view: View, remarks: readonly string[] = []): string {
  const { nodes, edges, groups } = view;
  const names = new Map([...nodes, ...groups].map(({ id }, i) => [id, `n${i}`]));
  const nameOf = (id: string): string => names.get(id) ?? '';
  const text = (lines: readonly string[]): string => `"${lines.map(mermaidText).join('<br>') || ' '}"`;
  const contents = (group: string | undefined, indent: string): string[] => [
    ...nodes
      .filter((node) => node.group === group)
      .map((node) => `${indent}${nameOf(node.id)}[${text(plainLinesOf(node))}]`),
    ...groups
      .filter((inner) => inner.group === group)
      .flatMap(({ id, name }) => [
        `${indent}subgraph ${nameOf(id)}[${text([name])}]`,
        ...contents(id, `${indent}  `),
        `${indent}end`,
      ]),
  ];
  const link = (edge: ViewEdge): string =>
    `  ${nameOf(edge.from)} ${edge.unconfirmed || edge.missing ? ARROWS.explicit : ARROWS[edge.kind]}${textOn(edge) && `|${text([textOn(edge)])}|`} ${nameOf(edge.to)}`;
  const legend = legendOf(view).flatMap((entry) => {
    if (entry.kind === 'edge') return [`${LINE_WORDS[entry.style]}: ${entry.label}`];
    return entry.kind === 'cycle' ? [`red: ${entry.label}`] : entry.kind === 'text' ? [entry.label] : [];
  });
  return [
    'flowchart LR',
    ...contents(undefined, '  '),
    ...edges.map(link),
    `  legend[${text([captionOf(view, remarks), ARROW_MEANING, ...legend])}]`,
    `  classDef default stroke:${TONE_COLOURS.plain.line},fill:${TONE_COLOURS.plain.fill},color:${TEXT_COLOUR}`,
    '  style legend stroke:none',
    ...nodes.flatMap((node) => styleLine(nameOf(node.id), node)),
    ...linkStyles(edges),
    '',
  ].join('\n');
}

/** Why Mermaid would refuse to draw the text, if it would. */
export function mermaidProblem({ edges }: View, text: string): string | undefined {
  if (edges.length > LIMITS.edges)
    return `Mermaid draws at most ${LIMITS.edges} edges, and this view has ${edges.length}.`;
  return text.length > LIMITS.characters
    ? `Mermaid reads at most ${counted(LIMITS.characters, 'character')}, and this view needs more.`
    : undefined;
}
