import { joinPath } from '../../parser/index.js';

export interface CommandEffects {
  readonly written: readonly string[];
  readonly builds: boolean;
}

const WORD = /(?:"[^"]*"|'[^']*'|[^\s;&|<>()"'])+|>>?|[;&|\n()]/g;
const OUTPUT_OPTION = /^(-o|-O|--output|--out-?dir|--outfile|--output-dir|--target|--prefix)$/;
const BUILD =
  /^((npm|pnpm|yarn|bun)( .*)? (install|ci|i|build)|yarn$|(python3? -m )?pip3? install|(poetry|bundle|composer|uv pip) install|(go|cargo) build|mvn|(\.\/)?gradlew?|dotnet (build|publish)|make|(npx )?(tsc|webpack|esbuild)|((ba)?sh )?\S*(build|install|package|compile)\S*\.(sh|py|ps1))( |$)/;
const NODE_INSTALL = /^(npm|pnpm|yarn|bun)( .*)? (install|ci|i)( |$)|^yarn$/;

function targetsOf(words: readonly string[]): (string | undefined)[] {
  const [program = ''] = words;
  const operands = words.slice(1).filter((word) => !word.startsWith('-'));
  const afterOption = (option: RegExp): (string | undefined)[] =>
    words.flatMap((word, i) => (option.test(word) ? [words[i + 1]] : []));
  if (/^(cp|mv|rsync|ln)$/.test(program)) return [operands.at(-1)];
  if (/^(touch|tee)$/.test(program)) return operands;
  if (program === 'zip') return [operands[0]];
  if (program === 'unzip') return afterOption(/^-d$/);
  if (program === 'tar') return /c/.test(words[1] ?? '') ? afterOption(/^-?\w*f$/) : afterOption(/^-C$/);
  if (/^(ssh|scp|kubectl|aws|az|gcloud|grep|docker|terraform)$/.test(program)) return [];
  return afterOption(words.slice(0, 3).some((word) => word.startsWith('pip')) ? /^(-t|--target)$/ : OUTPUT_OPTION);
}

/** The paths that a shell command plainly writes, relative to the root module. It is a reading, not a shell. */
export function effectsOfCommand(command: string, workingDirectory: string): CommandEffects {
  const written: string[] = [];
  let [folder, builds] = [workingDirectory, false];
  let words: string[] = [];
  const resolve = (path: string): string => joinPath(/^[/\u2063]/.test(path) ? '' : folder, path);
  const finishCommand = (): void => {
    const redirected = words.filter((_, i) => words[i - 1]?.startsWith('>'));
    const plain = words
      .filter((word) => !word.startsWith('>') && !redirected.includes(word) && !/^\w+=/.test(word))
      .flatMap((word) => (word.startsWith('--') ? word.split('=') : word));
    const line = plain.join(' ');
    if (plain[0] === 'cd') folder = resolve(plain[1] ?? '.');
    const targets = [...redirected.filter((path) => !/^(\/dev\/|\d$)/.test(path)), ...targetsOf(plain)].flatMap(
      (path) => (path ? [resolve(path)] : []),
    );
    if (BUILD.test(line)) builds = true;
    // A build with no named output works in its folder. In the root that says too little.
    const inPlace =
      BUILD.test(line) && !targets.length && joinPath(folder) !== '.'
        ? [resolve(NODE_INSTALL.test(line) ? 'node_modules' : '.')]
        : [];
    written.push(...targets, ...inPlace);
    words = [];
  };
  for (const [word] of command.replace(/\\\r?\n/g, ' ').matchAll(WORD)) {
    if (/^[;&|\n()]$/.test(word)) finishCommand();
    else words.push(word.replace(/["']/g, ''));
  }
  finishCommand();
  return { written, builds };
}
