import {
  DRAW_CYCLES_COMMAND,
  InputError,
  inputKind,
  isConfigurationPath,
  isInputPath,
  isLockPath,
  PLAN_COMMAND,
  type Files,
  type InputKind,
} from '../../parser/index.js';
import { isOutlinePath, isSettingsPath, isVariablesFile } from './file-names.js';

/** Files by what they hold, whatever they are called. */
export interface Contents {
  readonly files: Files;
  /** Without what only has the name of configuration, such as DOT that was pasted into `main.tf`. */
  readonly configuration: Files;
  /** For each file whose name does not settle it. */
  readonly kinds: ReadonlyMap<string, InputKind>;
}

export interface OpenContents extends Contents {
  readonly files: Map<string, string>;
  readonly configuration: Map<string, string>;
  readonly kinds: Map<string, InputKind>;
}

/** What a module may hold. Terraform would report any fault in it. */
const OF_A_MODULE: ReadonlySet<InputKind> = new Set(['hcl', 'json', 'other', 'binary']);

function isSettledByName(path: string): boolean {
  if (isConfigurationPath(path) || isOutlinePath(path)) return false;
  return isInputPath(path) || isLockPath(path) || isVariablesFile(path) || isSettingsPath(path);
}

export function addContent({ files, configuration, kinds }: OpenContents, path: string, text: string): void {
  files.set(path, text);
  const kind = isSettledByName(path) ? undefined : inputKind(text);
  if (kind) kinds.set(path, kind);
  // An empty file at the top is the page's scratch file, and makes no root.
  const belongs = !kind || OF_A_MODULE.has(kind) || (kind === 'empty' && path.includes('/'));
  if (belongs) configuration.set(path, text);
}

export function contentsOf(files: Files): OpenContents {
  const contents: OpenContents = { files: new Map(), configuration: new Map(), kinds: new Map() };
  for (const [path, text] of files) addContent(contents, path, text);
  return contents;
}

export function pathsHolding({ kinds }: Contents, ...wanted: readonly InputKind[]): string[] {
  const paths: string[] = [];
  for (const [path, kind] of kinds) if (wanted.includes(kind)) paths.push(path);
  return paths;
}

/** Whether it is a subject of its own, such as DOT, a plan or error text. */
export const isDocument = (kind: InputKind): boolean => kind !== 'empty' && !OF_A_MODULE.has(kind);

/** Whether it is what is kept of Terraform's output. That lies beside the source, and never takes its place. */
export const isKeptOutput = (kind: InputKind | undefined): boolean => kind === 'cycle-error' || kind === 'transcript';

/** Throws for what may hold secrets and cannot be diagnosed. */
export function refuseState(name: string, kind: InputKind): void {
  if (kind === 'state')
    throw new InputError(
      `${name} is Terraform state, which does not say what is about to change. Run \`${PLAN_COMMAND}\`, and open \`tfplan\`.`,
    );
  if (kind === 'printed')
    throw new InputError(
      `${name} is Terraform's printed output, with no error, plan or apply in it. It may hold secrets, so it is not kept. Open the configuration, or what \`terraform plan\` or \`terraform apply\` printed.`,
    );
  if (kind === 'encrypted')
    throw new InputError(
      `${name} is an encrypted plan or state. Run \`tofu show -json tfplan > plan.json\`, and open that.`,
    );
}

/** Says why there is nothing to diagnose. */
export function refuseContents(contents: Contents): never {
  const { kinds } = contents;
  for (const [path, kind] of kinds) refuseState(path, kind);
  const emptyDot = pathsHolding(contents, 'empty').find((path) => /\.(dot|gv)$/.test(path));
  const [binary] = pathsHolding(contents, 'binary');
  const [other] = pathsHolding(contents, 'other');
  const accepted = 'Give it HCL, a plan, `terraform graph` output, or an error or a log that Terraform printed.';
  if (emptyDot)
    throw new InputError(
      `${emptyDot} is empty. On a cycle, \`terraform graph\` prints only the error. Run \`${DRAW_CYCLES_COMMAND}\` instead.`,
    );
  if (binary)
    throw new InputError(
      `${binary} is binary, or UTF-16 without a byte order mark, not text that can be read. ${accepted}`,
    );
  if (other) throw new InputError(`${other} holds no Terraform block. ${accepted}`);
  throw new InputError(
    `${kinds.size ? 'The input is empty' : 'There is no .tf, .tf.json or .tofu file here'}. ${accepted}`,
  );
}
