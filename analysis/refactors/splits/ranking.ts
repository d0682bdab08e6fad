// Which cuts are good, and which are better.
import { distinct, type Declaration } from '../../../parser/index.js';
import { closureOf, isManaged } from '../../editing/index.js';
import type { Category } from '../../knowledge/index.js';
import { MOST_VALUES, type Ties } from '../move/root/index.js';
import type { Cut } from './cuts.js';
import { weightOf, type Part } from './parts.js';
import { bestTheme, folderName, type Theme } from './themes.js';

/** Of the root, for the smaller layer. More resources than `ENOUGH` are a layer in a root of any size. */
const LEAST_SHARE = 0.12;
const FEWEST_RESOURCES = 3;
const ENOUGH = 40;
/** Past this share, a more even cut is no better. */
const EVEN_SHARE = 0.35;
/** A theme that fits less would be a misleading name. */
const LEAST_FIT = 0.35;

/** Permissions, firewall rules and secrets change with what they guard, and so make a poor layer by themselves. */
const GUARDING: readonly (Category | undefined)[] = ['identity', 'security', 'secret'];

/** A provider of the root that is configured from its resources. */
export interface FedProvider {
  readonly label: string;
  readonly users: readonly Declaration[];
  readonly sources: readonly Declaration[];
}

/** What the judging of every cut needs. */
export interface Survey {
  readonly parts: readonly Part[];
  readonly themes: readonly Theme[];
  readonly providers: readonly FedProvider[];
}

export interface Ranked extends Cut {
  readonly name: string;
  readonly weight: number;
  /** That of the smaller layer. */
  readonly least: number;
  readonly partedProviders: readonly FedProvider[];
  readonly wholeFiles: readonly string[];
  readonly partedFiles: number;
  readonly score: number;
}

export function fedProviders({ uses, usedBy }: Ties): FedProvider[] {
  return [...uses.keys()].flatMap((provider) => {
    if (provider.kind !== 'provider') return [];
    const objectsAlong = (links: Ties['uses']): Declaration[] =>
      [...closureOf([provider], (unit) => (isManaged(unit) ? [] : (links.get(unit) ?? [])))].filter(isManaged);
    const [users, sources] = [objectsAlong(usedBy), objectsAlong(uses)];
    return users.length && sources.length ? { label: provider.address.slice('provider.'.length), users, sources } : [];
  });
}

export function isBigEnough(least: number, total: number): boolean {
  if (least < Math.min(FEWEST_RESOURCES, total / 4) || least < 2) return false;
  return least >= LEAST_SHARE * total || (least >= ENOUGH && least >= (LEAST_SHARE / 2) * total);
}

/** A layer that needs about as many values as it has resources is none. */
export const mostValuesFor = (least: number): number => Math.min(MOST_VALUES, 1 + Math.floor(least / 2));

/** Without a theme, a module call stands for the layer if it has most of it, or if there are only calls. */
function plainName({ parts, leaving }: Cut): string {
  const calls = parts.filter(({ unit }) => unit.kind === 'module').sort((a, b) => b.weight - a.weight);
  const half = weightOf(parts) / 2;
  const call = calls.find(({ weight }) => calls.length === parts.length || weight >= half);
  return folderName(call?.unit.name ?? '') || (leaving === 'lower' ? 'base' : 'services');
}

export function ranked({ parts: all, themes, providers }: Survey, cut: Cut): Ranked {
  const { parts, leaving, values } = cut;
  const [weight, total] = [weightOf(parts), weightOf(all)];
  const least = Math.min(weight, total - weight);
  const units = new Set(parts.map(({ unit }) => unit));
  const isUpper = (unit: Declaration): boolean => units.has(unit) === (leaving === 'upper');
  const partedProviders = providers.filter(({ users, sources }) => users.every(isUpper) && !sources.some(isUpper));
  const keptFiles = new Set(all.filter(({ unit }) => !units.has(unit)).map(({ unit }) => unit.span.file));
  const files = distinct(parts.map(({ unit }) => unit.span.file));
  const wholeFiles = files.filter((file) => !keptFiles.has(file));
  const partedFiles = files.length - wholeFiles.length;
  const theme = bestTheme(themes, parts);

  const evenness = Math.min(1, least / total / EVEN_SHARE);
  const crossing = values / (mostValuesFor(least) + 4);
  // Of two cuts that are each other's reverse, the better moves less.
  const bulk = 2 * Math.max(0, weight / total - 0.5);
  const guarding = weightOf(parts.filter(({ category }) => GUARDING.includes(category))) / Math.max(1, weight);
  const faults = crossing + bulk + 2 * Math.max(0, guarding - 0.6) + (0.4 * partedFiles) / Math.max(1, files.length);
  const merits = 0.7 * evenness + 1.2 * theme.fit + (partedProviders.length ? 0.8 : 0);
  const name = (theme.fit >= LEAST_FIT ? theme.name : undefined) ?? plainName(cut);
  return { ...cut, name, weight, least, partedProviders, wholeFiles, partedFiles, score: merits - faults };
}

/** Whether two cuts run through much the same place: most of one's smaller layer is in the other's. */
export function areAlike({ parts: all }: Survey, a: Ranked, b: Ranked): boolean {
  const smallerLayer = ({ parts, weight, least }: Ranked): Set<Part> => {
    const leaving = new Set(parts);
    return weight === least ? leaving : new Set(all.filter((part) => !leaving.has(part)));
  };
  const [ours, theirs] = [smallerLayer(a), smallerLayer(b)];
  const common = weightOf([...ours].filter((part) => theirs.has(part)));
  const least = Math.min(a.least, b.least);
  // Of two even cuts, the smaller layer of one may be the larger of the other.
  const inBothOrNeither = weightOf(all) - a.least - b.least + 2 * common;
  return common > 0.6 * least || inBothOrNeither < 0.4 * least;
}
