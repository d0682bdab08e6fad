// Finds the objects whose id a message quotes. The ids themselves are values, and go no further.
import { addToGroup } from '../../source/index.js';
import type { ErrorText } from '../errors/model.js';
import type { Step } from './steps.js';

const SHORTEST_ID = 3;
/** An id that more objects have, such as a region's name, points at none of them. */
const MOST_OWNERS = 10;
const WORD = /[^\s"'`()[\]{}<>,;\\]+/g;

/** The word, and each part of it that may be an id: the name at the end of an ARN, or the value after `=`. */
function candidatesIn(word: string): string[] {
  const whole = word.replace(/[.:]$/, '');
  return [whole, whole.slice(whole.indexOf('=') + 1), ...whole.split(/[/:=]/)];
}

/** The function that it returns lists steps in the order in which the message quotes them. */
export function idFinder(steps: readonly Step[]): (error: ErrorText) => Step[] {
  const owners = new Map<string, Step[]>();
  // Some clouds change the case of an id between one answer and the next.
  for (const step of steps)
    if (step.id && step.id.length >= SHORTEST_ID) addToGroup(owners, step.id.toLowerCase(), step);
  return ({ summary, detail }) => {
    const message = owners.size ? `${summary} ${detail}`.toLowerCase() : '';
    const found = new Set<Step>();
    for (const { 0: word, index } of message.matchAll(WORD)) {
      // An id such as `default` is a word of many sentences too.
      if (/^[a-z]+[.:]?$/.test(word) && !/["'`([]/.test(message[index - 1] ?? '')) continue;
      for (const candidate of candidatesIn(word)) {
        const same = owners.get(candidate) ?? [];
        if (same.length <= MOST_OWNERS) for (const step of same) found.add(step);
      }
    }
    return [...found];
  };
}
