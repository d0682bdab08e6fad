import { unzipSync } from 'fflate';
import { workspacePath } from '../../analysis/index.js';
import { EMPTY_SNAPSHOT, fromSavedText, isSafePath, type Snapshot } from '../../analysis/sharing/index.js';
import { checkSize, decodeText, InputError, isInputPath, loadGraphviz } from '../../parser/index.js';

export interface Picked {
  /** Holds a `/` when the file was found in a folder, and not chosen by itself. */
  readonly path: string;
  readonly file: File;
}

/** Sizes are checked from the archive's directory, before anything is inflated, and no entry may grow past its own. */
function unzipInputs(name: string, bytes: Uint8Array): [string, Uint8Array][] {
  let [count, size] = [0, 0];
  try {
    const entries = unzipSync(bytes, {
      filter: ({ name: path, originalSize }) => {
        if (!isInputPath(path.replaceAll('\\', '/'))) return false;
        checkSize(++count, (size += originalSize));
        return true;
      },
    });
    return Object.entries(entries).map(([path, content]) => [path.replaceAll('\\', '/').replace(/^\.\//, ''), content]);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${name} is not a complete zip archive.`);
  }
}

/** The folder that was picked or zipped is not part of its files' paths. */
function withoutSharedFolder(entries: readonly (readonly [string, string])[]): (readonly [string, string])[] {
  const prefix = `${entries[0]?.[0].split('/')[0] ?? ''}/`;
  return entries.every(([path]) => path.startsWith(prefix))
    ? entries.map(([path, text]) => [path.slice(prefix.length), text])
    : [...entries];
}

export async function readPicked(picked: readonly Picked[]): Promise<Snapshot> {
  const wanted = picked.filter(({ path }) =>
    path.includes('/')
      ? isInputPath(path)
      : picked.length === 1 || isInputPath(path) || /\.(zip|dot|gv|txt|log)$/i.test(path),
  );
  // It loads while the page shows the text. A failure is reported when the graph is read.
  if (wanted.some(({ path }) => /\.(dot|gv)$/.test(path))) loadGraphviz().catch(() => undefined);
  const isZip = ({ path }: Picked): boolean => /\.zip$/i.test(path);
  checkSize(
    wanted.length,
    wanted.reduce((sum, each) => sum + (isZip(each) ? 0 : each.file.size), 0),
  );
  const entries: [string, string][] = [];
  let size = 0;
  for (const each of wanted) {
    const bytes = new Uint8Array(await each.file.arrayBuffer());
    for (const [path, content] of isZip(each) ? unzipInputs(each.path, bytes) : [[each.path, bytes] as const]) {
      checkSize(entries.length + 1, (size += content.length));
      if (isSafePath(path)) entries.push([path, decodeText(content)]);
    }
  }
  const [[name, text] = []] = entries;
  if (name === undefined || text === undefined)
    throw new InputError(
      'There is no .tf, .tf.json or .tofu file among these. Open a Terraform folder, a zip of one, or `terraform graph` output.',
    );
  if (entries.length === 1 && (name.endsWith('.unknot.json') || /^\uFEFF?\{\s*"version":\s*\d+,\s*"files"/.test(text)))
    return fromSavedText(text, name);
  if (entries.length === 1 && text.includes('\0'))
    throw new InputError(
      `${name} is binary, or UTF-16 without a byte order mark. Open Terraform source, a zip of it, or \`terraform graph\` output.`,
    );
  return {
    ...EMPTY_SNAPSHOT,
    files: new Map(withoutSharedFolder(entries).map(([path, content]) => [workspacePath(path, content), content])),
  };
}
