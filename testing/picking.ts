import { createLiveHost, openPicked } from '../analysis/workbench/index.js';

/** What the page's worker makes of files that are dropped on it, given as texts or bytes by path. */
export function pick(contents, host = createLiveHost()) {
  const picked = [...(contents instanceof Map ? contents : Object.entries(contents))].map(([path, content]) => {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    return { path, size: bytes.length, bytes: () => bytes };
  });
  return openPicked(host, picked);
}

/** Shows what was picked, as the page does. */
export function show({ files, folder, isFragment, root }, host = createLiveHost(), choices = {}) {
  const removed = [...host.files().keys()].filter((path) => !files.has(path));
  const revision = host.revision() + 1;
  return host.take({
    changed: [...files],
    removed,
    revision,
    folder,
    isFragment,
    root,
    replace: [],
    simulation: [],
    ...choices,
  });
}
