import { useState, type ReactNode } from 'react';

export function CopyButton({
  text,
  className = 'button',
  children,
}: {
  readonly text: () => string | Promise<string>;
  readonly className?: string;
  readonly children: string;
}): ReactNode {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await text());
      setOutcome('Copied');
    } catch {
      setOutcome('The browser refused to copy');
    }
    setTimeout(() => setOutcome(undefined), 2000);
  };
  return (
    <button className={className} aria-live="polite" onClick={() => void copy()}>
      {outcome ?? children}
    </button>
  );
}
