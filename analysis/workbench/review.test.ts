import { expect, test } from 'vitest';
import { data } from '../../testing/review.js';
import { NO_INPUTS } from '../sharing/index.js';
import { createLiveHost, reviewEdits } from './index.js';

test.each([
  ['an edit of opened files', false, data('a'), data('a') + data('b'), ['create']],
  ['text typed into an empty page', true, '', data('a'), undefined],
  ['a paste that grows', true, data('a'), data('a') + data('b'), undefined],
  ['a paste over another', true, data('a', 'input = 1'), data('b', 'input = 2'), undefined],
  ['an edit of a paste', true, data('a', 'input = 1'), data('a', 'input = 2'), ['update']],
])('%s', async (_, isTyped, before, after, actions) => {
  const snapshot = await createLiveHost().take({
    ...NO_INPUTS,
    revision: 1,
    changed: [['main.tf', after]],
    removed: [],
  });
  const review = await reviewEdits(snapshot, { changes: [{ path: 'main.tf', before }], isTyped });
  expect(review?.changes.map(({ action }) => action)).toEqual(actions);
});
