import { createLocator, type Files, type Location } from '../../parser/index.js';

const SIGNS = [
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /-----BEGIN [A-Z ]*PRIVATE KEY-----/,
  /\b(?:gh[pousr]_\w{20}|github_pat_\w{20}|xox[abprs]-[\w-]{10}|AIza[\w-]{30}|sk_live_\w{10})/,
  /:\/\/[^\s/:@"$]{1,80}:[^\s/@"$]{3,80}@/,
  /(?:password|passwd|secret|token|(?:secret|api|access|private)_?key)"?[ \t]*[=:][ \t]*"[^"$\n]{6}/i,
  // Without quotes, as in a script or a YAML template.
  /(?:password|passwd|secret|token|(?:secret|api|access|private)_?key)(?:=|: )[\w!@#+/-]{6,200}\r?$/im,
  /variable\s+"\w{0,60}(?:password|secret|token|api_key)"\s*\{[^}]{0,400}default\s*=\s*"[^"$\n]{6}/i,
];

/** Places that look as if they hold a secret: the first of each kind in each file. */
export function findSecrets(files: Files): Location[] {
  const locate = createLocator(files);
  return [...files].flatMap(([file, text]) =>
    SIGNS.map((sign) => text.search(sign))
      .filter((start) => start >= 0)
      .map((start) => locate({ file, start })),
  );
}
