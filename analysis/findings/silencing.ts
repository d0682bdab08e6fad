import type { Files, Span } from '../../parser/index.js';
import { commentsIn, sourceText, withLeadingComments } from '../editing/index.js';

const DIRECTIVE = 'unknot:ignore';

export const hasDirective = (text: string): boolean => text.includes(DIRECTIVE);

/** Those on the span's lines, and right above them. */
function commentsAround(files: Files, { file, start, end }: Span): Span[] {
  const text = files.get(file) ?? '';
  const lines = { file, start: text.lastIndexOf('\n', start) + 1, end: text.indexOf('\n', end) + 1 || text.length };
  return commentsIn(files, withLeadingComments(files, lines));
}

const rulesNamedIn = (comment: string): string[] => comment.split(DIRECTIVE)[1]?.split(/[\s,]+/) ?? [];

/** Whether `# unknot:ignore RULE` stands on or above the finding's lines, or above or on the first line of its block. */
export function isSilenced(files: Files, rule: string, finding: Span, declaration: Span | undefined): boolean {
  const places = [finding];
  if (declaration?.file === finding.file) {
    const isHeader = declaration.start === finding.start;
    places.push(isHeader ? declaration : { ...declaration, end: declaration.start });
  }
  const comments = places.flatMap((place) => commentsAround(files, place));
  return comments.some((comment) => rulesNamedIn(sourceText(files, comment)).includes(rule));
}
