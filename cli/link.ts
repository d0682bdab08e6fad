import { resolve } from 'node:path';
import { counted, listed, portableFiles, summarise, UNHELD_FILES, where, type Analysis } from '../analysis/index.js';
import { LONGEST_LINK, NO_INPUTS, type Inputs } from '../analysis/sharing/index.js';
import { prepareShare, type Shared } from '../analysis/workbench/index.js';
import { InputError, LINKED_FOLDERS, printLinkedFolders, readLinkedFolders, type Files } from '../parser/index.js';
import { analyseTarget } from './open-path.js';
import { portablePath } from './paths.js';
import { forThePage, targetOf, type InputFlags, type Target } from './target.js';
import { printable } from './terminal.js';

interface LinkFlags extends InputFlags {
  readonly baseUrl: string;
  readonly tfvars?: boolean;
  readonly secrets?: boolean;
  readonly structureOnly?: boolean;
}

/** The page's paths never lead upwards, so they start at the folder that holds all of the files. */
function pathsFromTop(base: string, files: Files): (path: string) => string {
  const levelsUp = [...files.keys()].reduce((most, path) => Math.max(most, path.split('/').lastIndexOf('..') + 1), 0);
  const top = resolve(base, '../'.repeat(levelsUp));
  return (path) => (path.startsWith('.unknot/') ? path : portablePath(top, resolve(base, path)));
}

async function inputsOf(
  { base, request }: Target,
  { project, root, options }: Analysis,
  flags: LinkFlags,
): Promise<Inputs> {
  const files = await portableFiles(project);
  const moved = pathsFromTop(base, files);
  const links = [...readLinkedFolders(files)].map(([folder, real]) => [moved(folder), moved(real)] as const);
  const textOf = (path: string, text: string): string => {
    if (path === LINKED_FOLDERS) return printLinkedFolders(links);
    return path === UNHELD_FILES ? text.replace(/.+/g, moved) : text;
  };
  const { replace = [], change } = options;
  return {
    ...NO_INPUTS,
    files: new Map([...files].map(([path, text]) => [moved(path), textOf(path, text)])),
    root: moved(root),
    folder: moved(request.folder ?? '.'),
    isFragment: request.isFragment,
    scenario: replace.length || change?.length ? 'replace' : (flags.scenario ?? options.scenario),
    replace,
    change,
    varFiles: request.variables?.flatMap((setting) => ('file' in setting ? [moved(setting.file)] : [])),
  };
}

const MOST_LISTED = 20;

function aboutSecrets({ secrets, changedBy }: Shared, flags: LinkFlags): string[] {
  if (!secrets.length) return [];
  const count = counted(secrets.length, 'secret');
  const effect = changedBy === 'masks' ? ', which changes the diagnosis' : '';
  const lines = secrets.slice(0, MOST_LISTED).map((place) => printable(`  ${where(place)}  ${place.name}`));
  if (secrets.length > MOST_LISTED) lines.push(`  and ${secrets.length - MOST_LISTED} more`);
  if (flags.secrets) return [`Anyone with the link can read ${count}:`, ...lines];
  return [`Masked ${count}${effect}. --secrets includes ${secrets.length > 1 ? 'them' : 'it'}.`, ...lines];
}

function aboutEnvironment({ project, subject }: Analysis): string[] {
  const declarations = subject.evaluated?.configuration.root.module?.declarations;
  const names = project.variables.flatMap((setting) =>
    'name' in setting && setting.isFromEnvironment && declarations?.has(`var.${setting.name}`)
      ? [`TF_VAR_${setting.name}`]
      : [],
  );
  if (!names.length) return [];
  return [
    printable(
      `The link leaves out ${listed(names, MOST_LISTED)}, which may change the diagnosis. Use --var-file with --tfvars.`,
    ),
  ];
}

function remarksOn(shared: Shared, url: string, flags: LinkFlags): string[] {
  const { hasLeftOutValues, changedBy, instanceKeys, printed } = shared;
  const remarks = aboutSecrets(shared, flags);
  if (instanceKeys.length)
    remarks.push(
      printable(
        `The link holds these instance keys: ${listed(instanceKeys, MOST_LISTED)}. --structure-only replaces them.`,
      ),
    );
  if (changedBy === 'structure') remarks.push('The structure alone gives another verdict than the source does.');
  if (printed.length)
    remarks.push(printable(`Of what Terraform printed in ${listed(printed)}, the link holds only the cycles.`));
  if (hasLeftOutValues)
    remarks.push(
      `Variable and data files are left out${changedBy === 'values' ? ', which changes the diagnosis' : ''}. --tfvars includes them.`,
    );
  if (flags.variables?.some((setting) => !('file' in setting)) && !flags.structureOnly)
    remarks.push('Values from --var are left out, which may change the diagnosis. Use --var-file with --tfvars.');
  if (url.length > LONGEST_LINK)
    remarks.push(`The link has ${url.length} characters, and many tools will cut it off. Consider --structure-only.`);
  return remarks;
}

export async function link(path: string, flags: LinkFlags): Promise<void> {
  if (!/^https?:/.test(flags.baseUrl) || !URL.canParse(flags.baseUrl))
    throw new InputError('--base-url must be an http or https address, such as http://localhost:4680/.');
  const target = forThePage(await targetOf(path, flags));
  const analysis = await analyseTarget(target, flags);
  const base = { analysis, summary: summarise(analysis) };
  const choices = {
    withValues: flags.tfvars === true,
    withSecrets: flags.secrets === true,
    structureOnly: flags.structureOnly === true,
  };
  const shared = await prepareShare(await inputsOf(target, analysis, flags), { base, shown: base }, choices);
  const url = new URL(shared.fragment, flags.baseUrl).href;
  console.log(url);
  for (const remark of [...remarksOn(shared, url, flags), ...aboutEnvironment(analysis)]) console.error(remark);
}
