import { useContext, type ReactNode } from 'react';
import { splitCode } from '../../analysis/index.js';
import { NAME_ROOM, NamesContext } from './names.js';

interface CodeProps {
  readonly text: string;
  /** With this, a longer address is shortened, by the names of the `NamesContext` around it. */
  readonly room?: number | undefined;
}

/** Long code may break after a dot, and a long name after an underscore too. */
function piecesOf(code: string): string[] {
  return code.split(/(?<=\.)/).flatMap((name) => (name.length > NAME_ROOM ? name.split(/(?<=_)/) : name));
}

export function Code({ text, room }: CodeProps): ReactNode {
  const names = useContext(NamesContext);
  const shown = room === undefined ? text : names.of(text, room);
  const isUnbroken = shown.length <= NAME_ROOM;
  return (
    <code className={isUnbroken ? 'unbroken' : undefined} title={shown === text ? undefined : text}>
      {isUnbroken ? shown : piecesOf(shown).flatMap((piece, i) => (i ? [<wbr key={i} />, piece] : piece))}
    </code>
  );
}

/** Text with code between backticks. */
export function Prose({ text, room }: CodeProps): ReactNode {
  return splitCode(text).map((part, i) => (i % 2 ? <Code key={i} text={part} room={room} /> : part));
}
