import { createModuleLoader, InputError, type Files } from '../../parser/index.js';
import { summarise, verdictOf, type Summary } from '../diagnosis/index.js';
import { differingPaths } from '../editing/index.js';
import { memorySource, openProject } from '../project/index.js';
import {
  instanceKeysOf,
  maskSecrets,
  NO_INPUTS,
  requestOf,
  structureOnly,
  toPermalink,
  toSavedText,
  valueFilesOf,
  withoutPrintedValues,
  withoutValues,
  type Inputs,
  type SecretPlace,
} from '../sharing/index.js';
import { baseStage, type Snapshot, type Stage } from './snapshot.js';

export interface ShareChoices {
  /** Variable files, and the data files that functions read. */
  readonly withValues: boolean;
  readonly withSecrets: boolean;
  readonly structureOnly: boolean;
}

export interface Shared {
  readonly fragment: string;
  readonly savedText: string;
  /** They are masked, unless they were asked for. */
  readonly secrets: readonly SecretPlace[];
  /** Those that a plan, DOT or an error brings along. They may be names of people or customers. */
  readonly instanceKeys: readonly string[];
  /** The files in which something that Terraform printed is left out. */
  readonly printed: readonly string[];
  readonly hasLeftOutValues: boolean;
  readonly hasLeftOutSimulation: boolean;
  /** What makes the reader see another diagnosis than the sender does. */
  readonly changedBy: 'structure' | 'values' | 'masks' | undefined;
}

type Stages = Pick<Snapshot, 'base' | 'shown'>;

const gistOf = ({ verdict, dataSources, findings, impact, diagnostics }: Summary): string =>
  JSON.stringify([
    verdict,
    dataSources.map(({ read, reason, hasInstances }) => [read, reason, hasInstances]),
    findings.map(({ rule, node }) => [rule, node]),
    impact?.effects.map(({ effect }) => effect),
    diagnostics.filter(({ severity }) => severity === 'error').length,
  ]);

async function asReaderSees(inputs: Inputs, { analysis }: Stage): Promise<Summary | undefined> {
  try {
    const project = await openProject(memorySource(inputs.files), requestOf(inputs), analysis.project.caches);
    return (await baseStage(project, inputs, undefined)).summary;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function differs(inputs: Inputs, stages: Stages | undefined): Promise<boolean> {
  if (!stages) return false;
  const seen = await asReaderSees(inputs, stages.base);
  return !seen || gistOf(seen) !== gistOf(summarise(stages.base.analysis));
}

const written = (inputs: Inputs): Pick<Shared, 'fragment' | 'savedText'> => ({
  fragment: toPermalink(inputs),
  savedText: toSavedText(inputs),
});

async function shareStructure(stages: Stages | undefined): Promise<Shared> {
  const files: Files = stages ? structureOnly(stages.base.analysis) : new Map();
  const inputs = { ...NO_INPUTS, files };
  const theirs = stages && (await asReaderSees(inputs, stages.base))?.verdict;
  const ours = stages && verdictOf(stages.shown.analysis);
  return {
    ...written(inputs),
    secrets: [],
    instanceKeys: [],
    printed: [],
    hasLeftOutValues: false,
    hasLeftOutSimulation: false,
    changedBy: theirs?.kind !== ours?.kind || theirs?.count !== ours?.count ? 'structure' : undefined,
  };
}

/** `stages` are undefined for files that cannot be diagnosed, which can be shared all the same. */
export async function prepareShare(whole: Inputs, stages: Stages | undefined, choices: ShareChoices): Promise<Shared> {
  if (choices.structureOnly) return shareStructure(stages);
  const project = stages?.base.analysis.project;
  const hasLeftOutValues = !choices.withValues && valueFilesOf(whole).length > 0;
  // Leaving out a variable file must not turn a single file into a fragment.
  const isFragment = whole.isFragment ?? (hasLeftOutValues && project?.extent === 'unsaid' ? false : undefined);
  const chosenOf = (inputs: Inputs): Inputs => (hasLeftOutValues ? withoutValues({ ...inputs, isFragment }) : inputs);
  const plain = withoutPrintedValues(whole);
  // Files that are left out are searched too, since another place may repeat their secrets.
  const masked = await maskSecrets(
    plain,
    project ?? { loader: createModuleLoader(plain.files), caches: { tables: new Map() } },
  );
  const inputs = chosenOf(choices.withSecrets ? plain : masked.inputs);
  const secrets = masked.places.filter(({ file }) => inputs.files.has(file));

  const hasMasks = secrets.length > 0 && !choices.withSecrets;
  const isChanged = (hasMasks || hasLeftOutValues) && (await differs(inputs, stages));
  const isByValues = isChanged && hasLeftOutValues && (!hasMasks || (await differs(chosenOf(plain), stages)));
  return {
    ...written(inputs),
    secrets,
    instanceKeys: instanceKeysOf(inputs.files),
    printed: differingPaths(whole.files, plain.files),
    hasLeftOutValues,
    hasLeftOutSimulation: inputs.simulation.length < whole.simulation.length,
    changedBy: isByValues ? 'values' : isChanged ? 'masks' : undefined,
  };
}
