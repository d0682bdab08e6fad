/** Text as code in a sentence. As in Markdown, more backticks stand around it than any run of them inside. */
export function codeSpan(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

const FENCED = '(``+) (?<fenced>[^]*?) \\1(?!`)';
const QUOTED_KEY = String.raw`\["(?:[^"\\\n]|\\.)*"\]`;
/** An address needs no fence, since a backtick can only be inside one of its keys. The lookahead rules out backtracking. */
const PLAIN = `\`(?=(?<plain>(?:${QUOTED_KEY}|[^\`])*))\\k<plain>\``;
const CODE_SPAN = new RegExp(`${FENCED}|${PLAIN}`, 'g');

/** Splits a sentence at its code. Parts at odd positions are code, without their backticks. */
export function splitCode(text: string): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const { 0: whole, groups, index } of text.matchAll(CODE_SPAN)) {
    parts.push(text.slice(end, index), groups?.fenced ?? groups?.plain ?? '');
    end = index + whole.length;
  }
  return [...parts, text.slice(end)];
}
