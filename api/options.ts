import {
  analyse,
  createHost,
  memorySource,
  transcriptFiles,
  type Analysis,
  type Options as Question,
} from '../analysis/index.js';
import type { Files, VariableSetting } from '../parser/index.js';

export interface Options extends Omit<Question, 'isOneOfAll' | 'printouts' | 'skipsReadTimes'> {
  /** As `-var` and `-var-file`, with each file among the given ones. The last value wins. */
  readonly variables?: readonly VariableSetting[] | undefined;
  /** Whether the files are only a part of their module. By default, a single file is. */
  readonly fragment?: boolean | undefined;
  /** As `--error`: texts that Terraform printed. */
  readonly printed?: readonly string[] | undefined;
}

export async function analyseFiles(
  given: Files,
  { variables, fragment, printed = [], ...question }: Options = {},
): Promise<Analysis> {
  // A copy, since the caller may change the map while this waits.
  const files = new Map([...given, ...transcriptFiles(printed.map((text) => ['The printed text', text]))]);
  const project = await createHost().open(memorySource(files), { files, variables, isFragment: fragment });
  return analyse(project, question);
}
