import { addToGroup } from '../../../parser/index.js';
import type { Region } from './region.js';

/** With more frames side by side, none is wide enough for its name. */
const MOST_SIBLINGS = 30;
const SMALLEST_FAMILY = 3;

/** The first word of a name, with the mark that ends it. */
const firstWord = ({ title }: Region): string => /^…?[^_-]+[_-]/.exec(title?.name ?? '')?.[0] ?? '';

function withoutWord(region: Region, word: string): Region {
  const { title } = region;
  return { ...region, title: title && { ...title, name: `…${title.name.slice(word.length)}` } };
}

/** Where regions crowd, those whose names begin alike share a frame, which says that word for them all. */
export function inFamilies(owner: string, regions: readonly Region[]): readonly Region[] {
  if (regions.length <= MOST_SIBLINGS) return regions;
  const families = new Map<string, Region[]>();
  for (const region of regions) addToGroup(families, firstWord(region), region);
  return [...families].flatMap(([word, members]): Region[] => {
    if (!word || members.length < SMALLEST_FAMILY) return members;
    const id = `${owner} batch ${word}`;
    const shorter = members.map((member) => withoutWord(member, word));
    return [{ id, title: { kind: 'batch', name: `${word}…` }, nodes: [], inner: inFamilies(id, shorter) }];
  });
}
