import { useId, type MouseEvent, type ReactNode } from 'react';
import { withCommas } from '../../analysis/index.js';
import type { MoveChoices } from '../../analysis/workbench/index.js';
import { Code, Prose } from '../ui/index.js';
import { withText, type Destination, type Form } from './form.js';

interface Props {
  readonly form: Form;
  readonly choices: MoveChoices;
  readonly onChange: (form: Form) => void;
}

const MOST_OFFERED = 6;

const WORDS: Readonly<Record<Destination, { choice: string; field?: string; hint: string }>> = {
  name: {
    choice: 'New name',
    field: 'New address',
    hint: 'Every reference follows, and a `moved` block tells Terraform.',
  },
  module: {
    choice: 'Into a module',
    field: 'Module',
    hint: 'A module that does not exist yet is made, with variables and outputs for what crosses.',
  },
  'root-module': { choice: 'Out to the root module', hint: 'Inputs and outputs that are no longer needed go.' },
  root: {
    choice: 'Into another root',
    field: 'Folder, from this root’s',
    hint: 'It has a state of its own, and a script carries the objects there.',
  },
};

/** Those that exist. Typing narrows them, unless it names none. */
function Existing({
  all,
  typed,
  onChoose,
}: {
  readonly all: readonly string[];
  readonly typed: string;
  readonly onChoose: (name: string) => void;
}): ReactNode {
  const matches = all.length > MOST_OFFERED ? all.filter((name) => name.includes(typed.trim())) : [];
  const offered = matches.length ? matches : all;
  if (!all.length) return null;
  // Enter then submits what was chosen.
  const choose = (name: string, { currentTarget }: MouseEvent): void => {
    onChoose(name);
    currentTarget.closest('form')?.querySelector<HTMLElement>('[type="text"]')?.focus();
  };
  return (
    <div className="row move-existing small" role="group" aria-label="Existing">
      <span className="soft">Existing:</span>
      {offered.slice(0, MOST_OFFERED).map((name) => (
        <button
          key={name}
          type="button"
          className="button chip"
          aria-pressed={name === typed}
          onClick={(event) => choose(name, event)}
        >
          <Code text={name} />
        </button>
      ))}
      {offered.length > MOST_OFFERED && (
        <span className="soft">and {withCommas(offered.length - MOST_OFFERED)} more: type to narrow them</span>
      )}
    </div>
  );
}

export function Destinations({ form, choices, onChange }: Props): ReactNode {
  const id = useId();
  const { addresses, destination, texts } = form;
  const isOffered: Record<Destination, boolean> = {
    name: addresses.length === 1,
    module: true,
    'root-module': choices.modules.includes('') || destination === 'root-module',
    root: true,
  };
  const existing = { name: [], module: choices.modules.filter(Boolean), 'root-module': [], root: choices.roots };
  const { field, hint } = WORDS[destination];
  const type = (text: string): void => onChange(withText(form, destination, text));
  return (
    <>
      <div className="row move-choices" role="radiogroup" aria-label="Where to">
        {(Object.keys(WORDS) as Destination[])
          .filter((each) => isOffered[each])
          .map((each) => (
            <label key={each} className="check">
              <input
                type="radio"
                name={id}
                checked={each === destination}
                onChange={() => onChange({ ...form, destination: each })}
              />
              {WORDS[each].choice}
            </label>
          ))}
      </div>
      <div className="stack tight">
        {field && (
          <label className="stack tight">
            <span className="small">{field}</span>
            <input
              type="text"
              autoComplete="off"
              autoCapitalize="off"
              spellCheck={false}
              aria-describedby={id}
              value={texts[destination]}
              onChange={({ target }) => type(target.value)}
            />
          </label>
        )}
        <p className="soft small" id={id}>
          <Prose text={hint} />
        </p>
      </div>
      <Existing all={existing[destination]} typed={texts[destination]} onChoose={type} />
    </>
  );
}
