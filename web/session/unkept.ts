// Says what the draft leaves out, before that loses anything.
import { listed } from '../../analysis/index.js';
import { printedIn } from '../../analysis/sharing/index.js';
import {
  editedVariableFiles,
  everyEditedVariableFile,
  missingVariableFiles,
  type Workbench,
} from '../../analysis/workbench/index.js';
import { fileName } from '../../parser/index.js';
import { download } from '../ui/index.js';
import { notify, useWorkspace, type Notice } from '../workspace/index.js';

const TOPICS = ['variables', 'printed'] as const;
type Topic = (typeof TOPICS)[number];

/** Texts that the user has saved as files, and so cannot lose. */
const downloaded = new Set<string>();
/** So that a notice which was dismissed stays away until there is something else to say. */
const lastSaid = new Map<Topic, string | undefined>();

const MOST_DOWNLOADS = 3;

function downloadsOf(paths: readonly string[]): Notice['actions'] {
  return paths.slice(0, MOST_DOWNLOADS).map((path) => ({
    label: `Download ${fileName(path)}`,
    run(): void {
      const text = useWorkspace.getState().files.get(path) ?? '';
      download(fileName(path), text, 'text/plain');
      downloaded.add(text);
      sayUnkept();
    },
  }));
}

const notDownloaded = (files: Iterable<readonly [string, string]>): string[] =>
  [...files].filter(([, text]) => !downloaded.has(text)).map(([path]) => path);

function aboutVariableFiles(bench: Workbench): Notice | undefined {
  // A served folder has its own way to the disk.
  const edited = bench.origin === 'disk' ? [] : notDownloaded(editedVariableFiles(bench));
  const missing = missingVariableFiles(bench);
  const sentences: string[] = [];
  if (edited.length)
    sentences.push(
      `Your edits to ${listed(edited)} are lost when this tab closes, since variable files may hold secrets.`,
    );
  if (missing.length)
    sentences.push(
      `This draft lacks ${listed(missing)}, so the diagnosis may differ. Variable files stay in the tab that opened them: drop ${missing.length > 1 ? 'them' : 'it'} here again.`,
    );
  return sentences.length ? { tone: 'caution', text: sentences.join(' '), actions: downloadsOf(edited) } : undefined;
}

function printedPaths({ files, opened, origin }: Workbench): string[] {
  const own = [...files].filter(([path, text]) => origin !== 'disk' || text !== opened.get(path));
  const printed = printedIn(new Map(own));
  return notDownloaded(own.filter(([path]) => printed.has(path)));
}

function aboutPrinted(bench: Workbench): Notice | undefined {
  const paths = printedPaths(bench);
  if (!paths.length) return undefined;
  const text = `What Terraform printed in ${listed(paths)} may hold secrets, so it is not stored or shared. Only configuration and \`Error: Cycle\` survive a reload. Paste it by itself to have it read.`;
  return { tone: 'caution', text, actions: downloadsOf(paths) };
}

export function sayUnkept(): void {
  const bench = useWorkspace.getState();
  const notices = { variables: aboutVariableFiles(bench), printed: aboutPrinted(bench) };
  for (const topic of TOPICS) {
    if (lastSaid.get(topic) !== notices[topic]?.text) notify(topic, notices[topic]);
    lastSaid.set(topic, notices[topic]?.text);
  }
}

/** Whether the user has written something that only this tab holds. */
export function hasUnkeptWork(bench: Workbench): boolean {
  return notDownloaded(everyEditedVariableFile(bench)).length > 0 || printedPaths(bench).length > 0;
}
