import { diagnosticCount, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorSelection, StateEffect, StateField, type Range, type Text } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import { splitCode, type Place } from '../../analysis/index.js';
import type { Mark } from '../engine/index.js';

const SEVERITIES = { error: 'error', cycle: 'error', warning: 'warning', note: 'info' } as const;
const MOST_LINES = 400;
/** A longer line would fill the pane, and is scrolled to its mark instead. */
const LONGEST_WRAPPED = 400;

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

/** A reference is often wider than the pane, so its line wraps while the others keep their shape. */
function wrappedLines(doc: Text, places: readonly Place[]): Range<Decoration>[] {
  return places
    .map((place) => doc.lineAt(rangeOf(doc, place).from))
    .filter(({ length }) => length <= LONGEST_WRAPPED)
    .map(({ from }) => Decoration.line({ class: 'line-wrapped' }).range(from));
}

/** A whole block is marked by its lines alone. */
function referenceMark(doc: Text, place: Place): Range<Decoration>[] {
  const { from, to } = rangeOf(doc, place);
  return place.line === place.endLine && from < to ? [Decoration.mark({ class: 'revealed' }).range(from, to)] : [];
}

/** Scrolls to a place, and sideways only as far as it takes. */
export function scrollTo(view: EditorView, place: Place): void {
  const { doc } = view.state;
  const { from, to } = rangeOf(doc, place);
  const range = EditorSelection.range(Math.min(to, doc.lineAt(from).to), from);
  view.scrollDOM.scrollLeft = 0;
  view.dispatch({ effects: EditorView.scrollIntoView(range, { y: 'center', xMargin: 0 }) });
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
  const pointedAt = tinted.filter(({ kind }) => kind !== 'rewritten').map(({ place }) => place);
  const decorations = [...lines, ...wrappedLines(doc, pointedAt), ...(revealed ? referenceMark(doc, revealed) : [])];
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects: setLines.of(Decoration.set(decorations, true)) });
}
