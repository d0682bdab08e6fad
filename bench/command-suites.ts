import { dirname, join } from 'node:path';
import { writeLog } from './generated-log.js';
import { initialisedCopy, savePlan, writeRepository, writeWebStack } from './generated.js';
import { writeLargeTree, writeShape } from './inputs.js';
import { measureUnknot, timeRival, timeUnknot } from './processes.js';
import { record } from './samples.js';
import { growth, type Suite } from './suite.js';

/** Short runs are noisy, so each round takes several. */
const REPEATS = 3;
/** Roots that are timed one by one; all 500 would take minutes, and they are alike. */
const SAMPLED_ROOTS = 20;

const SHAPES = [
  { shape: 'deferred-reads', command: ['check', '--json'], size: 300 },
  { shape: 'redundant-waits', command: ['check'], size: 500 },
  { shape: 'one-knot', command: ['fix'], size: 20 },
  { shape: 'many-cycles', command: ['fix'], size: 30 },
  { shape: 'long-heredoc', command: ['check'], size: 10_000 },
  { shape: 'counted-splats', command: ['check'], size: 10 },
  { shape: 'merged-locals', command: ['check'], size: 500 },
  { shape: 'keys-in-a-loop', command: ['check'], size: 200 },
  { shape: 'roots-with-filesets', command: ['check', '--all-roots'], size: 100 },
];

export const check: Suite = {
  rows: [{ over: 'terraform graph, ms', under: 'check, ms', atLeast: 10 }, ...growth('large check', 'check')],
  prepare({ tree, largeTree }, scratch) {
    const initialised = tree && initialisedCopy(tree, join(scratch, 'initialised'));
    return () => {
      for (let repeat = 0; tree && repeat < REPEATS; repeat++) {
        record('terraform graph, ms', timeRival('terraform', ['graph', '-type=plan'], initialised));
        measureUnknot('check', ['check', tree]);
      }
      if (largeTree) measureUnknot('large check', ['check', largeTree]);
    };
  },
};

/** tflint exits 2 for findings, and 1 where a folder calls a module that is not there. It goes on after either. */
const WORST_OF_TFLINT = 2;

export const checkout: Suite = {
  rows: [{ over: 'tflint --recursive, ms', under: 'checkout, ms', atLeast: 15 }, { over: 'checkout, MB' }],
  prepare({ checkout: folder }) {
    if (!folder) return () => undefined;
    return () => {
      record('tflint --recursive, ms', timeRival('tflint', ['--recursive'], folder, WORST_OF_TFLINT));
      measureUnknot('checkout', ['check', folder, '--all-roots']);
    };
  },
};

export const shapes: Suite = {
  rows: [
    ...SHAPES.flatMap(({ shape, size }) => [
      { over: `${shape} ${size * 10}, ms`, under: `${shape} ${size}, ms`, atMost: 12 },
      { over: `${shape} ${size * 10}, MB`, atMost: 400 },
    ]),
    { over: 'counted-splats 10, ms', atMost: 1000 },
  ],
  prepare({ shared }, scratch) {
    if (!shared) return () => undefined;
    const runs = SHAPES.flatMap(({ shape, command, size }) =>
      [size, size * 10].map((each) => ({
        name: `${shape} ${each}`,
        args: [...command, writeShape(shared, join(scratch, `${shape}-${each}`), shape, each)],
      })),
    );
    return () => {
      for (const { name, args } of runs) measureUnknot(name, args);
    };
  },
};

export const plan: Suite = {
  rows: [
    { over: 'terraform graph -plan, ms', under: 'plan of 3,000, ms', atLeast: 4 },
    ...growth('plan of 3,000', 'plan of 300'),
  ],
  prepare({ shared }, scratch) {
    if (!shared) return () => undefined;
    // A module has 60 instances.
    const small = savePlan(writeLargeTree(shared, join(scratch, 'plan-5'), 5));
    const large = savePlan(writeLargeTree(shared, join(scratch, 'plan-50'), 50));
    return () => {
      record('terraform graph -plan, ms', timeRival('terraform', ['graph', '-plan=tfplan'], dirname(large)));
      measureUnknot('plan of 300', ['check', small]);
      measureUnknot('plan of 3,000', ['check', large]);
    };
  },
};

export const log: Suite = {
  rows: [
    ...growth('log of 30,000', 'log of 3,000'),
    ...growth('log of 30,000 with source', 'log of 3,000 with source'),
  ],
  prepare(_inputs, scratch) {
    const runs = [3000, 30_000].map((changes) => ({
      name: `log of ${changes.toLocaleString('en')}`,
      ...writeLog(join(scratch, `log-${changes}`), changes),
    }));
    return () => {
      for (const { name, root, log: path } of runs) {
        measureUnknot(name, ['check', path]);
        measureUnknot(`${name} with source`, ['check', root, '--error', path]);
      }
    };
  },
};

export const roots: Suite = {
  rows: [{ over: '500 roots one by one, ms', under: '500 roots, ms', atLeast: 10 }, ...growth('500 roots', '50 roots')],
  prepare(_inputs, scratch) {
    const small = join(scratch, 'roots-50');
    const large = join(scratch, 'roots-500');
    writeRepository(small, 50, 50);
    const folders = writeRepository(large, 500, 50);
    return () => {
      measureUnknot('50 roots', ['check', '--all-roots', small]);
      measureUnknot('500 roots', ['check', '--all-roots', large]);
      for (const folder of folders.slice(0, SAMPLED_ROOTS))
        record('500 roots one by one, ms', timeUnknot(['check', folder]) * folders.length);
    };
  },
};

export const schema: Suite = {
  rows: [{ over: 'with the AWS table, ms', under: 'with no table, ms', atMost: 1.25 }],
  prepare(_inputs, scratch) {
    const known = writeWebStack(join(scratch, 'known'), 'aws');
    const unknown = writeWebStack(join(scratch, 'unknown'), 'other');
    return () => {
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        record('with the AWS table, ms', timeUnknot(['check', known]));
        record('with no table, ms', timeUnknot(['check', unknown]));
      }
    };
  },
};
