import { expect, test } from 'vitest';
import { analyse } from '../../testing/source.js';
import { recordedCases, recordedErrors } from '../../testing/cases.js';
import { structureOnly } from './structure-only.js';

/** Terraform's own words, and the few fixed ones of the skeleton. Every other name is a letter and a number. */
const VOCABULARY = new Set(
  `resource data ephemeral variable var locals local output module provider providers check assert validation import moved from
  condition value uses depends_on source count 0 length alias to id not shared here main tf cycle error txt Error Cycle
  graph dot digraph expand close destroy orphan prepare clean up state`.split(/\s+/),
);

const moved = (from, to) => `moved {\nfrom = ${from}\nto = ${to}\n}\n`;
const SWAPPED = [
  ['aws_vpc.old', 'aws_vpc.new'],
  ['module.old', 'module.new'],
  ['module.shop["eu"].aws_vpc.main[0]', 'aws_vpc.main[1]'],
];

const inputs = [
  ...recordedCases('graph', 'cycles'),
  ...recordedErrors().map(({ name, text }) => ({ name, files: new Map([['error.txt', text]]) })),
  ...SWAPPED.map(([a, b]) => ({
    name: `moves of ${a}`,
    files: new Map([['main.tf', `locals {}\n${moved(a, b)}${moved(b, a)}`]]),
  })),
  ...[
    ['count = 0', ''],
    ['', 'for_each = {}'],
  ].map(([ofCall, ofWaiter]) => ({
    name: `a wait for a check with ${ofCall}${ofWaiter}`,
    files: new Map([
      [
        'main.tf',
        `module "m" {\nsource = "./m"\n${ofCall}\n}\nresource "x_y" "z" {\ndepends_on = [module.m]\n${ofWaiter}\n}`,
      ],
      ['m/main.tf', 'check "c" {\ndata "http" "h" {}\n}'],
    ]),
  })),
  {
    name: 'DOT',
    files: new Map([
      [
        'g.dot',
        'digraph { "module.shop[\\"eu\\"].aws_vpc.secret" -> "data.x.y" -> "module.shop[\\"eu\\"].aws_vpc.secret" }',
      ],
    ]),
  },
];

test.each(inputs)('$name keeps its cycles and none of its names or strings', async ({ files }) => {
  const shapeOf = ({ cycles }) =>
    cycles.map(({ members, loop, certain }) => [members.length, loop.length, certain].join()).sort();
  const original = await analyse(files, { root: '.' });
  const skeleton = structureOnly(original);
  expect(shapeOf(await analyse(skeleton, { root: '.' }))).toEqual(shapeOf(original));
  const words = [...skeleton]
    .flat()
    .join(' ')
    .match(/[\p{L}\p{N}_]+/gu);
  expect(words.filter((word) => !VOCABULARY.has(word) && !/^[tnpmks]\d+$/.test(word))).toEqual([]);
});
