import {
  checkSize,
  DRAW_CYCLES_COMMAND,
  InputError,
  inputKind,
  isConfigurationPath,
  isInputPath,
  parseCycleErrors,
  type Files,
  type InputKind,
} from '../../parser/index.js';

/** A workspace's files by what they hold, whatever they are called. */
export interface Inputs {
  readonly configuration: Files;
  readonly dotPaths: readonly string[];
  /** The members of each cycle that pasted error text names. */
  readonly reported: readonly (readonly string[])[];
  readonly kinds: ReadonlyMap<string, InputKind>;
}

/** The name under which text from a file or from standard input is read as what it is. */
export function workspacePath(path: string, text: string): string {
  const kind = isInputPath(path) ? undefined : inputKind(text);
  return kind === 'hcl'
    ? `${path}.tf`.replace(/(^|\/)\.([^/]*)$/, '$1$2')
    : kind === 'json'
      ? `${path.replace(/\.json$/, '')}.tf.json`
      : path;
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
  const others = new Set([...dotPaths, ...errorPaths, ...pathsOf('empty')]);
  const isOnlyPlaceholder = (path: string): boolean =>
    others.has(path) && (kinds.get(path) !== 'empty' || !path.includes('/'));
  return {
    configuration: new Map([...files].filter(([path]) => !isOnlyPlaceholder(path))),
    dotPaths,
    reported: errorPaths.flatMap((path) => parseCycleErrors(files.get(path) ?? '')),
    kinds,
  };
}

/** Says why there is nothing to diagnose. */
export function refuseInputs(files: Files, { kinds }: Inputs): never {
  const find = (kind: InputKind, pattern = /./): string | undefined =>
    [...kinds].find(([path, found]) => found === kind && pattern.test(path))?.[0];
  const [emptyDot, binary, other] = [find('empty', /\.(dot|gv)$/), find('binary'), find('other')];
  const accepted = 'Give it HCL, `terraform graph` output, or the text of an `Error: Cycle`.';
  if (emptyDot)
    throw new InputError(
      `${emptyDot} is empty. On a cycle, \`terraform graph\` prints only the error. Run \`${DRAW_CYCLES_COMMAND}\` instead.`,
    );
  if (binary)
    throw new InputError(
      `${binary} is binary, or UTF-16 without a byte order mark, not text that can be read. ${accepted}`,
    );
  if (other) {
    const isState = /"(terraform_version|format_version)"/.test(files.get(other)?.slice(0, 500) ?? '');
    throw new InputError(
      `${other} ${isState ? 'is Terraform state or a plan, not configuration' : 'holds no Terraform block'}. ${accepted}`,
    );
  }
  throw new InputError(
    `${kinds.size ? 'The input is empty' : 'There is no .tf, .tf.json or .tofu file here'}. ${accepted}`,
  );
}
