// Takes what is known across a module's border, beside the value that is not.
import {
  callLeadingTo,
  derivedOf,
  remembered,
  type Declaration,
  type Declared,
  type Module,
} from '../../../parser/index.js';
import {
  addAttribute,
  addVariable,
  argumentText,
  outputFor,
  quote,
  replace,
  slug,
  type EditBuilder,
} from '../../editing/index.js';
import { editable, scopesOf } from '../editable.js';
import { outcomeOf, Unfit, unfit } from '../unfit.js';
import { codeIn, withSteps, type Code, type Origin, type Writer } from './code.js';
import { isKnown, isSurelyUnknown } from './knownness.js';

export type Input = Extract<Origin, { kind: 'input' }>;
export type Output = Extract<Origin, { kind: 'output' }>;

/** What one call has to pass. */
export interface Passed<T> {
  readonly call: Declared;
  readonly value: T;
}

/** A name for what is read, such as `alarm_topic` for `var.alarm.topic`. */
export const nameOf = ({ declaration, steps }: Origin): string => slug(declaration.name + steps);

/**
 * What `read` makes of the argument, in each call of this root that passes an unknown value. Other calls are left as they
 * are, and so is one where `read` fails, unless it is the one that led here.
 */
export function inEachCall<T>(code: Code, input: Input, read: (argument: Code) => T): Passed<T>[] {
  const { module } = editable(input);
  const found = new Map<Declaration, Passed<T>>();
  for (const scope of new Set([input.scope, ...scopesOf(code.run.configuration, module)])) {
    const call = callLeadingTo(scope);
    const written = call?.declaration.block.attributes.get(input.declaration.name);
    if (!call || !written || found.has(call.declaration)) continue;
    const outcome = outcomeOf(() => {
      const argument = withSteps(codeIn(code.run, editable(call), written, code.budget), input.steps);
      const isOpen = scope === input.scope ? !isKnown(argument) : isSurelyUnknown(argument);
      return isOpen ? { call, value: read(argument) } : undefined;
    });
    if (outcome instanceof Unfit && scope === input.scope) throw outcome;
    if (outcome && !(outcome instanceof Unfit)) found.set(call.declaration, outcome);
  }
  return found.size
    ? [...found.values()]
    : unfit(`no call passes \`${input.declaration.name}\` in a form that can be followed`);
}

/** An optional variable that goes with another. Null means that the module works it out as before. */
export interface Companion {
  readonly name: string;
  readonly type: string;
  readonly description: string;
}

/** The companions that a builder has declared, and the arguments that it has passed. */
const madeByBuilder = (): WeakMap<EditBuilder, Map<string, string>> => new WeakMap();

const madeBy = (builder: EditBuilder, module: Module): Map<string, string> =>
  remembered(derivedOf(module, madeByBuilder), builder, () => new Map<string, string>());

const once = (builder: EditBuilder, module: Module, key: string, make: () => string): string =>
  remembered(madeBy(builder, module), key, make);

const argumentKey = (name: string, { span }: Declaration): string => `${name} ${span.file} ${span.start}`;

/** One that an earlier fix has declared, as its description shows. */
export function declaredAlready({ declarations }: Module, { description }: Companion): string | undefined {
  const isIt = ({ kind, block }: Declaration): boolean => {
    const written = block.attributes.get('description')?.value;
    return kind === 'variable' && written?.kind === 'literal' && written.value === description;
  };
  return [...declarations.values()].find(isIt)?.name;
}

/** Puts the argument on the line after the one that it goes with. */
function pass(builder: EditBuilder, { block }: Declaration, beside: string, argument: string): void {
  const { file, end } = block.attributes.get(beside) ?? block;
  const [restOfLine] = /^[ \t]*((#|\/\/)[^\r\n]*)?\r?\n/.exec(builder.files.get(file)?.slice(end) ?? '') ?? [];
  if (restOfLine === undefined) return addAttribute(builder, block, argument);
  const at = end + restOfLine.length;
  replace(builder, { file, start: at, end: at }, `${argument}\n`);
}

/** Whether one of the calls gives the companion another value, in the source or in this edit. */
export function isPassedOtherwise(
  builder: EditBuilder,
  input: Input,
  companion: Companion,
  calls: readonly Passed<Writer>[],
): boolean {
  const { module } = editable(input);
  const made = madeBy(builder, module);
  const name = declaredAlready(module, companion) ?? made.get(companion.description);
  const bare = (code: string): string => code.replace(/\s+/g, '');
  if (name === undefined) return false;
  return calls.some(({ call: { declaration }, value }) => {
    const passed = made.get(argumentKey(name, declaration)) ?? argumentText(builder.files, declaration.block, name);
    return !!passed && bare(passed) !== bare(value(builder));
  });
}

/** Declares the companion, has the calls pass it, and returns the reference to it. */
export function addCompanion(
  builder: EditBuilder,
  input: Input,
  companion: Companion,
  calls: readonly Passed<Writer>[],
): string {
  const { module } = editable(input);
  const { type, description } = companion;
  const lines = [`description = ${quote(description)}`, `type = ${type}`, 'default = null'];
  const declare = (): string =>
    declaredAlready(module, companion) ?? addVariable(builder, module, companion.name, lines);
  const name = once(builder, module, description, declare);
  for (const { call, value } of calls) {
    const { declaration } = call;
    if (declaration.block.attributes.has(name)) continue;
    once(builder, module, argumentKey(name, declaration), () => {
      const code = value(builder);
      pass(builder, declaration, input.declaration.name, `${name} = ${code}`);
      return code;
    });
  }
  return `var.${name}`;
}

/** Gives the module an output beside `output`, and returns the caller's reference to it. */
export function addOutputBeside(builder: EditBuilder, output: Output, name: string, value: Writer): string {
  const { module } = editable(output);
  const code = value(builder);
  return `${output.call}.${once(builder, module, `output ${code}`, () => outputFor(builder, module, [name], code))}`;
}
