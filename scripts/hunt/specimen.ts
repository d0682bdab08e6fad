// Makes a whole project of a scene: its roots, its variables and their files, and comments.
import { posix } from 'node:path';
import type { Files } from '../../parser/index.js';
import { diceOf, type Dice } from './dice.js';
import { block, blocks, call, sideOf, type Draft, type Scene, type Variable } from './draft.js';
import { providerFromResource, readBack, readBackInModule, unorderedRead } from './scenes/lookups.js';
import { misspeltName, ownName, pairedInstances, wideRead } from './scenes/references.js';
import { bundledLocal, bundledOutput, bundledVariable, fetchedName } from './scenes/values.js';
import { backwardWait, repeatedWait, waitingCall, wideWait } from './scenes/waits.js';
import { GENERATED_MARK, withComments } from './text.js';

/** One way to run one root. */
export interface Trial {
  readonly root: string;
  readonly values: Readonly<Record<string, unknown>>;
  /** The files that a `fileset` or a lookup finds. */
  readonly data: Files;
}

export interface Specimen {
  readonly scene: string;
  readonly files: Files;
  readonly twin: Files;
  /** Unknot diagnoses the root of the first, and sees its data. */
  readonly trials: readonly [Trial, ...Trial[]];
  readonly needsItsWait: boolean;
}

export const ROOT = 'live/prod';
const OTHER_ROOT = 'live/dev';

/** Seeds take these in turn. Those with the most shapes stand twice. */
const SCENES: readonly ((draft: Draft) => Scene)[] = [
  wideRead,
  bundledVariable,
  waitingCall,
  fetchedName,
  readBack,
  backwardWait,
  bundledOutput,
  providerFromResource,
  pairedInstances,
  bundledLocal,
  wideWait,
  repeatedWait,
  wideRead,
  bundledVariable,
  readBackInModule,
  unorderedRead,
  ownName,
  misspeltName,
];

/** JSON is also HCL, for the values used here. */
const literal = (value: unknown): string => JSON.stringify(value);

function declaration({ name, type, isSensitive }: Variable, ...rest: readonly string[]): string {
  return block(`variable "${name}"`, `type = ${type}`, isSensitive ? 'sensitive = true' : '', ...rest);
}

function withSomeDefault(dice: Dice, declared: Variable): string {
  return declaration(declared, dice.maybe(`default = ${literal(dice.pick(declared.values))}`, 0.75));
}

function variableFile(dice: Dice, variables: readonly Variable[]): string {
  return variables.map(({ name, values }) => `${name} = ${literal(dice.pick(values))}`).join('\n');
}

function sceneCall(
  name: string,
  module: string,
  variables: readonly Variable[],
  valueOf: (of: Variable) => string,
): string {
  return call(name, module, `label = "${name}"`, ...variables.map((each) => `${each.name} = ${valueOf(each)}`));
}

/** The texts of a scene that is a module, and of what calls it. */
function calledScene(dice: Dice, body: string, variables: readonly Variable[]): Map<string, string> {
  const passed = ({ name }: Variable): string => `var.${name}`;
  const fixed = ({ values }: Variable): string => literal(dice.pick(values));
  const inputs = (): string[] => [block('variable "label"'), ...variables.map((each) => withSomeDefault(dice, each))];
  const texts = new Map([['modules/stack/main.tf', blocks(...inputs(), body)]]);
  const module = dice.chance(0.25) ? 'wrapper' : 'stack';
  if (module === 'wrapper') {
    const inner = call(
      'stack',
      'stack',
      'label = var.label',
      ...variables.map((each) => `${each.name} = ${passed(each)}`),
    );
    texts.set('modules/wrapper/main.tf', blocks(...inputs(), inner));
  }
  const first = sceneCall('blue', module, variables, dice.chance(0.75) ? passed : fixed);
  texts.set(`${ROOT}/main.tf`, blocks(first, dice.maybe(sceneCall('green', module, variables, fixed), 0.4)));
  if (dice.chance(0.5)) texts.set(`${OTHER_ROOT}/stack.tf`, sceneCall('dev', 'stack', variables, fixed));
  return texts;
}

function textsOf(draft: Draft, scene: Scene, isCalled: boolean): Map<string, string> {
  const { dice, variables } = draft;
  const body = blocks(...draft.blocks, scene.main);
  const texts = isCalled ? calledScene(dice, body, variables) : new Map([[`${ROOT}/main.tf`, body]]);
  for (const [name, text] of Object.entries(scene.modules ?? {})) {
    texts.set(`modules/${name}/main.tf`, dice.maybe(`${GENERATED_MARK}\n\n`, 0.05) + text);
    texts.set(`modules/${name}/notes.txt`, name);
  }
  if (scene.otherCaller && dice.chance(0.65))
    texts.set(`${dice.pick([ROOT, OTHER_ROOT, OTHER_ROOT])}/other.tf`, scene.otherCaller);
  if (!variables.length) return texts;

  texts.set(`${ROOT}/variables.tf`, blocks(...variables.map((each) => withSomeDefault(dice, each))));
  for (const name of ['terraform.tfvars', 'big.tfvars', 'env/small.tfvars']) {
    if (dice.chance(0.25)) texts.set(`${ROOT}/${name}`, variableFile(dice, variables));
  }
  return texts;
}

function filesOf(texts: Files, side: 'seen' | 'twin', finish: (text: string) => string): Files {
  const files = new Map<string, string>();
  for (const [path, text] of texts) {
    const sourceOf = (_: string, name: string): string => `"${posix.relative(posix.dirname(path), `modules/${name}`)}"`;
    // An argument that only the other side has leaves no line behind.
    const lines = text.split('\n').filter((line) => !line || sideOf(line, side));
    const whole = `${sideOf(lines.join('\n'), side).replace(/"@(\w+)"/g, sourceOf)}\n`;
    files.set(path, path.endsWith('.tf') ? finish(whole) : whole);
  }
  return files;
}

/** Three trials in which each input takes each of its values, or one where nothing varies. */
function trialsOf({ dice, variables, data }: Draft, sceneFolder: string): [Trial, ...Trial[]] {
  const shifts = [...variables, ...data].map(() => dice.below(3));
  const trial = (round: number): Trial => {
    const turn = (input: number): number => (round + (shifts[input] ?? 0)) % 3;
    const found = data.flatMap((sets, index) => Object.entries(sets[turn(variables.length + index)] ?? {}));
    return {
      root: ROOT,
      values: Object.fromEntries(variables.map(({ name, values }, index) => [name, values[turn(index)]])),
      data: new Map(found.map(([path, text]) => [`${sceneFolder}/${path}`, text])),
    };
  };
  return shifts.length ? [trial(0), trial(1), trial(2)] : [trial(0)];
}

export function specimenOf(seed: number): Specimen {
  const dice = diceOf(seed);
  const write = SCENES[seed % SCENES.length] ?? wideRead;
  // A module that is called may not configure a provider.
  const isCalled = write !== providerFromResource && dice.chance(0.35);
  const draft: Draft = { dice, filePrefix: isCalled ? '${var.label}-' : '', variables: [], blocks: [], data: [] };
  const scene = write(draft);
  const texts = textsOf(draft, scene, isCalled);
  const trials = trialsOf(draft, isCalled ? 'modules/stack' : ROOT);
  if ([...texts.keys()].some((path) => path.startsWith(OTHER_ROOT))) {
    trials.push({ root: OTHER_ROOT, values: {}, data: trials[0].data });
  }
  return {
    scene: write.name,
    files: filesOf(texts, 'seen', withComments(dice)),
    twin: filesOf(texts, 'twin', (text) => text),
    trials,
    needsItsWait: scene.needsItsWait ?? false,
  };
}
