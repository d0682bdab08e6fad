// Compiling a short pattern can take seconds, so its cost is told from its text, and paid first.

const COST_OF_COMPILING = 20;
const COST_OF_UNICODE_CLASS = 1000;
/** Without regard to case, each character of a class is looked at. */
const COST_OF_FOLDED_CLASS = 100;
const COST_OF_FOLDED_WIDE_RANGE = 30_000;
/** Past this many instructions, each further one takes longer. */
const SMALL_PROGRAM = 1000;

const TOKEN = /\\[pPx]\{\w*\}|\\.|\[(?:\\.|[^[\]\\])*\]|\{(\d+)(?:,(\d*))?\}|./gs;
const IGNORES_CASE = /\(\?[msU]*i/;

const countOf = (part: RegExp, source: string): number => source.match(part)?.length ?? 0;

/** About how many instructions the pattern has, once each `{n,m}` is written out. */
function sizeOfProgram(source: string): number {
  const groupStarts: number[] = [];
  let [size, lastPart] = [0, 0];
  for (const [token, least, most] of source.matchAll(TOKEN)) {
    if (least) size += lastPart * Math.max(Number(least), Number(most ?? 0));
    else size++;
    if (token === '(') groupStarts.push(size);
    lastPart = token === ')' ? size - (groupStarts.pop() ?? 0) : 1;
  }
  return size;
}

function costOfClasses(source: string): number {
  const named = countOf(/\\p/gi, source) * COST_OF_UNICODE_CLASS;
  if (!IGNORES_CASE.test(source)) return named;
  const folded = countOf(/\[|\\[wWSD]/g, source) * COST_OF_FOLDED_CLASS;
  return named + folded + countOf(/-(\\x\{|\P{ASCII})/gu, source) * COST_OF_FOLDED_WIDE_RANGE;
}

export function costOfCompiling(source: string): number {
  const size = sizeOfProgram(source);
  return COST_OF_COMPILING + source.length + size * (1 + size / SMALL_PROGRAM) + costOfClasses(source);
}
