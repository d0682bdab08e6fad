import type { ReactNode } from 'react';
import type { FileDiff } from '../../analysis/index.js';
import { CopyButton } from './CopyButton.js';
import './diff.css';

const LINE_CLASSES: Readonly<Record<string, string>> = { '+': 'good', '-': 'bad', '@': 'plain' };

interface Props {
  readonly diff: FileDiff;
  /** For the button that copies the text after the change. */
  readonly copyLabel?: string;
}

export function Diff({ diff: { path, isNew, lines, text }, copyLabel = 'Copy file' }: Props): ReactNode {
  return (
    <div className="diff">
      <div className="row">
        <code>{path}</code>
        {isNew && <span className="badge good">new</span>}
        <CopyButton className="link small push" text={() => text}>
          {copyLabel}
        </CopyButton>
      </div>
      <pre role="group" aria-label={`Changes to ${path}`}>
        <code>
          {lines.map((line, i) => (
            <span key={i} className={LINE_CLASSES[line.charAt(0)]}>
              {line.startsWith('@') ? line.slice(1) : `${line.charAt(0)} ${line.slice(1).trimEnd()}`}
              {'\n'}
            </span>
          ))}
        </code>
      </pre>
    </div>
  );
}
