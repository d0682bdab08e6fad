import type { ReactNode } from 'react';
import { splitCode } from '../../analysis/index.js';

const LONGEST_UNBROKEN = 34;

/** Text with code between backticks. Long addresses may break after a dot. */
export function Prose({ text }: { readonly text: string }): ReactNode {
  const breakable = (code: string): ReactNode[] =>
    code.split(/(?<=\.)/).flatMap((piece, i) => (i ? [<wbr key={i} />, piece] : piece));
  return splitCode(text).map((part, i) =>
    i % 2 ? (
      part.length > LONGEST_UNBROKEN ? (
        <code key={i}>{breakable(part)}</code>
      ) : (
        <code key={i} className="unbroken">
          {part}
        </code>
      )
    ) : (
      part
    ),
  );
}
