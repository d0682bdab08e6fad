// The lines of one resource in a plan. Only the names at its top are kept, since a deeper one may be a map's key.
import { endOf, heredocEnd, heredocOpenedBy, planLineOf, type PlanLine } from './plan-line.js';

/** What the lines of a value, or of a part of one, show. */
export interface Marks {
  changes: boolean;
  isUnknown: boolean;
  /** It changes to a sensitive value, of which the text does not say whether it is known. */
  isHidden: boolean;
  forces: boolean;
  /** A part that forces the replacement is unknown. */
  forcesUnknown: boolean;
  /** Something changes that lies in no part which forces it. */
  hasOtherChange: boolean;
}

export interface Body {
  readonly attributes: ReadonlyMap<string, Marks>;
  readonly next: number;
}

interface Part {
  readonly marks: Marks;
  /** Its own first or last line says that it forces the replacement. */
  isForcing: boolean;
}

const NAME = /^([A-Za-z_][\w-]{0,200})(?: +=(?: |$)| (?:"[^"]{0,500}" )?\{| \(known after apply\))/;
/** Four, or six where the first line has lost its indentation. */
const MOST_INDENTATION = 6;
const DEEPEST = 1000;

const noMarks = (): Marks => ({
  changes: false,
  isUnknown: false,
  isHidden: false,
  forces: false,
  forcesUnknown: false,
  hasOtherChange: false,
});

function addPart(whole: Marks, { marks, isForcing }: Part): void {
  whole.changes ||= marks.changes;
  whole.isUnknown ||= marks.isUnknown;
  whole.isHidden ||= marks.isHidden;
  whole.forces ||= isForcing || marks.forces;
  whole.forcesUnknown ||= isForcing ? marks.isUnknown || marks.isHidden : marks.forcesUnknown;
  whole.hasOtherChange ||= !isForcing && marks.hasOtherChange;
}

/** `header` is the line before `lines[from]`. `startsOther` finds where a resource that is cut off ends. */
export function readBody(
  lines: readonly string[],
  from: number,
  header: PlanLine,
  startsOther: (line: string) => boolean,
): Body {
  const attributes = new Map<string, Marks>();
  const open: Part[] = [];
  let attribute = noMarks();
  let topColumn: number | undefined;
  const closeTo = (depth: number): void => {
    for (let part; open.length > depth && (part = open.pop());) addPart(open.at(-1)?.marks ?? attribute, part);
  };

  let at = from;
  for (; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const { sign, column, text } = planLineOf(line);
    if (!text) continue;
    if (column <= header.column + 2 && startsOther(line)) break;
    if (text.startsWith('#')) continue;
    const isClosing = /^[\])}]/.test(text);
    if (topColumn === undefined && NAME.test(text)) topColumn = Math.min(column, header.column + MOST_INDENTATION);
    // Where a paste has lost its indentation, only the brackets tell the depth.
    const isIndented = topColumn !== undefined && topColumn > header.column + 1;
    const isOutside = isIndented && column < (topColumn ?? 0);
    if (text === '}' && (isIndented ? isOutside && column >= header.column - 1 : !open.length)) {
      at++;
      break;
    }
    if (isOutside) continue;

    if (!isClosing && (isIndented ? column === topColumn : !open.length)) {
      closeTo(0);
      const name = NAME.exec(text)?.[1];
      attribute = (name && attributes.get(name)) || noMarks();
      if (name) attributes.set(name, attribute);
    }
    const part = (isClosing && open.pop()) || { marks: noMarks(), isForcing: false };
    let end = endOf(text);
    const word = heredocOpenedBy(text);
    part.isForcing ||= end.forces;
    if (word) {
      at = heredocEnd(lines, at, word, startsOther);
      end = endOf(lines[at]?.trimStart().startsWith(word) ? (lines[at] ?? '') : '');
      part.isForcing ||= end.forces;
    }
    const opens = /[[({]$/.test(end.code);
    part.marks.changes ||= !!sign;
    part.marks.isUnknown ||= /\(known after apply\),?$/.test(end.code);
    part.marks.isHidden ||= sign === '~' && /\(sensitive(?: value)?\),?$/.test(end.code);
    part.marks.hasOtherChange ||= !!sign && !(opens && sign === '~');
    open.push(part);
    if (!opens || open.length > DEEPEST) closeTo(open.length - 1);
  }
  closeTo(0);
  return { attributes, next: at };
}
