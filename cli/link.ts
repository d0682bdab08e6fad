import { where } from '../analysis/index.js';
import {
  NO_INPUTS,
  findSecrets,
  isVariablesFile,
  LONGEST_LINK,
  structureOnly,
  toPermalink,
} from '../analysis/sharing/index.js';
import { InputError, inputKind, isInputPath } from '../parser/index.js';
import { inputsOf } from './inputs.js';
import { printable } from './terminal.js';
import { analyseWorkspace, openWorkspace, type InputFlags } from './workspace.js';

interface LinkFlags extends InputFlags {
  readonly baseUrl: string;
  readonly tfvars?: boolean;
  readonly structureOnly?: boolean;
}

export async function link(path: string, flags: LinkFlags): Promise<void> {
  if (!/^https?:/.test(flags.baseUrl) || !URL.canParse(flags.baseUrl))
    throw new InputError('--base-url must be an http or https address, such as http://localhost:4680/.');
  const workspace = await openWorkspace(path, 'root', flags);
  const analysis = await analyseWorkspace(workspace, flags);
  // Terragrunt may have read data files, which have no place in a link.
  const isSource = (file: string, text: string): boolean =>
    isInputPath(file) || isVariablesFile(file) || inputKind(text) !== 'other';
  const all = [...workspace.files].filter(([file, text]) => isSource(file, text));
  const files = new Map(all.filter(([file]) => flags.tfvars === true || !isVariablesFile(file)));
  const inputs = flags.structureOnly
    ? { ...NO_INPUTS, files: structureOnly(analysis) }
    : inputsOf({ ...workspace, files }, flags);
  const url = new URL(toPermalink(inputs), flags.baseUrl).href;
  console.log(url);
  const [secret] = findSecrets(inputs.files);
  if (secret)
    console.error(
      `The link holds the source, and ${printable(where(secret))} looks like a secret. Consider --structure-only.`,
    );
  if (files.size < all.length && !flags.structureOnly)
    console.error('Variable files are left out, which may change the diagnosis. --tfvars includes them.');
  if (workspace.options.variables?.some((setting) => !('file' in setting)) && !flags.structureOnly)
    console.error('Values from --var are left out, which may change the diagnosis. Use --var-file with --tfvars.');
  if (url.length > LONGEST_LINK)
    console.error(`The link has ${url.length} characters, and many tools will cut it off. Consider --structure-only.`);
}
