import { describe, expect, test } from 'vitest';
import { recordedCases } from '../../testing/cases.js';
import { diagnose } from '../../testing/source.js';
import { edgesOf, waitsAndCycles } from '../../testing/waits.js';

describe.each(recordedCases('graph', 'cycles', 'timing'))('$name', ({ files, verdict }) => {
  test("has Terraform's waits and cycles", async () => {
    const diagnosis = await diagnose(files, { root: '.' });
    const isRejected = verdict.errors.some((error) => /^(Cycle|Self.referen)/.test(error));
    expect(diagnosis.cycles.length > 0).toBe(isRejected);
    expect(diagnosis.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    // Terraform rejects some self-references before it builds a graph.
    if (!verdict.edges) return;
    // Only its apply graph has this vertex.
    const isPlanned = (id) => id !== '(execute checks)';
    const nodes = diagnosis.nodes.filter(({ id }) => isPlanned(id));
    const edges = diagnosis.edges.filter(({ from, to }) => isPlanned(from) && isPlanned(to));
    expect(waitsAndCycles(edgesOf({ nodes, edges }))).toEqual(waitsAndCycles(verdict.edges));
  });

  test('gives each written edge a line that names its target, and each loop real edges', async () => {
    const { edges, cycles } = await diagnose(files, { root: '.' });
    for (const { to, sites } of edges.filter(({ kind }) => kind === 'implicit' || kind === 'explicit')) {
      expect(sites).not.toEqual([]);
      const names = to.replace(/ \(\w+\)$/, '').split('.');
      for (const { file, line } of sites) {
        const nearby = files
          .get(file)
          .split('\n')
          .slice(line - 1, line + 2)
          .join();
        expect(names.some((name) => nearby.includes(name)) || nearby.includes('\\u')).toBe(true);
      }
    }
    for (const { path } of cycles)
      path.forEach((from, i) =>
        expect(edges).toContainEqual(expect.objectContaining({ from, to: path[(i + 1) % path.length] })),
      );
  });
});

test.each(recordedCases('cycles').filter(({ fixed }) => fixed))(
  '$name has no cycle in its fixed form',
  async ({ fixed }) => {
    expect((await diagnose(fixed, { root: '.' })).status).toBe('No cycles');
  },
);
