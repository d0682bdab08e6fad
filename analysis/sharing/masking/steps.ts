import { outcomeWithinLimits, type Files } from '../../../parser/index.js';
import { applyEdits, differingPaths, editsBetween, rebased, type TextEdit } from '../../editing/index.js';

/** The files before or after a step of a simulation. */
export interface MaskedFiles {
  readonly files: Files;
  /** Of the text without masks, by path. */
  readonly masksIn: (path: string) => readonly TextEdit[];
}

function maskedOffset({ masksIn }: MaskedFiles, file: string, offset: number): number {
  return rebased({ file, start: offset, end: offset, text: '' }, masksIn(file)).start;
}

/**
 * A step's edits as they apply to the masked text. They keep their shape where they can, since the reader's Unknot
 * knows a fix by its edits, and only then says what it costs.
 */
export function maskEdits(edits: readonly TextEdit[], before: MaskedFiles, after: MaskedFiles): TextEdit[] {
  const inOrder = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  const masked = edits.map((edit) => {
    const { file } = edit;
    const landed = rebased(edit, inOrder.slice(0, inOrder.indexOf(edit))).start;
    const [from, to] = [landed, landed + edit.text.length].map((offset) => maskedOffset(after, file, offset));
    const text = after.files.get(file)?.slice(from, to) ?? '';
    return { file, start: maskedOffset(before, file, edit.start), end: maskedOffset(before, file, edit.end), text };
  });
  const result = outcomeWithinLimits(() => applyEdits(before.files, masked));
  return result && !differingPaths(result, after.files).length ? masked : editsBetween(before.files, after.files);
}
