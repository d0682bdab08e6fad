// What command-line programs write. Each function takes a command's words, the program first.

const OUTPUT_OPTION = /^(-o|-O|--output|--out-?dir|--outfile|--output-dir|--target|--prefix)$/;
/** Their options that look like outputs are formats, or paths on another machine. */
const REMOTE = /^(ssh|scp|kubectl|helm|aws|az|gcloud|grep|docker|podman|terraform|set)$/;
const NODE_INSTALL = /^(npm|pnpm|yarn|bun)( .*)? (install|ci|i)( |$)|^yarn$/;
const BUILD_TOOL =
  /^((npm|pnpm|yarn|bun)( .*)? (run|build|bundle|compile|package)|(python[\d.]* -m )?pip3? (install|wheel)|(poetry|pipenv|bundle|composer|uv|uv pip) (install|sync|build|export)|(go|cargo|cargo lambda|sam|swift)( -C \S+)? build|mvnw?|gradlew?|sbt|dotnet (build|publish|lambda)|msbuild|make|just|task|rake|bazel|(npx )?(tsc|webpack|esbuild|rollup|vite|ncc|parcel))( |$)/;
const INTERPRETER = /^((ba|z|da)?sh|python[\d.]*|node|deno|tsx|ts-node|ruby|perl|pwsh|powershell(\.exe)?|source|\.)$/i;
const SCRIPT = /\.(sh|bash|py|[cm]?js|ts|rb|pl|ps1|bat|cmd)$/;

/** Programs that run the rest of their words as a command. */
export const WRAPPER = /^(sudo|env|time|exec|nohup|command)$/;
export const SHELL = /^(ba|z|da)?sh$/;

/** Where a build of the kind `packages` writes. */
export const PACKAGES_FOLDER = 'node_modules';

const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const FOLDER_OPTION = /^(-C|--directory|--cwd|--dir|--project-dir|--working-dir)$/;

/** The folder that a build tool is told to work in. */
export function buildFolder(words: readonly string[]): string | undefined {
  const isOption = (word: string): boolean =>
    FOLDER_OPTION.test(word) || (word === '--prefix' && PACKAGE_MANAGER.test(words[0] ?? ''));
  return words.find((_, i) => isOption(words[i - 1] ?? ''));
}

/** The paths that the words name as outputs. */
export function namedOutputs(words: readonly string[]): string[] {
  const [program = '', ...rest] = words;
  const operands = rest.filter((word) => !word.startsWith('-'));
  const after = (option: RegExp): string[] => rest.filter((_, i) => option.test(words[i] ?? ''));
  if (/^(cp|mv|rsync|ln)$/.test(program)) return operands.slice(-1);
  if (/^(touch|tee)$/.test(program)) return operands;
  if (program === 'zip') return operands.slice(0, 1);
  if (program === 'unzip') return after(/^-d$/);
  if (program === 'tar') return /c/.test(rest[0] ?? '') ? after(/^-?\w*f$/) : after(/^-C$/);
  if (REMOTE.test(program)) return [];
  if (PACKAGE_MANAGER.test(program)) return after(OUTPUT_OPTION).filter((path) => path !== buildFolder(words));
  const isPip = words.slice(0, 3).some((word) => word.startsWith('pip'));
  return after(isPip ? /^(-t|--target)$/ : OUTPUT_OPTION);
}

/** `packages` fills `node_modules`, a `build` writes in its own folder, and a `script` may write anywhere. */
export function buildKind(words: readonly string[]): 'packages' | 'build' | 'script' | undefined {
  const [program = '', ...rest] = words;
  const line = words.join(' ');
  if (NODE_INSTALL.test(line)) return 'packages';
  if (BUILD_TOOL.test(line)) return 'build';
  if (/^(docker|podman)(-compose)?$/.test(program)) {
    const reachesDisk = rest.some((word) => /^(-v|--volume|--mount|cp|--output|-o|compose)$/.test(word));
    return reachesDisk ? 'script' : undefined;
  }
  const runsFile = INTERPRETER.test(program) && rest.some((word) => SCRIPT.test(word) || word === '-m');
  return runsFile || SCRIPT.test(program) ? 'script' : undefined;
}
