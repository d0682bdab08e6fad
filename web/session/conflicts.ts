import { counted, diffsBetween, listed } from '../../analysis/index.js';
import type { Conflict } from '../../analysis/workbench/index.js';
import type { Notice } from '../workspace/index.js';

const MOST_NAMED = 3;

function sentenceOn({ path, mine, theirs, renamedTo }: Conflict): string {
  const here = mine === undefined ? 'deleted' : 'changed';
  if (renamedTo !== undefined)
    return `\`${path}\` was renamed to \`${renamedTo}\` on disk, and you have ${here} it here.`;
  if (theirs === undefined) return `\`${path}\` was deleted on disk, and you have changed it here.`;
  return `\`${path}\` changed on disk, and you have ${here} it here${mine === undefined ? '' : ' too'}.`;
}

export function conflictNotice(conflicts: readonly Conflict[], settle: (winner: 'page' | 'disk') => void): Notice {
  const rest = conflicts.slice(MOST_NAMED).map(({ path }) => path);
  const sentences = conflicts.slice(0, MOST_NAMED).map(sentenceOn);
  if (rest.length) sentences.push(`${listed(rest)} ${rest.length > 1 ? 'differ' : 'differs'} too.`);
  const side = (name: 'mine' | 'theirs'): Map<string, string> =>
    new Map(conflicts.map((conflict) => [conflict.renamedTo ?? conflict.path, conflict[name] ?? '']));
  const diffs = diffsBetween(side('theirs'), side('mine'));
  const count = (sign: string): number =>
    diffs.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  sentences.push(
    `Only on disk (−): ${counted(count('-'), 'line')}. Only in your text (+): ${counted(count('+'), 'line')}.`,
  );
  return {
    tone: 'caution',
    text: sentences.join(' '),
    actions: [
      { label: 'Keep my text', run: () => settle('page') },
      { label: 'Load from disk', run: () => settle('disk') },
    ],
    comparison: diffs,
  };
}
