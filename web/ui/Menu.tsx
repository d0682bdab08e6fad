import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';

interface Props {
  readonly label: string;
  readonly icon: ReactNode;
  readonly showsLabel?: boolean;
  readonly isActive?: boolean;
  readonly children: ReactNode;
}

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** A button with a panel. Choosing a `.menu-item`, Escape or a press outside closes it. */
export function Menu({ label, icon, showsLabel, isActive, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isOpen) return;
    const closeOutside = ({ target }: Event): void => setOpen(menu.current?.contains(target as Node) ?? false);
    document.addEventListener('pointerdown', closeOutside, true);
    return () => document.removeEventListener('pointerdown', closeOutside, true);
  }, [isOpen]);

  const close = (): void => {
    setOpen(false);
    menu.current?.querySelector('button')?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (event.key === 'Escape' && isOpen) {
      event.stopPropagation();
      close();
    }
    if (!step || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    flushSync(() => setOpen(true));
    const items = [...(menu.current?.querySelectorAll<HTMLElement>('.menu-panel :is(button, input, select)') ?? [])];
    const current = items.findIndex((item) => item === event.target);
    items.at((current < 0 ? Math.min(step, 0) : current + step) % items.length)?.focus();
  };
  return (
    <div className="menu" ref={menu} onKeyDown={onKeyDown}>
      <button
        className={`button${showsLabel ? ' quiet' : ' icon'}${isActive ? ' primary' : ''}`}
        aria-label={label}
        title={label}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {icon}
        {showsLabel && <span className="wide-only">{label}</span>}
      </button>
      {isOpen && (
        <div className="menu-panel" onClick={({ target }) => (target as Element).closest('.menu-item') && close()}>
          {children}
        </div>
      )}
    </div>
  );
}
