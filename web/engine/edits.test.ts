import { expect, test } from 'vitest';
import { createLiveHost } from '../../analysis/workbench/index.js';
import { MUTUAL_GROUPS } from '../../testing/source.js';
import { resultOf } from './result.js';
import { keepUnchanged } from './unchanged.js';

const CHOICES = { removed: [], scenario: 'first-apply', replace: [], simulation: [] };
const ADDED = `${MUTUAL_GROUPS}\nresource "aws_vpc" "main" {}\n`;

const send = async (host, text) =>
  resultOf(await host.take({ ...CHOICES, changed: [['main.tf', text]], revision: host.revision() + 1 }));

test('what an edit leaves as it was stays the same object, and the rest is new', async () => {
  const host = createLiveHost();
  const before = await send(host, MUTUAL_GROUPS);
  const now = await send(host, ADDED);
  const kept = keepUnchanged(before, now);
  expect(kept).toEqual(now);
  expect(kept.summary.cycles).toBe(before.summary.cycles);
  expect(kept.summary.counts.resources).toBe(3);

  const moved = await send(host, `\n${ADDED}`);
  expect(keepUnchanged(kept, moved).summary.cycles).toBe(moved.summary.cycles);
});
