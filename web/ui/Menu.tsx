import { useEffect, useRef, useState, type ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly icon: ReactNode;
  readonly showsLabel?: boolean;
  readonly isActive?: boolean;
  readonly children: ReactNode;
}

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
  return (
    <div className="menu" ref={menu} onKeyDown={({ key }) => key === 'Escape' && setOpen(false)}>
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
        <div className="menu-panel" onClick={({ target }) => setOpen(!(target as Element).closest('.menu-item'))}>
          {children}
        </div>
      )}
    </div>
  );
}
