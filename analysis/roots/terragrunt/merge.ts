// Terragrunt's three ways of merging an included file, the parent, into the file that includes it.
import { gap, type Diagnostic } from '../../../parser/index.js';
import { OPAQUE, stringOf, type Value } from '../../evaluate/index.js';
import { layerOf, unseenLayer, waitOf, type Layer, type Wait } from './layer.js';
import { mergeDeeply, mergeShallowly } from './merge-inputs.js';
import type { Section, Setting, UnitFile } from './model.js';
import { blockSection, overlaid, repeatsIn } from './sections.js';

function mergeInputs(parent: Layer, child: Layer, merge: (parent: Value, child: Value) => Value): Setting | undefined {
  const [below, above] = [parent.inputs(), child.inputs()];
  if (!below || !above) return above ?? below;
  return { ...above, value: merge(below.value, above.value), expression: undefined };
}

/** A block replaces its namesake, and yet the parent's paths all stay. */
function shallow(parent: Layer, child: Layer): Layer {
  const generate = [...parent.generate, ...child.generate];
  return {
    dependencyBlocks: new Map([...parent.dependencyBlocks, ...child.dependencyBlocks]),
    waits: parent.waits ? [...parent.waits, ...(child.waits ?? [])] : child.waits,
    inputs: () => mergeInputs(parent, child, mergeShallowly),
    source: () => child.source() ?? parent.source(),
    copyRules: parent.copyRules.length ? parent.copyRules : child.copyRules,
    extraArguments: new Map([...parent.extraArguments, ...child.extraArguments]),
    beforeHooks: new Map([...parent.beforeHooks, ...child.beforeHooks]),
    afterHooks: new Map([...parent.afterHooks, ...child.afterHooks]),
    generate: new Map(generate),
    generatedTwice: new Map([...parent.generatedTwice, ...child.generatedTwice, ...repeatsIn(generate)]),
    remoteState: child.remoteState ?? parent.remoteState,
    exclude: child.exclude ?? parent.exclude,
  };
}

/** The path of a block that the child names too is dropped. That of any other block stays, even if it is disabled. */
function deepWaits(parent: Layer, child: Layer): readonly Wait[] | undefined {
  if (!child.waits) return parent.waits;
  const blocks = [...parent.dependencyBlocks];
  const pathsOfBlocks = new Set(blocks.flatMap(waitOf).flatMap(({ path }) => stringOf(path) ?? []));
  const listed = parent.waits?.filter(
    ({ kind, path }) => kind === 'explicit' && !pathsOfBlocks.has(stringOf(path) ?? ''),
  );
  const inherited = blocks.filter(([name]) => !child.dependencyBlocks.has(name)).flatMap(waitOf);
  return [...inherited, ...(listed ?? []), ...child.waits];
}

/** Where both blocks have one of these, Terragrunt joins the two, so neither tells the whole. */
const JOINED = ['mock_outputs', 'mock_outputs_allowed_terraform_commands'];

function deepDependency(inherited: Section, block: Section): Section {
  const merged = overlaid(inherited, block);
  const get: Section['get'] = (name) => {
    const own = block.get(name);
    return own && JOINED.includes(name) && inherited.get(name) ? { ...own, value: OPAQUE } : merged.get(name);
  };
  return { ...merged, get };
}

function deep(parent: Layer, child: Layer): Layer {
  const dependencyBlocks = new Map(parent.dependencyBlocks);
  for (const [name, block] of child.dependencyBlocks) {
    const inherited = dependencyBlocks.get(name);
    dependencyBlocks.set(name, inherited ? deepDependency(inherited, block) : block);
  }
  return {
    ...shallow(parent, child),
    dependencyBlocks,
    waits: deepWaits(parent, child),
    generatedTwice: new Map([...parent.generatedTwice, ...child.generatedTwice]),
    inputs: () => mergeInputs(parent, child, mergeDeeply),
    copyRules: [...parent.copyRules, ...child.copyRules],
  };
}

const STRATEGIES = new Map([
  ['shallow', shallow],
  ['deep', deep],
]);

function strategyOf(include: Section): string | undefined {
  const setting = include.get('merge_strategy');
  return setting ? stringOf(setting.value) : 'shallow';
}

export interface Merged {
  readonly layer: Layer;
  /** The file itself, and those that went into it. */
  readonly files: readonly UnitFile[];
  /** One for each include that is left out, and should not be. */
  readonly gaps: readonly Diagnostic[];
}

const UNSEEN = 'The included file is not among these, so what it adds is not known. Open a folder that holds it too.';
const NO_STRATEGY =
  'This `merge_strategy` is not known to be `shallow`, `deep` or `no_merge`, so what the file adds is left out.';

/** A later include goes before an earlier one, and the file itself before both. */
export function mergeIncludes(own: UnitFile): Merged {
  let layer = layerOf(own);
  const files = [own];
  const gaps: Diagnostic[] = [];
  for (const { block, file } of own.includes().toReversed()) {
    const include = blockSection(own, block);
    const strategy = strategyOf(include);
    if (strategy === 'no_merge') continue;
    const merge = STRATEGIES.get(strategy ?? '');
    if (file && merge) {
      layer = merge(layerOf(file), layer);
      files.push(file);
    } else {
      layer = (merge ?? deep)(unseenLayer(include), layer);
      gaps.push(gap('warning', merge ? UNSEEN : NO_STRATEGY, include.span));
    }
  }
  return { layer, files, gaps };
}
