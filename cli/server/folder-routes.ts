import type { ServerResponse } from 'node:http';
import { worstRoot } from '../../analysis/index.js';
import { toSavedText } from '../../analysis/sharing/index.js';
import { InputError } from '../../parser/index.js';
import { answer, type Route, type Routes } from './requests.js';
import { isFromOwnPage, readEdits, save } from './save.js';
import { readServed, servedPath, type ServedPath } from './served-path.js';
import { watchStamps } from './watch.js';

/** A folder that a branch has taken away for a while is an answer, and no fault of the request. */
async function aboutFolder(served: ServedPath): Promise<object> {
  try {
    const { inputs, notServed, isWritable } = await readServed(served);
    return { name: served.name, id: served.id, notServed, isWritable, inputs: toSavedText(inputs) };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

/** What `unknot PATH` serves besides the app. Throws at once when PATH cannot be read. */
export async function folderRoutes(path: string, secret: string): Promise<Routes> {
  const served = servedPath(path);
  await readServed(served);
  const pages = new Set<ServerResponse>();
  watchStamps(
    () => (pages.size ? served.stamps : undefined),
    () => pages.forEach((page) => page.write('data: changed\n\n')),
  );

  const workspace: Route = async (_, response) => {
    const { inputs, project } = await readServed(served);
    const root = inputs.root ?? (await worstRoot(project));
    answer(response, 200, toSavedText({ ...inputs, root }), 'application/json');
  };
  const folder: Route = async (_, response) => {
    answer(response, 200, JSON.stringify(await aboutFolder(served)), 'application/json');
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
    save(served, await readServed(served), edits);
    answer(response, 200, 'Saved.');
  };
  return new Map([
    ['GET /workspace.json', workspace],
    ['GET /folder.json', folder],
    ['GET /changes', changes],
    ['POST /save', saving],
  ]);
}
