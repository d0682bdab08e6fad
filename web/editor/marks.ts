import { diagnosticCount, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import { splitCode, type Place } from '../../analysis/index.js';
import type { Mark } from '../engine/index.js';

const SEVERITIES = { error: 'error', cycle: 'error', warning: 'warning', note: 'info' } as const;
const MOST_LINES = 400;

const setLines = StateEffect.define<DecorationSet>();

export const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lines, { changes, effects }) => effects.find((effect) => effect.is(setLines))?.value ?? lines.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Places are clamped, since the text may have changed since they were found. */
export function rangeOf(doc: Text, { line, column, endLine, endColumn }: Place): { from: number; to: number } {
  const offset = (number: number, at: number): number => {
    const { from, to } = doc.line(Math.min(number, doc.lines));
    return Math.min(from + at - 1, to);
  };
  const from = offset(line, column);
  return { from, to: Math.max(from, offset(endLine, endColumn)) };
}

export function showMarks(view: EditorView, marks: readonly Mark[], revealed: Place | undefined): void {
  const { doc } = view.state;
  const isMarked = diagnosticCount(view.state) + view.state.field(markedLines).size > 0;
  if (!isMarked && !marks.length && !revealed) return;
  const diagnostics = marks.flatMap(({ kind, message, place }): Diagnostic[] => {
    const { from, to } = rangeOf(doc, place);
    return kind === 'rewritten'
      ? []
      : [
          {
            from,
            to: Math.min(to, doc.lineAt(from).to),
            severity: SEVERITIES[kind],
            message: splitCode(message).join(''),
          },
        ];
  });
  const tinted = [
    ...marks.filter(({ kind }) => kind === 'cycle' || kind === 'rewritten'),
    ...(revealed ? [{ kind: 'revealed', place: revealed }] : []),
  ];
  const lines = tinted.flatMap(({ kind, place }) => {
    const length = Math.max(
      0,
      Math.min(kind === 'cycle' ? place.line : place.endLine, doc.lines, place.line + MOST_LINES) - place.line + 1,
    );
    return Array.from({ length }, (_, i) =>
      Decoration.line({ class: `line-${kind}` }).range(doc.line(place.line + i).from),
    );
  });
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects: setLines.of(Decoration.set(lines, true)) });
}
