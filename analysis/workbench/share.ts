import { InputError } from '../../parser/index.js';
import { summarise, verdictOf, type Summary } from '../diagnosis/index.js';
import { where } from '../formats/index.js';
import { memorySource, openProject } from '../project/index.js';
import {
  findSecrets,
  NO_INPUTS,
  requestOf,
  structureOnly,
  toPermalink,
  toSavedText,
  withoutValues,
  type Inputs,
} from '../sharing/index.js';
import { baseStage, type Snapshot, type Stage } from './snapshot.js';

export interface ShareChoices {
  /** Variable files, and the data files that functions read. */
  readonly withValues: boolean;
  readonly structureOnly: boolean;
}

export interface Shared {
  readonly fragment: string;
  readonly savedText: string;
  readonly secrets: readonly string[];
  readonly hasLeftOutValues: boolean;
  /** Whether the reader would see another diagnosis than the sender does. */
  readonly differs: boolean;
}

const gistOf = ({ verdict, dataSources, findings, impact }: Summary): string =>
  JSON.stringify([
    verdict,
    dataSources.map(({ read, reason, hasInstances }) => [read, reason, hasInstances]),
    findings.map(({ rule, node }) => [rule, node]),
    impact?.effects.map(({ effect }) => effect),
  ]);

async function asReaderSees(inputs: Inputs, { analysis }: Stage): Promise<Stage | undefined> {
  try {
    const project = await openProject(memorySource(inputs.files), requestOf(inputs), analysis.project.caches);
    return await baseStage(project, inputs, undefined);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

type Stages = Pick<Snapshot, 'base' | 'shown'>;

async function readerDiffers(inputs: Inputs, { base, shown }: Stages, isStructureOnly: boolean): Promise<boolean> {
  const seen = await asReaderSees(inputs, base);
  if (!seen) return true;
  if (!isStructureOnly) return gistOf(seen.summary) !== gistOf(summarise(base.analysis));
  const [theirs, ours] = [seen.summary.verdict, verdictOf(shown.analysis)];
  return theirs.kind !== ours.kind || theirs.count !== ours.count;
}

function sharedPart(whole: Inputs, stages: Stages | undefined, choices: ShareChoices): Inputs {
  if (choices.structureOnly) return { ...NO_INPUTS, files: stages ? structureOnly(stages.base.analysis) : new Map() };
  if (choices.withValues) return whole;
  // Leaving out a variable file must not turn a single file into a fragment.
  const isFragment = whole.isFragment ?? (stages?.base.analysis.project.extent === 'unsaid' ? false : undefined);
  return withoutValues({ ...whole, isFragment });
}

/** `stages` are undefined for files that cannot be diagnosed, which can be shared all the same. */
export async function prepareShare(whole: Inputs, stages: Stages | undefined, choices: ShareChoices): Promise<Shared> {
  const inputs = sharedPart(whole, stages, choices);
  const hasLeftOutValues = !choices.structureOnly && [...whole.files.keys()].some((path) => !inputs.files.has(path));
  const mayDiffer = !!stages && (choices.structureOnly || hasLeftOutValues);
  return {
    fragment: toPermalink(inputs),
    savedText: toSavedText(inputs),
    secrets: findSecrets(inputs.files).map(where),
    hasLeftOutValues,
    differs: mayDiffer && (await readerDiffers(inputs, stages, choices.structureOnly)),
  };
}
