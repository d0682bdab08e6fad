import { expect, test } from 'vitest';
import { analyse, filesOf } from '../../testing/source.js';
import { choicesOf, fromPermalink, NO_INPUTS, selectedIds, selectionOf, toPermalink } from '../sharing/index.js';
import { viewsOf } from '../view/index.js';
import { mapOf, newArrangement } from '../view/map/index.js';
import {
  createLiveHost,
  createWorkbench,
  fromDraftText,
  moveChoicesOf,
  offerMove,
  selectionAfter,
  simulate,
  toDraftText,
  undo,
} from './index.js';

const FILES = filesOf({
  'main.tf': `
    variable "cidr" {}
    resource "aws_vpc" "main" {
      cidr_block = var.cidr
    }
    resource "aws_subnet" "a" {
      vpc_id = aws_vpc.main.id
    }
    module "app" {
      source = "./app"
      subnet = aws_subnet.a.id
    }`,
  'app/main.tf': `
    variable "subnet" {}
    resource "aws_instance" "web" {
      subnet_id = var.subnet
    }`,
});

const snapshotOf = (bench) =>
  createLiveHost().take({ ...choicesOf(bench), revision: bench.revision, changed: [...bench.files], removed: [] });

async function moved(...requests) {
  let bench = createWorkbench({ ...NO_INPUTS, files: FILES });
  for (const request of requests) bench = simulate(bench, offerMove(await snapshotOf(bench), request));
  expect(bench.simulation).toHaveLength(requests.length);
  return bench;
}

const INTO_NETWORK = { addresses: ['aws_subnet.a'], into: 'module.network' };
const RENAME = { address: 'module.app', to: 'module.web' };
const INTO_ROOT = { addresses: ['module.app'], intoRoot: 'top' };

test('a selection stands for its blocks, and is offered the modules that could take them', async () => {
  const analysis = await analyse(FILES);
  expect(moveChoicesOf(analysis, ['aws_vpc.main[0]', 'aws_subnet.a', 'var.cidr'])).toMatchObject({
    addresses: ['aws_vpc.main', 'aws_subnet.a'],
    unmovable: ['var.cidr'],
    hasInstance: true,
    modules: ['module.app'],
    likelyModule: 'module.network',
  });
  const call = moveChoicesOf(analysis, ['module.app (close)', 'module.app.var.subnet']);
  expect(call).toMatchObject({ addresses: ['module.app'], unmovable: [], modules: [], likelyRoot: 'app_2' });
  expect(moveChoicesOf(analysis, ['module.app.aws_instance.web']).modules).toEqual(['']);
});

test('stacked moves are drawn as moves, with no edge that comes or goes', async () => {
  const { base, shown } = await snapshotOf(await moved(INTO_NETWORK, RENAME));
  const { nodes, edges } = viewsOf(base, shown, {}).changes;
  expect(Object.fromEntries(nodes.map(({ id, state, mark }) => [id, mark ?? state]))).toEqual({
    'aws_vpc.main': undefined,
    'module.network.aws_subnet.a': 'moved',
    'module.web.aws_instance.web': 'moved',
  });
  expect(edges.map(({ mark }) => mark)).toEqual([undefined, undefined]);
  const map = mapOf(base, shown, {}, 'changes', newArrangement());
  expect([...map.edges, ...map.nodes.filter(({ isObject }) => isObject)].filter(({ mark }) => mark)).toEqual([]);
  expect(map.frames.map(({ id }) => id).sort()).toEqual(['module.network', 'module.web']);
});

test('what goes to another root is drawn leaving, and is gone after', async () => {
  const { base, shown } = await snapshotOf(await moved(INTO_ROOT));
  const { changes, after } = viewsOf(base, shown, {});
  expect(changes.nodes.filter(({ state }) => state === 'moved-out')).toHaveLength(1);
  expect(changes.edges.map(({ mark }) => mark)).toEqual([undefined, undefined]);
  expect(after.nodes.map(({ id }) => id).sort()).toEqual(['aws_subnet.a', 'aws_vpc.main']);
});

test('the selection follows a move, and comes back with Undo', async () => {
  const ids = ['aws_vpc.main', 'module.app.aws_instance.web'];
  const after = await moved(RENAME);
  const selection = selectionAfter({ ...undo(after), selection: selectionOf(ids) }, after);
  expect(selectedIds(selection)).toEqual(['aws_vpc.main', 'module.web.aws_instance.web']);
  expect(selectedIds(selectionAfter({ ...after, selection }, undo(after)))).toEqual(ids);
});

test('a link and a draft keep the script of a move, and a link with other edits says that it has none', async () => {
  const bench = await moved(INTO_ROOT);
  const [{ consequences }] = bench.simulation;
  const linked = createWorkbench(fromPermalink(toPermalink(bench)));
  expect((await snapshotOf(linked)).steps[0].consequences).toEqual(consequences);
  const [kept] = fromDraftText(toDraftText(bench), 'The draft').bench.simulation;
  expect(kept).toMatchObject({ move: INTO_ROOT, consequences: { moved: consequences.moved } });

  const [step] = linked.simulation;
  const edits = [...step.edits, { file: 'more.tf', start: 0, end: 0, text: 'resource "aws_eip" "x" {}\n' }];
  const [other] = (await snapshotOf({ ...linked, simulation: [{ ...step, edits }] })).steps;
  expect(other.consequences.migration).toBeUndefined();
  expect(other.consequences.costs.join()).toContain('script that carries the state is lost');
});

test('no move writes above the folder that is open', async () => {
  const snapshot = await snapshotOf(await moved());
  expect(offerMove(snapshot, { ...INTO_ROOT, intoRoot: '../top' }).refusal).toContain('outside');
});
