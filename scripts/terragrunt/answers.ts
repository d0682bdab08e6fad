// What Terragrunt says of a repository, and what Unknot says.
import { join, posix } from 'node:path';
import { stringOf } from '../../analysis/evaluate/index.js';
import { ALL_ROOTS, analyseRoot, createHost, verdictOf, type Project } from '../../analysis/index.js';
import { valuesOf } from '../../analysis/predict/index.js';
import { diskSource } from '../../cli/sources/disk.js';
import { environmentSettings } from '../../parser/index.js';
import { run } from '../hunt/programs.js';
import type { Specimen } from './repository.js';

/** With a cycle Terragrunt lists no edges, and with a cycle or a missing unit it plans nothing. */
export type Answer =
  | { readonly verdict: 'cycle' }
  | { readonly verdict: 'missing unit'; readonly edges: readonly string[] }
  | {
      readonly verdict: 'runs';
      readonly edges: readonly string[];
      readonly units: readonly string[];
      readonly values: string;
    };

export interface Programs {
  readonly terragrunt: string;
  readonly terraform: string;
}

interface Listed {
  readonly type: string;
  readonly path: string;
  readonly dependencies?: readonly string[];
}

const sorted = (texts: Iterable<string>): string[] => [...new Set(texts)].sort();

function decodeValues(text: string): string {
  const encoded = /values:([\w+/=]+)/.exec(text)?.[1];
  return encoded ? Buffer.from(encoded, 'base64').toString() : `none in: ${text}`;
}

export async function answerOfTerragrunt(programs: Programs, folder: string, specimen: Specimen): Promise<Answer> {
  const env = {
    ...process.env,
    ...specimen.environment,
    TG_TF_PATH: programs.terraform,
    TG_NON_INTERACTIVE: 'true',
    TG_NO_COLOR: 'true',
  };
  const terragrunt = async (inside: string, ...args: string[]): Promise<string[]> => {
    const { status, stdout, stderr } = await run(programs.terragrunt, args, join(folder, inside), env);
    if (status !== 0) throw new Error(`terragrunt ${args.join(' ')} failed: ${stderr}`);
    return [stdout, stderr];
  };
  await terragrunt('live', 'stack', 'generate');
  const [json = '', log = ''] = await terragrunt('live', 'find', '--dependencies', '--json');
  if (/cycle detected/i.test(json + log)) return { verdict: 'cycle' };
  const listed = (JSON.parse(json) as Listed[]).filter(({ type }) => type === 'unit');
  const inLive = (path: string): string => posix.join('live', path);
  const units = sorted(listed.map(({ path }) => inLive(path)));
  const edges = sorted(
    listed.flatMap(({ path, dependencies = [] }) => dependencies.map((to) => `${inLive(path)} > ${inLive(to)}`)),
  );
  const isMissing = listed.some(({ dependencies = [] }) => dependencies.some((to) => !units.includes(inLive(to))));
  if (isMissing) return { verdict: 'missing unit', edges };
  const [plan = ''] = await terragrunt(specimen.planned, 'run', '--', 'plan', '-no-color', '-input=false');
  return { verdict: 'runs', edges, units, values: decodeValues(plan) };
}

async function valuesIn(project: Project, root: string): Promise<string> {
  const { subject, diagnostics } = await analyseRoot(project, root);
  if (diagnostics.length) return diagnostics.map(({ message }) => message).join(' ');
  const run = subject.evaluated?.firstApply;
  const declaration = run?.root.scope.module?.declarations.get('output.values');
  if (!run || !declaration?.value) return 'no module';
  const [value] = valuesOf(run, { scope: run.root.scope, declaration }, declaration.value.value);
  return decodeValues(stringOf(value) ?? 'undecided');
}

export async function answerOfUnknot(folder: string, { environment, planned }: Specimen): Promise<Answer> {
  const variables = environmentSettings(Object.entries(environment));
  const project = await createHost().open(diskSource(folder), {
    folders: ['.'],
    isDeep: true,
    isFragment: false,
    variables,
  });
  const between = await analyseRoot(project, ALL_ROOTS);
  if (verdictOf(between).kind === 'cycles') return { verdict: 'cycle' };
  const edges = sorted(between.graph.edges.map(({ from, to }) => `${from.id} > ${to.id}`));
  if (between.diagnostics.some(({ severity }) => severity === 'error')) return { verdict: 'missing unit', edges };
  const units = sorted(project.roots.filter((root) => project.survey.units.has(root)));
  return { verdict: 'runs', edges, units, values: await valuesIn(project, planned) };
}
