// The shell that a case's steps run in.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { BUILT_COMMAND } from '../serve-built.js';

const BUILT_LIBRARY = 'dist/node/analysis.js';
const LONGEST_STEP = 120_000;

const FUNCTIONS = `
unknot() { "$NODE" "$COMMAND" "$@"; }

commit() {
  git init --quiet &&
    git add --all &&
    git -c user.name=test -c user.email=test@example.test commit --quiet --message "$1"
}

# Writes the best fix of the first warning or error that has the word in it.
fix_finding() {
  local id
  id=$(unknot check . --json | "$NODE" -p '
    const { findings } = JSON.parse(fs.readFileSync(0));
    const problems = findings.filter(({ severity }) => severity !== "note");
    problems.find((problem) => JSON.stringify(problem).includes(process.argv[1]))?.fixes?.[0]?.id
  ' "$1")
  unknot fix . --write --fix "$id" >&2
}

applied() {
  terraform init -input=false >/dev/null && terraform apply -input=false -auto-approve >/dev/null
}
`;

/** The paths of the real programs that a step's `terraform` and `tofu` stand for. */
export interface Programs {
  readonly terraform?: string;
  readonly tofu?: string;
}

export interface StepResult {
  readonly exit: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Which of the two the step called, itself or through `unknot`. */
  readonly called: readonly (keyof Programs)[];
}

const PROGRAM_NAMES = ['terraform', 'tofu'] as const;

/** It notes each call, since a step's text does not tell whether it needs the program. */
function wrapperOf(program: string | undefined): string {
  const action = program ? `exec '${program.replaceAll("'", `'\\''`)}' "$@"` : 'exit 127';
  return `#!/bin/sh\n: >"$0.called"\n${action}\n`;
}

/** Returns a function that runs a line in `cwd`. The wrappers go into `bin`, and hide any others on PATH. */
export function openShell(cwd: string, bin: string, programs: Programs): (line: string) => StepResult {
  for (const name of PROGRAM_NAMES) writeFileSync(join(bin, name), wrapperOf(programs[name]), { mode: 0o755 });
  const noteOf = (name: string): string => join(bin, `${name}.called`);
  const env = {
    ...process.env,
    FORCE_COLOR: undefined,
    NO_COLOR: '1',
    NODE: process.execPath,
    COMMAND: resolve(BUILT_COMMAND),
    LIBRARY: resolve(BUILT_LIBRARY),
    PATH: [bin, process.env.PATH].join(delimiter),
    XDG_CACHE_HOME: join(cwd, '.cache'),
  };
  return (line) => {
    const { status, stdout, stderr, error } = spawnSync('bash', ['-c', FUNCTIONS + line], {
      cwd,
      env,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      timeout: LONGEST_STEP,
    });
    if (error) throw new Error(`\`${line}\` did not finish: ${error.message}`);
    const called = PROGRAM_NAMES.filter((name) => existsSync(noteOf(name)));
    for (const name of called) rmSync(noteOf(name));
    return { exit: status, stdout, stderr, called };
  };
}
