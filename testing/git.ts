import { execFileSync } from 'node:child_process';
import { folderWith } from './command.js';

const PRELUDE = `git() { command git -c user.name=t -c user.email=t@example.test -c protocol.file.allow=always "$@"; }
commit() { git init -q -b main && git add . && git commit -qm step; }
`;

/** Runs a shell script, in which `commit` commits all of the current folder. */
export function shell(cwd, script) {
  return execFileSync('bash', ['-ec', PRELUDE + script], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** A repository with the source as its only commit. */
export function repositoryWith(source) {
  const folder = folderWith(source);
  shell(folder, 'commit');
  return folder;
}
