import { useCallback, useId, useState, type KeyboardEvent, type ReactNode, type SyntheticEvent } from 'react';
import { withCommas } from '../../analysis/index.js';
import type { SearchPurpose } from '../../analysis/workbench/index.js';
import { ask, useQuery } from '../engine/index.js';
import { Code } from '../ui/index.js';
import './search.css';

interface Props {
  readonly label: string;
  readonly id?: string;
  readonly opensUp?: boolean;
  readonly purpose?: SearchPurpose;
  readonly onChoose: (id: string, withShift: boolean) => void;
}

/** The list closes when its field loses the focus. */
const keepFocus = (event: SyntheticEvent): void => event.preventDefault();

function bringIntoView(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}

export function NodeSearch({ label, id, opensUp, purpose = 'find', onChoose }: Props): ReactNode {
  const [query, setQuery] = useState('');
  const [index, setIndex] = useState(0);
  const list = useId();
  const { ids: matches = [], more = 0 } =
    useQuery(useCallback((api) => api.search(query, purpose), [query, purpose])) ?? {};
  const choose = (chosen: string | undefined, withShift: boolean): void => {
    if (chosen === undefined) return;
    setQuery('');
    onChoose(chosen, withShift);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // The list on screen may be a key behind.
    if (event.key === 'Enter')
      void ask((api) => api.search(query, purpose)).then((found) => choose(found?.ids[index], event.shiftKey));
    else if (event.key === 'Escape' && query) setQuery('');
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp')
      setIndex((index + (event.key === 'ArrowUp' ? matches.length - 1 : 1)) % (matches.length || 1));
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <div className="search">
      <input
        id={id}
        role="combobox"
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        value={query}
        aria-expanded={!!query}
        aria-controls={list}
        aria-activedescendant={query && matches[index] ? `${list}${index}` : undefined}
        onChange={({ target }) => {
          setQuery(target.value);
          setIndex(0);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setQuery('')}
      />
      {query && (
        <ul
          id={list}
          role="listbox"
          aria-label="Matches"
          className={`menu-panel${opensUp ? ' up' : ''}`}
          onMouseDown={keepFocus}
        >
          {matches.map((match, i) => (
            <li
              key={match}
              id={`${list}${i}`}
              role="option"
              aria-selected={i === index}
              className="menu-item"
              ref={i === index ? bringIntoView : undefined}
              onClick={({ shiftKey }) => choose(match, shiftKey)}
            >
              <Code text={match} />
            </li>
          ))}
          {more > 0 && (
            <li role="option" aria-selected={false} aria-disabled className="more-matches soft small">
              {withCommas(more)} more. Add a word to narrow them.
            </li>
          )}
          {!matches.length && (
            <li role="option" aria-selected={false} className="menu-item soft">
              No address matches
            </li>
          )}
        </ul>
      )}
    </div>
  );
}
