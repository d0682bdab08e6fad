import type { Files, Span } from '../../parser/index.js';
import { commentsIn, sourceText, withLeadingComments } from '../editing/index.js';

const DIRECTIVE = 'unknot:ignore';

export const hasDirective = (text: string): boolean => text.includes(DIRECTIVE);

/** Whether `# unknot:ignore RULE` stands on or above the finding's lines, or above or on the first line of its block. */
export function isSilenced(files: Files, rule: string, finding: Span, declaration: Span | undefined): boolean {
  const text = files.get(finding.file) ?? '';
  const isHeader = declaration?.file === finding.file && declaration.start === finding.start;
  const places = [
    finding,
    ...(declaration?.file === finding.file
      ? [isHeader ? declaration : { ...declaration, end: declaration.start }]
      : []),
  ];
  return places.some((place) => {
    const lineStart = text.lastIndexOf('\n', place.start) + 1;
    const lines = withLeadingComments(files, {
      file: place.file,
      start: lineStart,
      end: text.indexOf('\n', place.end) + 1 || text.length,
    });
    return commentsIn(files, lines).some((comment) =>
      sourceText(files, comment)
        .split(DIRECTIVE)[1]
        ?.split(/[\s,]+/)
        .includes(rule),
    );
  });
}
