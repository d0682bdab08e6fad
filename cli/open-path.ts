import { join } from 'node:path';
import {
  analyse,
  analyseRoot,
  checkOptions,
  createHost,
  findRoot,
  leadsToOtherRoots,
  mayChangeOutputs,
  namesAddresses,
  rootOfError,
  type Analysis,
  type Host,
  type Options,
  type Project,
} from '../analysis/index.js';
import { InputError } from '../parser/index.js';
import { optionsFromFlags } from './analysis-flags.js';
import { showProgress } from './progress.js';
import type { InputFlags, Target } from './target.js';

/** A folder is the root module if it holds configuration itself, or if there is only one below it. */
async function rootOfFolder({ base, request }: Target, project: Project): Promise<string> {
  const { roots } = project;
  if (request.root !== undefined && !roots.length)
    throw new InputError(`There is no configuration in ${join(base, request.root)}.`);
  const root = roots.length > 1 ? await rootOfError(project) : (roots[0] ?? '.');
  if (root !== undefined) return root;
  const list = roots.map((each) => `  ${each}`).join('\n');
  throw new InputError(
    `${base} holds ${roots.length} root modules. Name one with --root, or run \`unknot check --all-roots\`:\n${list}`,
  );
}

async function analyseProject(
  target: Target,
  project: Project,
  flags: InputFlags,
  options: Options,
): Promise<Analysis> {
  if (target.kind === 'folder') return analyseRoot(project, await rootOfFolder(target, project), options);
  const saved = target.options?.root;
  return analyse(project, { ...options, root: flags.root ?? (saved && findRoot(project, saved)) });
}

/** The one root that PATH and the flags name. Only what it leads to is read. */
export async function analyseTarget(target: Target, flags: InputFlags, host = createHost()): Promise<Analysis> {
  const project = await host.open(target.source, target.request);
  const options = { ...target.options, ...optionsFromFlags(flags), onProgress: showProgress };
  const analysis = await analyseProject(target, project, flags, options);
  showProgress('');
  if (namesAddresses(flags) && !analysis.subject.evaluated)
    throw new InputError(
      '--replace and --change need the configuration: a plan, a graph or an error has no arguments to follow.',
    );
  checkOptions(analysis);
  return analysis;
}

/** A fix must suit every caller of a module, and a loop of states or an impact runs through other roots. */
function dependsOnOtherRoots({ project, root, cycles, subject: { evaluated } }: Analysis): boolean {
  if (!evaluated) return false;
  return cycles.length > 0 || mayChangeOutputs(evaluated) || leadsToOtherRoots(project, root, evaluated.configuration);
}

/** The root once more, with the rest of PATH read too. */
export async function analyseWithRest(target: Target, alone: Analysis, host: Host): Promise<Analysis> {
  if (target.kind !== 'folder') return alone;
  const { root, options, files, project } = alone;
  try {
    const request = { ...target.request, root, files, settings: project.settings, isDeep: true };
    const whole = await host.open(target.source, request);
    return whole.files.size === files.size ? alone : await analyseRoot(whole, root, options);
  } catch (error) {
    // A folder that is past a limit as a whole still gets the answer for this root.
    if (error instanceof InputError) return alone;
    throw error;
  }
}

/** The one root, with the rest of PATH read too where that may change the answer. */
export async function analyseInContext(
  target: Target,
  flags: InputFlags,
  host: Host = createHost(),
): Promise<Analysis> {
  const alone = await analyseTarget(target, flags, host);
  return dependsOnOtherRoots(alone) ? analyseWithRest(target, alone, host) : alone;
}
