// No hook is run, and one that names a `.tf` file may well put it there.
import { gap, isConfigurationPath, type Diagnostic } from '../../../parser/index.js';
import { truthOf } from '../../evaluate/index.js';
import { pathInWorkspace } from '../place.js';
import type { Layer } from './layer.js';
import type { Section, UnitContext } from './model.js';
import { itemsIn, piecesOf, textsIn } from './sections.js';

const SCRIPT = /\.(sh|bash|py|rb|js|ps1)$/;
const BEFORE_PLAN = ['terragrunt-read-config', 'init-from-module', 'init'];

const wordsOf = (text: string): string[] => text.split(/[\s"';>()]+/);

function mayRunAt(hook: Section, commands: readonly string[]): boolean {
  if (truthOf(hook.get('if')?.value) === false) return false;
  const own = textsIn(hook.get('commands'));
  return own.some((command) => command === undefined || commands.includes(command));
}

function commandOf(hook: Section): string[] {
  const items = itemsIn(hook.get('execute')).map((item) => piecesOf(item).map((piece) => piece ?? '_'));
  return items.flatMap((pieces) => wordsOf(pieces.join('')));
}

function doubtAbout({ disk, files }: UnitContext, hook: Section, folders: readonly string[]): string | undefined {
  const words = commandOf(hook);
  if (words.some(isConfigurationPath)) return 'may write the configuration that it names';
  for (const script of words.filter((word) => SCRIPT.test(word))) {
    const path = folders.map((folder) => pathInWorkspace(disk, folder, script)).find(files.isFile);
    const text = path && files.text(path);
    if (text === undefined) return 'its script, which cannot be read, may write configuration';
    if (wordsOf(text).some(isConfigurationPath)) return 'may write the configuration that its script names';
  }
  return undefined;
}

export function hookGaps(context: UnitContext, layer: Layer, moduleFolder: string | undefined): Diagnostic[] {
  const hooks = [
    ...[...layer.beforeHooks.values()].filter((hook) => mayRunAt(hook, [...BEFORE_PLAN, 'plan', 'apply'])),
    ...[...layer.afterHooks.values()].filter((hook) => mayRunAt(hook, BEFORE_PLAN)),
  ];
  return hooks.flatMap((hook) => {
    const doubt = doubtAbout(context, hook, [context.unit, moduleFolder ?? context.unit]);
    if (!doubt) return [];
    return [gap('warning', `This hook is not run here, and ${doubt}. A \`generate\` block could be read.`, hook.span)];
  });
}
