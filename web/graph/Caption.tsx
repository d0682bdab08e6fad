import type { ReactNode } from 'react';
import { counted, shortNames, withCommas, type View } from '../../analysis/index.js';
import { useDiagnosed, type Diagnosed } from '../engine/index.js';
import { NamesContext, Prose } from '../ui/index.js';
import {
  changeView,
  isFiltered,
  NO_FILTER,
  NO_QUESTION,
  showMap,
  useWorkspace,
  type ViewState,
} from '../workspace/index.js';
import type { Picture } from './use-picture.js';

/** The characters of an address that leave the title on one line. */
const TITLE_ROOM = 36;
const DEPTHS = [1, 2, 3, 5, 1000];

type Switch = readonly [isOffered: unknown, label: string, change: ViewState];

/** What the picture opens on, if not on the whole graph. */
type Answer = 'impact' | 'loop' | undefined;

function answerOf({ summary: { cycles, impact } }: Diagnosed): Answer {
  if (impact?.effects.length) return 'impact';
  return cycles.some(({ path }) => path.length) ? 'loop' : undefined;
}

function switchesFor({ hidden, nodes, excerpt }: View, state: ViewState, answer: Answer): Switch[] {
  const folded = nodes.filter(({ fold }) => fold);
  const opened = new Map([...(state.folded ?? []), ...folded.map(({ id }) => [id, false] as const)]);
  const noun = folded.every(({ fold }) => fold?.kind === 'module') ? 'module' : 'group';
  const toggle = (key: 'values' | 'implied' | 'unchanged', count: number, what: string): Switch => [
    count || state[key],
    state[key] ? `Hide ${what}s` : `Show ${counted(count, what)}`,
    { [key]: !state[key] },
  ];
  return [
    [
      isFiltered(state),
      `Clear the filter${excerpt === 'whole' && hidden.objects ? ` (${withCommas(hidden.objects)} hidden)` : ''}`,
      NO_FILTER,
    ],
    [
      excerpt !== 'whole' && (hidden.objects || excerpt !== answer),
      `Show the whole graph${hidden.objects ? ` (${withCommas(hidden.objects)} hidden)` : ''}`,
      { ...NO_QUESTION, ...NO_FILTER, whole: true },
    ],
    [
      answer && excerpt !== answer && excerpt !== 'loop',
      `Back to the ${answer ?? ''}`,
      { ...NO_QUESTION, whole: false },
    ],
    [folded.length, `Unfold ${counted(folded.length, noun)}`, { folded: opened }],
    [state.folded?.size, 'Reset folds', { folded: undefined, pinned: [] }],
    ...(excerpt === 'chain'
      ? []
      : [toggle('values', hidden.values, 'value'), toggle('unchanged', hidden.unchanged, 'unchanged object')]),
    toggle('implied', hidden.impliedEdges, 'implied edge'),
    [
      hidden.missingEdges || (state.missing && excerpt === 'whole'),
      state.missing ? 'Show fewer missing edges' : `Show ${counted(hidden.missingEdges, 'more missing edge')}`,
      { missing: !state.missing },
    ],
  ];
}

interface Props {
  readonly view: View;
  readonly picture: Picture | undefined;
  readonly onTidy: () => void;
}

/** Says what the picture shows and what it leaves out, each with the click that shows it. */
export function Caption({ view, picture, onTidy }: Props): ReactNode {
  const state = useWorkspace((workspace) => workspace.view);
  const answer = useDiagnosed(answerOf);
  const { focus } = state;
  const { overflow } = view.hidden;
  return (
    <>
      <strong>
        <NamesContext value={shortNames([], [view.title])}>
          <Prose text={view.title} room={TITLE_ROOM} />
        </NamesContext>
      </strong>
      {focus && view.excerpt === 'focus' && (
        <label>
          Focus depth{' '}
          <select
            value={focus.depth}
            onChange={({ target }) => changeView({ focus: { ...focus, depth: Number(target.value) } })}
          >
            {DEPTHS.map((depth) => (
              <option key={depth} value={depth}>
                {depth > 5 ? 'any' : depth}
              </option>
            ))}
          </select>
        </label>
      )}
      {switchesFor(view, state, answer).map(
        ([isOffered, label, change], i) =>
          !!isOffered && (
            <button key={i} className="link" onClick={() => changeView(change)}>
              {label}
            </button>
          ),
      )}
      {picture?.isUntidy && (
        <button className="link" onClick={onTidy}>
          Tidy up
        </button>
      )}
      {(overflow > 0 || picture?.isTiny) && (
        <button className="link" onClick={showMap}>
          {overflow > 0 ? `${counted(overflow, 'node')} too many to draw` : 'Too small to read'}: see the map
        </button>
      )}
    </>
  );
}
