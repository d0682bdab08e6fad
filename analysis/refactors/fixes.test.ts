import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse, diagnosisOf, filesOf, ringOf } from '../../testing/source.js';
import { applyEdits, fixesOfCycle } from '../index.js';

const SIZE = 5;
const waitsFor = (addresses) => (addresses.length ? `depends_on = [${addresses.join(', ')}]` : '');
const firstLabel = (type) => (i, reads, waits) =>
  `resource "${type}" "n${i}" {\nname = "n${i}"\n${reads}\n${waitsFor(waits)}\n}`;

/** Each shape can be read by its neighbours, and reads them in the way that one refactor undoes. */
const SHAPES = [
  {
    address: (i) => `aws_security_group.n${i}`,
    reads: ['id', 'name'],
    write: (i, reads, waits) =>
      firstLabel('aws_security_group')(
        i,
        `ingress {\nfrom_port = 1\nto_port = 2\nprotocol = "tcp"\nsecurity_groups = [${reads}]\n}`,
        waits,
      ),
  },
  {
    address: (i) => `aws_sqs_queue.n${i}`,
    reads: ['arn', 'name'],
    write: (i, reads, waits) => firstLabel('aws_sqs_queue')(i, `policy = jsonencode({ Resource = [${reads}] })`, waits),
  },
  {
    address: (i) => `aws_iam_role.n${i}`,
    reads: ['arn', 'unique_id'],
    write: (i, reads, waits) => firstLabel('aws_iam_role')(i, `tags = { peers = join(",", [${reads}]) }`, waits),
  },
  {
    address: (i) => `terraform_data.n${i}`,
    reads: ['id'],
    write: (i, reads, waits) =>
      `resource "terraform_data" "n${i}" {\ncount = 2\n${waitsFor(waits)}\nprovisioner "local-exec" {\ncommand = join(" ", [${reads}])\n}\n}`,
    key: '[0]',
  },
  {
    address: (i) => `local.n${i}`,
    reads: ['early', 'late'],
    write: (i, reads) => `locals {\nn${i} = {\nearly = "x"\nlate = join(",", [${reads}])\n}\n}`,
  },
  {
    address: (i) => `module.n${i}`,
    reads: ['early', 'late'],
    write: (i, reads, waits) => `module "n${i}" {\nsource = "./part"\nvalue = [${reads}]\n${waitsFor(waits)}\n}`,
  },
];

const PART = `variable "value" {}
resource "terraform_data" "early" {}
resource "terraform_data" "late" { input = var.value }
output "early" { value = terraform_data.early.id }
output "late" { value = terraform_data.late.id }
`;

const link = fc.record({ to: fc.nat(SIZE - 1), way: fc.nat(2) });
const objects = fc.array(
  fc.record({ shape: fc.constantFrom(...SHAPES), links: fc.array(link, { minLength: 1, maxLength: 2 }) }),
  {
    minLength: SIZE,
    maxLength: SIZE,
  },
);

function write(all) {
  const blocks = all.map(({ shape, links }, i) => {
    const read = ({ to, way }) => {
      const { address, key = '', reads } = all[to].shape;
      return `${address(to)}${key}.${reads[way % reads.length]}`;
    };
    const waits = links.filter(({ way, to }) => way === 2 && to !== i).map(({ to }) => all[to].shape.address(to));
    return shape.write(
      i,
      links
        .filter(({ way }) => way < 2)
        .map(read)
        .join(', '),
      waits,
    );
  });
  return filesOf({ 'main.tf': `${blocks.join('\n\n')}\n`, 'part/main.tf': PART });
}

test('every fix is proved, parses, loses no resource, and adds no undeclared reference and no cycle', async () => {
  const kinds = new Set();
  const property = fc.asyncProperty(objects, async (all) => {
    const before = await analyse(write(all), { root: '.' });
    const knotted = new Set(before.cycles.flatMap(({ members }) => members));
    for (const cycle of before.cycles) {
      for (const fix of fixesOfCycle(before, cycle).filter(({ edits }) => edits.length)) {
        kinds.add(fix.kind);
        expect(fix.costs.join()).not.toContain('could not be proved');
        const after = await analyse(applyEdits(before.files, fix.edits), { root: '.' });
        const isOld = (id) => before.graph.byId.has(id);
        expect(after.diagnostics).toEqual([]);
        expect(before.graph.nodes.filter(({ kind, id }) => kind === 'resource' && !after.graph.byId.has(id))).toEqual(
          [],
        );
        for (const { members } of after.cycles) {
          expect(members.some(isOld)).toBe(true);
          expect(members.filter((id) => isOld(id) && !knotted.has(id))).toEqual([]);
        }
        expect(fix.resolves).toBe(
          !after.cycles.some(({ members }) => members.some((id) => cycle.members.includes(id))),
        );
      }
    }
  });
  await fc.assert(property, { seed: 20, numRuns: 250 });
  expect([...kinds]).toEqual(
    expect.arrayContaining(['split-binding', 'hoist-value', 'split-value', 'drop-depends-on', 'narrow-depends-on']),
  );
});

test('a cycle with no sound edit names one edge to cut, with its line', async () => {
  const [{ fixes }] = (await diagnosisOf(ringOf(3))).cycles;
  expect(fixes).toMatchObject([{ kind: 'manual', resolves: false, cut: [{ location: { file: 'main.tf' } }] }]);
  const cuts = fixes[0].cut.map(({ from, to }) => ({ from, to }));
  expect((await diagnosisOf(ringOf(3), { cuts })).status).toBe('No cycles');
});

test('a downloaded module is never edited', async () => {
  const { cycles } = await diagnosisOf({
    'main.tf': 'module "app" { source = "acme/app/aws" }',
    '.terraform/modules/modules.json': '{"Modules":[{"Key":"app","Dir":".terraform/modules/app"}]}',
    '.terraform/modules/app/main.tf': `
      resource "terraform_data" "a" { depends_on = [terraform_data.b] }
      resource "terraform_data" "b" { input = terraform_data.a.id }
    `,
  });
  expect(cycles.map(({ fixes }) => fixes.map(({ kind }) => kind))).toEqual([['manual']]);
});
