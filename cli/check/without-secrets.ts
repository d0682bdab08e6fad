import type { Project } from '../../analysis/index.js';
import type { TextAt } from '../text/layout.js';

/** A block's header, or an argument that is only references. Most quoted lines are, and need no search for secrets. */
const HOLDS_NO_TEXT = /^\s*(\w+(\s+"[\w-]+")*\s*\{\}?|[\w-]+\s*=\s*\[?(\s*[\w-]+\.[\w.[\]*-]+,?)*\s*\]?)\s*$/;

/** A report that quotes lines of source. Where one may hold a secret, it is written again from text with stars. */
export async function withoutSecrets(project: Project, write: (textAt: TextAt) => string): Promise<string> {
  const { files } = project;
  const doubtful = new Set<string>();
  const plain = write(({ file, line }) => {
    const text = files.get(file);
    if (text !== undefined && !HOLDS_NO_TEXT.test(text.split('\n', line).at(-1) ?? '')) doubtful.add(file);
    return text;
  });
  if (!doubtful.size) return plain;
  const { starSecrets } = await import('../../analysis/sharing/index.js');
  const starred = await starSecrets(files, [...doubtful], project);
  return write(({ file }) => starred.get(file) ?? files.get(file));
}
