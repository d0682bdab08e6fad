import { mapping, OPAQUE, type Value } from '../../evaluate/index.js';
import { mergeIncludes } from './merge.js';
import type { Section, UnitFile } from './model.js';

/** An object whose members are worked out when they are asked for. */
export function lazyObject(get: (name: string) => Value | undefined): Value {
  return mapping(new Map(), 'object', { get, sample: OPAQUE });
}

function objectOf(section: Section, names: readonly string[]): Value {
  const fields = names.flatMap((name) => {
    const setting = section.get(name);
    return setting ? [[name, setting.value] as const] : [];
  });
  return mapping(new Map(fields), 'object');
}

function byLabel(sections: ReadonlyMap<string, Section>, valueOf: (section: Section) => Value): Value {
  return mapping(new Map([...sections].map(([label, section]) => [label, valueOf(section)])), 'object');
}

const generateOf = (block: Section): Value =>
  objectOf(block, ['path', 'contents', 'if_exists', 'if_disabled', 'disable']);
const dependencyOf = (block: Section): Value => lazyObject((name) => block.get(name)?.value ?? OPAQUE);

function memberOf(file: UnitFile, name: string): Value | undefined {
  if (name === 'locals') return file.locals();
  const { layer, gaps } = mergeIncludes(file);
  if (name === 'inputs') return layer.inputs()?.value;
  if (gaps.length) return undefined;
  switch (name) {
    case 'terraform':
      return lazyObject((inner) => (inner === 'source' && layer.source()?.value) || OPAQUE);
    case 'remote_state':
      return layer.remoteState && objectOf(layer.remoteState, ['backend', 'config', 'generate']);
    case 'generate':
      return byLabel(layer.generate, generateOf);
    case 'dependency':
      return byLabel(layer.dependencyBlocks, dependencyOf);
    default:
      return undefined;
  }
}

/** A file as `include.NAME` and `read_terragrunt_config` give it. Any other member cannot be told. */
export function exposed(file: UnitFile | undefined): Value {
  return file ? lazyObject((name) => memberOf(file, name) ?? OPAQUE) : OPAQUE;
}
