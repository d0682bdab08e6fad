// A few good places to cut a root into layers that depend one way.
import { counted, Immovable, withCommas } from '../../editing/index.js';
import { intoRoot } from '../move/into-root.js';
import { checkOrigin, freeFolder, tiesOf } from '../move/root/index.js';
import type { Original } from '../other-roots.js';
import { Unfit } from '../unfit.js';
import { tryOut } from '../trial.js';
import { cutsAround } from './cuts.js';
import { meritsOf } from './merits.js';
import { layerOf, partsOf, weightOf } from './parts.js';
import { areAlike, fedProviders, isBigEnough, mostValuesFor, ranked, type Ranked, type Survey } from './ranking.js';
import { seedsOf } from './seeds.js';
import type { Split, Splits } from './split.js';
import { themesOf } from './themes.js';
import { unwrittenWaits, type Need } from './unwritten.js';

export type { Split, Splits } from './split.js';

const SMALLEST_ROOT = 6;
const MOST_SPLITS = 3;
const MOST_TRIALS = 8;
/** A cut whose score is this much below the best one's is not worth a look. */
const FAR_BEHIND = 1;

const none = (reason: string): Splits => ({ splits: [], reason });

/** The cut as `move` makes it, or why that refuses. */
function tried(before: Original, { parts: all }: Survey, cut: Ranked): Split | string {
  const { configuration, run } = before;
  const folder = freeFolder(configuration, run.given, cut.name);
  const selected = cut.parts.map(({ unit }) => ({ scope: configuration.root, declaration: unit }));
  try {
    const proposal = intoRoot(before, selected, folder);
    const { move } = proposal;
    if (move.values.length > mostValuesFor(cut.least)) return `${move.values.length} values would cross`;
    tryOut(before, proposal);
    const leaving = new Set(cut.parts);
    const [going, staying] = [layerOf(cut.parts), layerOf(all.filter((part) => !leaving.has(part)))];
    const [upper, lower] = cut.leaving === 'upper' ? [going, staying] : [staying, going];
    return {
      addresses: going.addresses,
      intoRoot: folder,
      leaving: cut.leaving,
      upper,
      lower,
      values: move.values.map(({ code }) => code),
      waits: move.waits.flatMap(({ entries }) => entries).length + cut.unwritten,
      merits: meritsOf(cut, move),
    };
  } catch (error) {
    if (error instanceof Immovable || error instanceof Unfit) return error.message;
    throw error;
  }
}

function chosenAmong(before: Original, survey: Survey, cuts: readonly Ranked[]): Splits {
  const chosen = new Map<Ranked, Split>();
  const refusals: string[] = [];
  for (const cut of cuts) {
    if (chosen.size === MOST_SPLITS || chosen.size + refusals.length === MOST_TRIALS) break;
    const earlier = [...chosen.keys()];
    if (earlier.some(({ score }) => cut.score < score - FAR_BEHIND)) break;
    if (earlier.some((other) => other.name === cut.name || areAlike(survey, cut, other))) continue;
    const outcome = tried(before, survey, cut);
    if (typeof outcome === 'string') refusals.push(outcome);
    else chosen.set(cut, outcome);
  }
  const [refusal = ''] = refusals;
  return chosen.size ? { splits: [...chosen.values()] } : none(`The best cut cannot be made, because ${refusal}.`);
}

function whyNoCut({ parts }: Survey, big: readonly Ranked[]): string {
  const [fewest] = big.toSorted((a, b) => a.values - b.values);
  if (fewest)
    return `It is too tangled: the leanest layer of any size that was found has ${counted(fewest.least, 'resource')}, and ${withCommas(fewest.values)} values would cross.`;
  const [heaviest] = parts.toSorted((a, b) => b.weight - a.weight);
  if (heaviest && !isBigEnough(weightOf(parts) - heaviest.weight, weightOf(parts)))
    return `Nearly everything is in \`${heaviest.unit.address}\`, and a module goes as a whole. Move blocks out of it first.`;
  const pinned = parts.find(({ mustStay }) => mustStay);
  const pin = pinned ? ` Some blocks, such as \`${pinned.unit.address}\`, cannot leave this folder unchanged.` : '';
  return `It is too tangled: no layer of any size stands apart from the rest.${pin}`;
}

/** `needs` are the waits that the findings ask for. */
export function splitsOf(before: Original, needs: readonly Need[]): Splits {
  const { configuration, run, cycles } = before;
  const { module } = configuration.root;
  if (cycles.some(({ certain }) => certain)) return none('It has a cycle, so it has no layers yet. Mend that first.');
  try {
    checkOrigin(before);
  } catch (error) {
    if (error instanceof Immovable) return none(`Nothing can leave, because ${error.message}.`);
    throw error;
  }
  const parts = module ? partsOf(configuration, module, run.given.runtime.schemas) : [];
  const total = weightOf(parts);
  if (!module || total < SMALLEST_ROOT)
    return none(
      `It is too small: with ${counted(layerOf(parts).resources, 'resource')}, a second state would cost more than it saves.`,
    );

  const ties = tiesOf(configuration, module);
  const survey = { parts, themes: themesOf(configuration, parts), providers: fedProviders(ties) };
  const cuts = cutsAround(seedsOf(parts, ties, survey.themes), ties, unwrittenWaits(configuration, needs), parts);
  const big = cuts.map((cut) => ranked(survey, cut)).filter(({ least }) => isBigEnough(least, total));
  const good = big.filter(({ values, least }) => values <= mostValuesFor(least)).sort((a, b) => b.score - a.score);
  return good.length ? chosenAmong(before, survey, good) : none(whyNoCut(survey, big));
}
