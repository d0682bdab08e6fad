import { expect, test } from 'vitest';
import type { Pen } from '../terminal.js';
import { scriptLines } from './fixes.js';

test('a script is labelled with the name of its file', () => {
  const pen = { paint: (_: string, text: string): string => text } as Pen;
  const migration = { steps: [], plan: '', script: 'true\n', scriptFile: 'b/move-state-queue.sh' };
  expect(scriptLines(pen, { migration })).toEqual([
    '# ----- move-state-queue.sh -----',
    'true',
    '# ----- end of move-state-queue.sh -----',
    '',
  ]);
});
