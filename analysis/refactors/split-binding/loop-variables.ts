import { tokenize, type Range } from '../../../parser/index.js';
import { editText } from '../../editing/index.js';

/** The key or the value of one of the loops that repeat a new resource. */
export interface LoopVariable {
  readonly loop: string;
  readonly part: 'key' | 'value';
}

/** Until it is known how many loops there are, code names a variable by an identifier that no configuration has. */
const STAND_IN = /^unknot_loop_(.+)_(key|value)$/;

export const nameOf = ({ loop, part }: LoopVariable): string => `${loop}_${part}`;
export const standIn = (loop: string, part: LoopVariable['part']): string => `unknot_loop_${nameOf({ loop, part })}`;

export function loopVariablesIn(code: string): (LoopVariable & Range)[] {
  return tokenize(code).flatMap(({ kind, start, end }) => {
    const [, loop, part] = (kind === 'name' && STAND_IN.exec(code.slice(start, end))) || [];
    return loop ? { loop, part: part === 'key' ? 'key' : 'value', start, end } : [];
  });
}

/** The code with each loop variable as `spell` writes it. Strings and comments stay as they are. */
export function spellLoopVariables(code: string, spell: (variable: LoopVariable) => string): string {
  const edits = loopVariablesIn(code).map((variable) => ({ ...variable, file: '', text: spell(variable) }));
  return editText(code, edits);
}
