import {
  checkSize,
  DRAW_CYCLES_COMMAND,
  fileName,
  InputError,
  inputKind,
  isConfigurationPath,
  isInputPath,
  isTerragruntPath,
  parseCycleErrors,
  PLAN_COMMAND,
  UNIT_FILE,
  type Files,
  type InputKind,
} from '../../parser/index.js';

/** A workspace's files by what they hold, whatever they are called. */
export interface Inputs {
  readonly configuration: Files;
  readonly dotPaths: readonly string[];
  readonly planPaths: readonly string[];
  /** The members of each cycle that pasted error text names. */
  readonly reported: readonly (readonly string[])[];
  readonly kinds: ReadonlyMap<string, InputKind>;
}

/** The name under which text from a file or from standard input is read as what it is. */
export function workspacePath(path: string, text: string): string {
  if (isInputPath(path) && (!isTerragruntPath(path) || fileName(path) === UNIT_FILE)) return path;
  const kind = inputKind(text);
  if (kind !== 'hcl' && kind !== 'json') return path;
  // Terraform skips a name that starts with a dot, or whose extension is in capitals.
  const stem = path.replace(/(^|\/)\.([^/]*)$/, '$1$2').replace(/(\.tf|\.tofu)?(\.json)?$/i, '');
  return kind === 'hcl' ? `${stem}.tf` : `${stem}.tf.json`;
}

export function sortInputs(files: Files): Inputs {
  checkSize(
    files.size,
    [...files.values()].reduce((sum, { length }) => sum + length, 0),
  );
  const kinds = new Map(
    [...files]
      .filter(([path]) => isConfigurationPath(path) || !isInputPath(path))
      .map(([path, text]) => [path, inputKind(text)]),
  );
  const pathsOf = (kind: InputKind): string[] => [...kinds].flatMap(([path, found]) => (found === kind ? [path] : []));
  const [dotPaths, errorPaths] = [pathsOf('dot'), pathsOf('cycle-error')];
  const planPaths = [...pathsOf('plan-outline'), ...pathsOf('plan-json')];
  const others = new Set([
    ...dotPaths,
    ...errorPaths,
    ...planPaths,
    ...pathsOf('state'),
    ...pathsOf('encrypted'),
    ...pathsOf('empty'),
  ]);
  const isOnlyPlaceholder = (path: string): boolean =>
    others.has(path) && (kinds.get(path) !== 'empty' || !path.includes('/'));
  return {
    configuration: new Map([...files].filter(([path]) => !isOnlyPlaceholder(path))),
    dotPaths,
    planPaths,
    reported: errorPaths.flatMap((path) => parseCycleErrors(files.get(path) ?? '')),
    kinds,
  };
}

/** Throws for what may hold secrets and cannot be diagnosed. */
export function refuseState(name: string, kind: InputKind): void {
  if (kind === 'state')
    throw new InputError(
      `${name} is Terraform state, which does not say what is about to change. Run \`${PLAN_COMMAND}\`, and open \`tfplan\`.`,
    );
  if (kind === 'encrypted')
    throw new InputError(
      `${name} is an encrypted plan or state. Run \`tofu show -json tfplan > plan.json\`, and open that.`,
    );
}

/** Says why there is nothing to diagnose. */
export function refuseInputs(files: Files, { kinds }: Inputs): never {
  const find = (kind: InputKind, pattern = /./): string | undefined =>
    [...kinds].find(([path, found]) => found === kind && pattern.test(path))?.[0];
  const [emptyDot, binary, other] = [find('empty', /\.(dot|gv)$/), find('binary'), find('other')];
  const accepted = 'Give it HCL, a plan, `terraform graph` output, or the text of an `Error: Cycle`.';
  for (const [path, kind] of kinds) refuseState(path, kind);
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
