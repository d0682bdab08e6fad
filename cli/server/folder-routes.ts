import type { ServerResponse } from 'node:http';
import { toSavedText } from '../../analysis/sharing/index.js';
import { readServed, type Served } from './read-served.js';
import { answer, type Route, type Routes } from './requests.js';
import { isFromOwnPage, readEdits, save } from './save.js';
import { watchFolders } from './watch.js';
import { worstRoot } from './worst-root.js';

/** What `unknot PATH` serves besides the app. Throws at once when PATH cannot be read. */
export async function folderRoutes(path: string, secret: string): Promise<Routes> {
  const pages = new Set<ServerResponse>();
  const watcher = watchFolders(() => pages.forEach((page) => page.write('data: changed\n\n')));
  const readAndWatch = async (): Promise<Served> => {
    const served = await readServed(path);
    await watcher.include(served.watched);
    return served;
  };
  await readAndWatch();

  const workspace: Route = async (_, response) => {
    const { inputs, roots } = await readAndWatch();
    const root = (await worstRoot(inputs.files, roots)) ?? inputs.root;
    answer(response, 200, toSavedText({ ...inputs, root }), 'application/json');
  };
  const folder: Route = async (_, response) => {
    const { inputs, about } = await readAndWatch();
    answer(response, 200, JSON.stringify({ ...about, inputs: toSavedText(inputs) }), 'application/json');
  };
  const changes: Route = (_, response) => {
    response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
    response.write('retry: 2000\n\n');
    pages.add(response.on('close', () => pages.delete(response)));
  };
  const saving: Route = async (request, response) => {
    if (!isFromOwnPage(request, secret))
      return answer(response, 403, 'Nothing was written. To save, open the address that `unknot` printed last.');
    const edits = await readEdits(request);
    save(await readServed(path), edits);
    answer(response, 200, 'Saved.');
  };
  return new Map([
    ['GET /workspace.json', workspace],
    ['GET /folder.json', folder],
    ['GET /changes', changes],
    ['POST /save', saving],
  ]);
}
