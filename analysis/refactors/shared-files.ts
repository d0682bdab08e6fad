// A new address must reach all code that names the old one, and the proof reads each file in one module only.
import { distinct, fileName, folderOf } from '../../parser/index.js';
import { listed, type TextEdit } from '../editing/index.js';
import type { Objection } from './objections.js';
import type { Original } from './other-roots.js';

export function* sharedFileObjections(
  { configuration: { files }, repository }: Original,
  edits: readonly TextEdit[],
  addresses: Iterable<string>,
): Iterable<Objection> {
  for (const [file, span] of new Map(edits.map((edit) => [edit.file, edit]))) {
    const others = files.has(file) ? repository.namesElsewhere(file) : [];
    if (others.length)
      yield { refusal: `a link makes \`${file}\` one file with ${listed(others, 2)}, which would change too`, span };
  }
  const names = [...addresses].map((address) => address.slice(address.lastIndexOf('.') + 1));
  const folders = distinct(edits.map(({ file }) => folderOf(file)));
  for (const [file, text] of files) {
    const hiding = file.replace(/\.tf(\.json)?$/, '.tofu$1');
    if (hiding === file || !files.has(hiding) || !folders.includes(folderOf(file))) continue;
    const words = new Set(text.match(/[\p{ID_Continue}-]+/gu));
    if (edits.some((edit) => edit.file === hiding) || names.some((name) => words.has(name)))
      yield {
        refusal: `Terraform reads \`${file}\` where OpenTofu reads \`${fileName(hiding)}\`, and only the second would be edited`,
        span: { file, start: 0, end: 0 },
      };
  }
}
