import { grantAllowance, type Meter } from '../evaluate/index.js';

/** A value that is computed at most once. */
export interface Cell<T> {
  value: T;
  readonly compute: () => T;
}

export interface Memo extends Meter {
  readonly running: Cell<unknown>[];
}

const DEEPEST = 250;
const CELL_DEPTH = 2;
const TOO_DEEP = new Error('suspended');

function finish<T>(memo: Memo, cell: Cell<T>): void {
  grantAllowance(memo);
  memo.depth += CELL_DEPTH;
  cell.value = cell.compute();
  grantAllowance(memo);
  memo.depth -= CELL_DEPTH;
  memo.running.pop();
}

/**
 * Computes `cells[key]` on first use; a cell that needs itself gets `whileRunning`. A chain of references can be longer
 * than the call stack is deep, so at a depth limit the stack is abandoned and its cells are resumed from the top down.
 */
export function memoised<K, T>(memo: Memo, cells: Map<K, Cell<T>>, key: K, whileRunning: T, compute: () => T): T {
  const known = cells.get(key);
  if (known) return known.value;
  const cell: Cell<T> = { value: whileRunning, compute };
  cells.set(key, cell);
  if (memo.running.push(cell) > 1) {
    if (memo.depth > DEEPEST) throw TOO_DEEP;
    finish(memo, cell);
    return cell.value;
  }
  const { depth } = memo;
  for (let top = memo.running.at(-1); top; top = memo.running.at(-1)) {
    try {
      memo.depth = 0;
      finish(memo, top);
    } catch (error) {
      if (error !== TOO_DEEP) throw error;
    }
  }
  memo.depth = depth;
  return cell.value;
}
