import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText, isInputPath, isLockPath } from '../parser/index.js';

const CASES = fileURLToPath(new URL('../cases', import.meta.url));

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

const foldersIn = (folder) => readdirSync(folder).filter((name) => statSync(join(folder, name)).isDirectory());

export function readFiles(folder) {
  const paths = readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter(
      (path) =>
        (isInputPath(path) || isLockPath(path) || path.endsWith('.tftpl')) && statSync(join(folder, path)).isFile(),
    );
  return new Map(paths.sort().map((path) => [path, decodeText(readFileSync(join(folder, path)))]));
}

export function recordedCases(...groups) {
  return groups.flatMap((group) =>
    foldersIn(join(CASES, group)).map((name) => ({
      name: `${group}/${name}`,
      files: readFiles(join(CASES, group, name, 'config')),
      fixed: existsSync(join(CASES, group, name, 'fixed')) && readFiles(join(CASES, group, name, 'fixed')),
      verdict: readJson(join(CASES, group, name, 'verdict.json')),
      ...readJson(join(CASES, group, name, 'case.json')),
    })),
  );
}

export function recordedErrors() {
  return readdirSync(join(CASES, 'errors'))
    .filter((name) => name.endsWith('.txt'))
    .map((name) => ({
      name,
      text: decodeText(readFileSync(join(CASES, 'errors', name))),
      ...readJson(join(CASES, 'errors', name.replace(/txt$/, 'json'))),
    }));
}
