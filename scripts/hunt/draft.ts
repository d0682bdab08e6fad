// What scenes are written with. A scene is two configurations in one text: the one that Unknot sees, and its twin,
// which has the same objects and values but no cycle, so that Terraform can say what those are.
import type { Dice } from './dice.js';

/** Every input takes three values: a usual one, an off or empty one, and another. */
export type Three<T> = readonly [T, T, T];

export interface Variable {
  readonly name: string;
  readonly type: string;
  readonly values: Three<unknown>;
  readonly isSensitive?: boolean;
}

export interface Draft {
  readonly dice: Dice;
  /** For the start of a file's name: keeps apart the files of two calls of the scene. */
  readonly filePrefix: string;
  readonly variables: Variable[];
  /** Blocks that the expressions handed out so far need. */
  readonly blocks: string[];
  /** Files in the scene's folder that it reads, by path. */
  readonly data: Three<Record<string, string>>[];
}

export interface Scene {
  readonly main: string;
  /** The text of each module, by name. A call has `source = "@NAME"`. */
  readonly modules?: Readonly<Record<string, string>>;
  /** A sound call of those modules with other inputs, which a fix must keep working. */
  readonly otherCaller?: string;
  /** Whether the `depends_on` on its cycle is needed, for a reason that only a provisioner's command shows. */
  readonly needsItsWait?: boolean;
}

export const either = (seen: string, twin: string): string => `«${seen}¦${twin}»`;

export function sideOf(text: string, side: 'seen' | 'twin'): string {
  return text.replace(/«([^¦]*)¦([^»]*)»/g, side === 'seen' ? '$1' : '$2');
}

/** Waits for a `terraform_data`. Its id is a UUID, so the twin has the same value without the wait. */
export const lateValue = (address: string): string => either(`length(${address}.id)`, '36');

/** Leaves out the empty lines of `body`, so that a part can be optional. */
export function block(header: string, ...body: readonly string[]): string {
  const lines = body.filter(Boolean);
  return lines.length ? `${header} {\n${lines.join('\n')}\n}` : `${header} {}`;
}

export const blocks = (...parts: readonly string[]): string => parts.filter(Boolean).join('\n\n');
export const object = (name: string, ...body: string[]): string =>
  block(`resource "terraform_data" "${name}"`, ...body);
export const output = (name: string, value: string, ...rest: string[]): string =>
  block(`output "${name}"`, `value = ${value}`, ...rest);
export const call = (name: string, module: string, ...body: string[]): string =>
  block(`module "${name}"`, `source = "@${module}"`, ...body);
export const command = (text: string): string => block('provisioner "local-exec"', `command = "${text}"`);

export function dependsOn(dice: Dice, ...entries: readonly string[]): string {
  const kept = entries.filter(Boolean);
  return dice.chance(0.6) ? `depends_on = [${kept.join(', ')}]` : `depends_on = [\n${kept.join(',\n')},\n]`;
}

export function variable(draft: Draft, declared: Variable): string {
  draft.variables.push(declared);
  return `var.${declared.name}`;
}

/** An expression for a string that is known at plan time. */
export function someText(draft: Draft, name: string, { mayBeSensitive = true } = {}): string {
  const { dice } = draft;
  if (dice.chance(0.25)) return `"${name}"`;
  const isSensitive = mayBeSensitive && dice.chance(0.3);
  const value = variable(draft, { name, type: 'string', values: [`${name}-a`, '', `${name}-b`], isSensitive });
  if (dice.chance(0.6)) return value;
  draft.blocks.push(block('locals', `${name} = ${dice.pick([`upper(${value})`, `"\${${value}}-x"`])}`));
  return `local.${name}`;
}
