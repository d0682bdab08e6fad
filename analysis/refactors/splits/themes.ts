// What makes blocks belong together in a reader's eyes. A theme is where a search starts, and what names its result.
import { fileName, remembered, type Configuration } from '../../../parser/index.js';
import { providersOf, slug } from '../../editing/index.js';
import { WORKLOAD_PROVIDER } from '../../knowledge/index.js';
import { keyOf, weightOf, type Part } from './parts.js';

export interface Theme {
  readonly name: string;
  readonly parts: ReadonlySet<Part>;
  readonly weight: number;
  /** How good a reason it is for a state of its own, up to 1. */
  readonly worth: number;
}

const MOST_THEMES = 40;
/** What nearly everything has tells nothing apart. */
const LARGEST_SHARE = 0.8;

const SAYS_NOTHING =
  /^(main|this|default|primary|resources?|modules?|data|locals?|variables|outputs|terraform|providers?|misc|common|new|old|allow|.{0,2}|\d+)$/;

type Label = readonly [kind: 'file' | 'category' | 'provider' | 'word', name: string];

const WORTH: Readonly<Record<Label[0], number>> = { file: 1, category: 1, word: 0.9, provider: 0.6 };

/** Each pair of words in a name, and then each word. Of two that name the same blocks, the first is taken. */
function phrasesIn(text: string): string[] {
  const words = slug(text)
    .split('_')
    .filter((word) => !SAYS_NOTHING.test(word));
  return [...words.slice(1).map((word, i) => `${words[i] ?? ''}_${word}`), ...words];
}

function providerNames(configuration: Configuration, { unit }: Part): string[] {
  return providersOf(configuration, unit).flatMap(({ index }) => {
    const { name, address } = configuration.declared[index]?.declaration ?? {};
    if (!name || !address) return [];
    return WORKLOAD_PROVIDER.test(name) ? 'workloads' : (address.split('.').at(-1) ?? name);
  });
}

function labelsOf(configuration: Configuration, part: Part): Label[] {
  const stem = fileName(part.unit.span.file)
    .replace(/\..*/, '')
    .replace(/^\d+[-_]/, '');
  return [
    ['file', stem] as const,
    ...(part.category ? [['category', part.category] as const] : []),
    ...providerNames(configuration, part).map((name) => ['provider', name] as const),
    ...[...phrasesIn(stem), ...phrasesIn(part.unit.name)].map((word) => ['word', word] as const),
  ];
}

export const folderName = (text: string): string => slug(text).replaceAll('_', '-');

/** The weightiest first. */
export function themesOf(configuration: Configuration, parts: readonly Part[]): Theme[] {
  const groups = new Map<string, { name: string; worth: number; parts: Set<Part> }>();
  for (const part of parts) {
    for (const [kind, name] of labelsOf(configuration, part)) {
      if (SAYS_NOTHING.test(name)) continue;
      const worth = WORTH[kind];
      remembered(groups, `${kind} ${name}`, () => ({ name: folderName(name), worth, parts: new Set() })).parts.add(
        part,
      );
    }
  }
  const most = LARGEST_SHARE * weightOf(parts);
  const weighed = [...groups.values()].map((group) => ({ ...group, weight: weightOf(group.parts) }));
  const telling = weighed.filter(({ name, weight }) => name && weight > 1 && weight <= most);
  const distinct = new Map<string, Theme>();
  for (const theme of telling.sort((a, b) => b.weight - a.weight || b.worth - a.worth))
    remembered(distinct, keyOf([...theme.parts]), () => theme);
  return [...distinct.values()].slice(0, MOST_THEMES);
}

/** The theme that is most nearly the same as these parts, and how nearly, from 0 to 1. */
export function bestTheme(themes: readonly Theme[], parts: readonly Part[]): { name: string | undefined; fit: number } {
  const weight = weightOf(parts);
  const fits = themes.map((theme) => {
    const common = weightOf(parts.filter((part) => theme.parts.has(part)));
    // A name that is untrue of half of them would mislead.
    const likeness = 2 * common < weight ? 0 : (2 * common) / (weight + theme.weight);
    return { name: theme.name, fit: likeness * theme.worth };
  });
  return fits.sort((a, b) => b.fit - a.fit)[0] ?? { name: undefined, fit: 0 };
}
