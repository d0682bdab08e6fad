import { analyse, statusOf, summarise, where, type Summary } from '../../analysis/index.js';
import {
  NO_INPUTS,
  findSecrets,
  isVariablesFile,
  optionsOf,
  structureOnly,
  toPermalink,
  toSavedText,
  type Inputs,
} from '../../analysis/sharing/index.js';
import type { Stages } from './stages.js';

export interface ShareChoices {
  readonly withVariables: boolean;
  readonly structureOnly: boolean;
}

export interface Shared {
  readonly fragment: string;
  readonly savedText: string;
  readonly secrets: readonly string[];
  /** Whether the reader would see another diagnosis than the sender does. */
  readonly differs: boolean;
}

const verdictOf = ({ status, dataSources, findings, impact }: Summary): string =>
  JSON.stringify([
    status,
    dataSources.map(({ read, reason, hasInstances }) => [read, reason, hasInstances]),
    findings.map(({ rule, node }) => [rule, node]),
    impact?.effects.map(({ effect }) => effect),
  ]);

export async function prepareShare(whole: Inputs, { base, shown }: Stages, choices: ShareChoices): Promise<Shared> {
  const kept = new Map([...whole.files].filter(([path]) => choices.withVariables || !isVariablesFile(path)));
  const inputs = choices.structureOnly
    ? { ...NO_INPUTS, files: base ? structureOnly(base.analysis) : new Map<string, string>() }
    : { ...whole, files: kept, varFiles: whole.varFiles?.filter((path) => kept.has(path)) };
  let differs = false;
  if (base && shown && (choices.structureOnly || kept.size < whole.files.size)) {
    const seen = await analyse(
      inputs.files,
      {
        ...optionsOf(inputs),
        fragment: base.analysis.subject.kind === 'configuration' && base.analysis.subject.isFragment,
      },
      base.analysis.modules,
    ).catch(() => undefined);
    differs =
      !seen ||
      (choices.structureOnly
        ? statusOf(seen) !== shown.summary.status
        : verdictOf(summarise(seen)) !== verdictOf(base.summary));
  }
  return {
    fragment: toPermalink(inputs),
    savedText: toSavedText(inputs),
    secrets: findSecrets(inputs.files).map(where),
    differs,
  };
}
