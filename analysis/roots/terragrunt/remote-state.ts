import { isConfigurationPath, isJsonPath, isWithinFolder } from '../../../parser/index.js';
import { ifExistsOf, nameOf } from './generate.js';
import type { Layer } from './layer.js';
import type { GeneratedFile, RemoteState, Section, UnitContext } from './model.js';
import { objectSection, textIn } from './sections.js';

function backendFileOf(context: UnitContext, generate: Section, backend: string): GeneratedFile | undefined {
  const [name, ifExists] = [nameOf(context, generate), ifExistsOf(generate)];
  const isPlain = name !== undefined && isConfigurationPath(name) && !isJsonPath(name) && isWithinFolder(name, '.');
  if (!isPlain || !ifExists || !/^\w+$/.test(backend)) return undefined;
  const text = `# From remote_state\nterraform {\n  backend "${backend}" {}\n}\n`;
  return { name, text, span: generate.span, ifExists };
}

export function stateOf(context: UnitContext, { remoteState }: Layer): RemoteState | undefined {
  if (!remoteState) return undefined;
  const backend = textIn(remoteState, 'backend');
  const generate = remoteState.get('generate');
  const file = generate && backendFileOf(context, objectSection(generate.value, generate.span), backend ?? '');
  return { backend, config: remoteState.get('config')?.value, isGenerated: !!generate, file };
}
