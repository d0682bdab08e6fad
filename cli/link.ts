import { where } from '../analysis/index.js';
import { EMPTY_SNAPSHOT, findSecrets, LONGEST_LINK, structureOnly, toPermalink } from '../analysis/sharing/index.js';
import { InputError, isVariablesPath } from '../parser/index.js';
import { snapshotOf } from './snapshot.js';
import { printable } from './terminal.js';
import { analyseWorkspace, readWorkspace, type InputFlags } from './workspace.js';

interface LinkFlags extends InputFlags {
  readonly baseUrl: string;
  readonly tfvars?: boolean;
  readonly structureOnly?: boolean;
}

export async function link(path: string, flags: LinkFlags): Promise<void> {
  if (!/^https?:/.test(flags.baseUrl) || !URL.canParse(flags.baseUrl))
    throw new InputError('--base-url must be an http or https address, such as http://localhost:4680/.');
  const workspace = readWorkspace(path, 'root', flags.root);
  const analysis = await analyseWorkspace(workspace, flags);
  const files = new Map([...workspace.files].filter(([file]) => flags.tfvars === true || !isVariablesPath(file)));
  const snapshot = flags.structureOnly
    ? { ...EMPTY_SNAPSHOT, files: structureOnly(analysis) }
    : snapshotOf({ ...workspace, files }, flags);
  const url = new URL(toPermalink(snapshot), flags.baseUrl).href;
  console.log(url);
  const [secret] = findSecrets(snapshot.files);
  if (secret)
    console.error(
      `The link holds the source, and ${printable(where(secret))} looks like a secret. Consider --structure-only.`,
    );
  if (files.size < workspace.files.size && !flags.structureOnly)
    console.error('Variable files are left out, which may change the diagnosis. --tfvars includes them.');
  if (url.length > LONGEST_LINK)
    console.error(`The link has ${url.length} characters, and many tools will cut it off. Consider --structure-only.`);
}
