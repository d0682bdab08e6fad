import { useEffect, useRef, useState, type ReactNode } from 'react';
import { listed, type RefusedMove } from '../../analysis/index.js';
import type { MoveChoices } from '../../analysis/workbench/index.js';
import { simulateMove, useIsSlow } from '../engine/index.js';
import { Prose } from '../ui/index.js';
import { focusPane, selectAlso, useMoveDialog, type MoveWish } from '../workspace/index.js';
import { Destinations } from './Destinations.js';
import { firstForm, LAST_NAME, requestOf, takingAlong, type Form } from './form.js';
import { Refusal } from './Refusal.js';

interface Props {
  readonly wish: MoveWish;
  readonly choices: MoveChoices;
}

const MOST_NAMED = 6;
const NO_TEXT: RefusedMove = { refusal: 'Type where it should go.', location: undefined, alsoMove: [] };

/** The form that was refused last. Looking at the refusal's line closes the dialog, and must not cost what was typed. */
let unfinished: Form | undefined;

function openingForm({ tried }: MoveWish, choices: MoveChoices): Form {
  const isSame = unfinished?.addresses.toSorted().join() === choices.addresses.toSorted().join();
  return unfinished && isSame && !tried ? unfinished : firstForm(choices, tried?.request);
}

function remarksOn({ unmovable, hasInstance }: MoveChoices): string {
  const remarks = [
    hasInstance && 'A block moves with all its instances.',
    unmovable.length > 0 &&
      `${listed(unmovable, 3)} cannot be moved alone: values and providers follow the blocks that need them.`,
  ];
  return remarks.filter(Boolean).join(' ');
}

export function MoveForm({ wish, choices }: Props): ReactNode {
  const [form, setForm] = useState(() => openingForm(wish, choices));
  const [refused, setRefused] = useState(wish.tried?.refused);
  const [isWorking, setWorking] = useState(false);
  const isSlow = useIsSlow();
  const element = useRef<HTMLFormElement>(null);
  const asked = useRef<Form>(undefined);
  const field = (): HTMLInputElement | null | undefined =>
    element.current?.querySelector('[type="text"]') ?? element.current?.querySelector(':checked');

  useEffect(() => {
    const input = field();
    input?.focus();
    if (input?.type === 'text') input.setSelectionRange(input.value.search(LAST_NAME), input.value.length);
  }, []);

  const change = (changed: Form): void => {
    asked.current = undefined;
    setForm(changed);
    setRefused(undefined);
  };
  const submit = async (wanted: Form): Promise<void> => {
    if (isWorking) return;
    if (wanted.destination !== 'root-module' && !wanted.texts[wanted.destination].trim()) return setRefused(NO_TEXT);
    asked.current = wanted;
    const isWanted = (): boolean => asked.current === wanted && useMoveDialog.getState().wish === wish;
    setWorking(true);
    const refusal = await simulateMove(requestOf(wanted), isWanted);
    setWorking(false);
    if (!isWanted()) return;
    unfinished = refusal && wanted;
    setRefused(refusal);
    if (refusal) return field()?.focus();
    element.current?.closest('dialog')?.close();
    // The proof and Apply are at its top.
    focusPane('diagnosis');
  };
  const takeAlong = (others: readonly string[]): void => {
    const all = takingAlong(form, others);
    selectAlso(others);
    change(all);
    void submit(all);
  };

  const remarks = remarksOn(choices);
  return (
    <form
      className="stack move-form"
      ref={element}
      onSubmit={(event) => {
        event.preventDefault();
        void submit(form);
      }}
    >
      <div>
        <p>
          <Prose text={listed(form.addresses, MOST_NAMED)} />
        </p>
        {remarks && (
          <p className="soft small">
            <Prose text={remarks} />
          </p>
        )}
      </div>
      <Destinations form={form} choices={choices} onChange={change} />
      {refused && <Refusal refused={refused} onTakeAlong={takeAlong} />}
      <div className="row move-actions">
        <span className="soft small" aria-live="polite">
          {isWorking && isSlow ? 'Working it out and proving it…' : 'You see the change before it is made.'}
        </span>
        <button className="button primary push" type="submit" aria-disabled={isWorking}>
          Simulate the move
        </button>
      </div>
    </form>
  );
}
