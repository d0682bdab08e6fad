import { afterEach, expect, test, vi } from 'vitest';
import { MUTUAL_GROUPS } from '../../testing/source.js';
import { rehearseEdits } from './rehearsal.js';
import { createStages, updateStages } from './stages.js';
import { keepUnchanged } from './unchanged.js';

const CHOICES = { removed: [], scenario: 'first-apply', replace: [], simulation: [] };
const ADDED = `${MUTUAL_GROUPS}\nresource "aws_vpc" "main" {}\n`;
const CLEAN = 'resource "terraform_data" "a" {}\n';

const send = (stages, text) =>
  updateStages(stages, { ...CHOICES, changed: [['main.tf', text]], revision: stages.latest + 1 }, () => undefined);

afterEach(() => vi.useRealTimers());

test('what an edit leaves as it was stays the same object, and the rest is new', async () => {
  const stages = createStages();
  const before = await send(stages, MUTUAL_GROUPS);
  const now = await send(stages, ADDED);
  const kept = keepUnchanged(before, now);
  expect(kept).toEqual(now);
  expect(kept.summary.cycles).toBe(before.summary.cycles);
  expect(kept.summary.counts.resources).toBe(3);

  const moved = await send(stages, `\n${ADDED}`);
  expect(keepUnchanged(kept, moved).summary.cycles).toBe(moved.summary.cycles);
});

test('a rehearsal changes no diagnosis, and happens once', async () => {
  const [rehearsed, plain] = [createStages(), createStages()];
  for (const stages of [rehearsed, plain]) await send(stages, CLEAN);
  const { base } = rehearsed;
  await rehearseEdits(rehearsed, 500);
  expect(rehearsed.base).toBe(base);
  expect(await send(rehearsed, ADDED)).toEqual(await send(plain, ADDED));

  vi.useFakeTimers();
  void rehearseEdits(rehearsed, 500);
  expect(vi.getTimerCount()).toBe(0);
});

test('a rehearsal ends at a real edit', async () => {
  const stages = createStages();
  await send(stages, CLEAN);
  vi.useFakeTimers();
  void rehearseEdits(stages, 500);
  expect(vi.getTimerCount()).toBe(1);
  await send(stages, ADDED);
  await vi.advanceTimersToNextTimerAsync();
  expect(vi.getTimerCount()).toBe(0);
});

test('no rehearsal holds up the fixing of a cycle', async () => {
  const stages = createStages();
  await send(stages, MUTUAL_GROUPS);
  vi.useFakeTimers();
  void rehearseEdits(stages, 500);
  expect(vi.getTimerCount()).toBe(0);
});
