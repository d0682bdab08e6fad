import { fileName, gap, isConfigurationTemplate, type Diagnostic, type ModuleLoader } from '../../parser/index.js';
import type { Survey } from './survey.js';

/** The templates beside a root that would add to its configuration, and have not been rendered. */
function unrenderedTemplates(loader: ModuleLoader, { units, readByUnits }: Survey, root: string): string[] {
  const unit = units.get(root);
  const folders = new Set(unit ? [unit.filesFolder, unit.moduleFolder] : [root]);
  return [...folders].flatMap((folder) => {
    if (folder === undefined) return [];
    const isRendered = (path: string): boolean => loader.files.has(path.slice(0, path.lastIndexOf('.')));
    // One that a function reads is data, or what a `generate` block is made from.
    const isRead = (path: string): boolean =>
      readByUnits.has(path) || !!loader.load(folder)?.files.some(({ text }) => text.includes(`${fileName(path)}"`));
    return loader.pathsIn(folder).filter((path) => isConfigurationTemplate(path) && !isRendered(path) && !isRead(path));
  });
}

export function templateGaps(loader: ModuleLoader, survey: Survey, root: string): Diagnostic[] {
  return unrenderedTemplates(loader, survey, root).map((file) => {
    const message = `${fileName(file)} is a template that has not been rendered, so it may hold any declaration. Render it, and check again.`;
    return gap('warning', message, { file, start: 0, end: 0 });
  });
}

/** Whether Terraform may get configuration for a root that cannot be seen here. */
export function hasUnseenFiles(loader: ModuleLoader, survey: Survey, root: string): boolean {
  return survey.units.get(root)?.isPartial === true || unrenderedTemplates(loader, survey, root).length > 0;
}
