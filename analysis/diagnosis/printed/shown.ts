// Which of several plans or runs is shown, and what is said of the rest.
import { addToGroup, codeSpan, type Printout } from '../../../parser/index.js';
import { counted } from '../../editing/index.js';
import type { Project } from '../../project/index.js';
import { duration, lengthOf } from '../../timeline/index.js';
import { printoutsIn, type KeptPrintout } from './printouts.js';

type Part = 'plan' | 'run';

const MOST_NAMED = 5;

const hasFailed = ({ errors, run }: Printout): boolean => !!run && errors.length > 0;
const lossesOf = ({ plan }: Printout): number =>
  plan?.changes.filter(({ action }) => action.includes('delete')).length ?? 0;
const secondsOf = ({ run }: Printout): number => lengthOf(run?.steps ?? []);
const changesOf = ({ plan }: Printout): number => plan?.changes.filter(({ action }) => action !== 'no-op').length ?? 0;

function gravestFirst(a: Printout, b: Printout): number {
  const measures = [(each: Printout): number => Number(each.errors.length > 0), secondsOf, lossesOf, changesOf];
  return measures.map((measure) => measure(b) - measure(a)).find(Boolean) ?? 0;
}

/** One for each folder of the text that was given last: a run that failed, since its retry hides why, or else the last. */
function latestByFolder(printouts: readonly KeptPrintout[]): KeptPrintout[] {
  const byFolder = new Map<string | undefined, KeptPrintout[]>();
  for (const each of printouts) if (each.path === printouts.at(-1)?.path) addToGroup(byFolder, each.folder, each);
  return [...byFolder.values()].flatMap((all) => all.findLast(hasFailed) ?? all.slice(-1));
}

/** Of several folders, the one that failed, took longest or destroys most. */
export const gravestOf = (printouts: readonly KeptPrintout[]): KeptPrintout | undefined =>
  latestByFolder(printouts).sort(gravestFirst)[0];

export const printoutWith = (printouts: readonly KeptPrintout[], part: Part): KeptPrintout | undefined =>
  gravestOf(printouts.filter((printout) => printout[part]));

function gistOf(printout: Printout, part: Part): string {
  if (part === 'run') return hasFailed(printout) ? 'failed' : duration(secondsOf(printout));
  const losses = lossesOf(printout);
  return counted(changesOf(printout), 'change') + (losses ? `, ${losses} destroyed or replaced` : '');
}

/** A comment or a log may be of several roots, and one report shows one. */
export function noteOnOthers(project: Project, shown: KeptPrintout, part: Part): string[] {
  const beside = printoutsIn(project).filter((each) => each[part] && each.path === shown.path);
  const others = latestByFolder(beside).filter(({ folder }) => folder !== shown.folder);
  if (!others.length) return [];
  const nameOf = ({ folder }: Printout): string => (folder === undefined ? 'an unnamed root' : codeSpan(folder));
  const named = others.sort(gravestFirst).slice(0, MOST_NAMED);
  const list = named.map((each) => `${nameOf(each)} (${gistOf(each, part)})`).join(', ');
  const rest = others.length > named.length ? ` and ${others.length - named.length} more` : '';
  return [`This is the ${part} of ${nameOf(shown)}. The text also has ${list}${rest}. Each shows beside its own root.`];
}
