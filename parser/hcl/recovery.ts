const ITEM_OR_BRACE = /([ \t]*)(?:(\})|[\p{ID_Start}_][\p{ID_Continue}-]*[ \t]*(?:=(?![=>])|["{]))/uy;

export function indentationAt(text: string, offset: number): number {
  return offset - (offset && text.lastIndexOf('\n', offset - 1) + 1);
}

/**
 * Where to go on after an error in the item at `itemStart`: the next line that looks like its sibling, or like the end
 * of its block. Indentation decides, since brackets cannot be trusted in broken text.
 */
export function resumeOffset(text: string, itemStart: number, faultStart: number, inBlock: boolean): number {
  const indentation = indentationAt(text, itemStart);
  const faultLine = faultStart - indentationAt(text, faultStart);
  const nextLine = (from: number): number => text.indexOf('\n', from) + 1 || text.length;
  for (let line = Math.max(nextLine(itemStart), faultLine); line < text.length; line = nextLine(line)) {
    ITEM_OR_BRACE.lastIndex = line;
    const [found, spaces = '', brace] = ITEM_OR_BRACE.exec(text) ?? [];
    if (!found) continue;
    if (brace ? inBlock && spaces.length < Math.max(indentation, 1) : spaces.length <= indentation) return line;
  }
  return text.length;
}
