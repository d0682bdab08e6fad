import { changedFiles, patchBase, type Opening } from '../../analysis/workbench/index.js';
import { useWorkspace } from '../workspace/index.js';

/** What the worker needs, besides the files that it has, to know them as they were opened. */
export function currentOpening(): Opening {
  const workspace = useWorkspace.getState();
  const changes = changedFiles(patchBase(workspace), workspace.files).map(({ path, before }) => ({ path, before }));
  return { changes, isTyped: workspace.origin === 'typed' };
}
