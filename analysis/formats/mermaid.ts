import type { View } from '../view/index.js';
import { EXPORT_COLOURS } from './dot.js';

const ARROWS = { implicit: '-->', explicit: '-.->', provider: '--o', structure: '-->', unknown: '-->' };

/** Mermaid reads HTML and Markdown in labels, so all but the plainest characters become entities. */
const escaped = (text: string): string =>
  text.replace(/[^\p{L}\p{N} ._()-]|(?<![\p{L}\p{N}])_/gu, (char) => `#${char.codePointAt(0) ?? 32};`);

export function toMermaid({ nodes, edges, groups }: View): string {
  const names = new Map([...nodes, ...groups].map(({ id }, i) => [id, `n${i}`]));
  const nameOf = (id: string): string => names.get(id) ?? '';
  const contents = (group: string | undefined, indent: string): string[] => [
    ...nodes
      .filter((node) => node.group === group)
      .map(
        ({ id, lines, onCycle }) =>
          `${indent}${nameOf(id)}["${lines.map(escaped).join('<br>')}"]${onCycle ? ':::cycle' : ''}`,
      ),
    ...groups
      .filter((inner) => inner.group === group)
      .flatMap(({ id, label }) => [
        `${indent}subgraph ${nameOf(id)}["${escaped(label)}"]`,
        ...contents(id, `${indent}  `),
        `${indent}end`,
      ]),
  ];
  return [
    'flowchart LR',
    ...contents(undefined, '  '),
    ...edges.map(
      ({ from, to, kind, label, mark }) =>
        `  ${nameOf(from)} ${ARROWS[kind]}${(mark ?? label) ? `|"${escaped(mark ?? label)}"|` : ''} ${nameOf(to)}`,
    ),
    `  classDef cycle stroke:${EXPORT_COLOURS.cycle},stroke-width:2px\n`,
  ].join('\n');
}
