import type { VariableSetting } from '../../../parser/index.js';
import {
  doubtOf,
  fieldsOf,
  isContainer,
  isNull,
  isSensitive,
  plainValue,
  stringOf,
  type Value,
} from '../../evaluate/index.js';
import type { GeneratedFile, Setting, UnitInputs } from './model.js';

/** Undefined for a value that is not spelled out. */
export function jsonOf(value: Value): string | undefined {
  const plain = plainValue(value);
  const asObject = (_: string, part: unknown): unknown => (part instanceof Map ? Object.fromEntries(part) : part);
  return plain === undefined ? undefined : JSON.stringify(plain, asObject);
}

/** A string goes as it is, and anything else as JSON in which nothing is interpolated. */
function environmentText(value: Value): string | undefined {
  return isContainer(value) ? jsonOf(value)?.replace(/([$%])\{/g, '$1$1{') : stringOf(value);
}

const entriesOf = (inputs: Setting | undefined): [string, Value][] =>
  inputs?.value.kind === 'mapping' ? [...fieldsOf(inputs.value)] : [];

export function inputsOf(inputs: Setting | undefined): UnitInputs {
  const settings: VariableSetting[] = [];
  const values = new Map<string, Value>();
  for (const [name, value] of entriesOf(inputs)) {
    if (isNull(value)) continue;
    const text = isSensitive(value) ? undefined : environmentText(value);
    // Terragrunt has every input before Terraform starts, so none is unknown at plan time.
    const saysMoreThanText = text === undefined && !doubtOf(value) && value.kind !== 'opaque';
    if (saysMoreThanText) values.set(name, value);
    else settings.push({ name, value: text, isFromEnvironment: true });
  }
  const isWhole = !inputs || (inputs.value.kind === 'mapping' && !inputs.value.rest);
  return { settings, values, isWhole };
}

/** The environment cannot hold a null, so Terragrunt writes those inputs to a variable file. */
export function nullInputsFile(inputs: Setting | undefined): GeneratedFile[] {
  const nulls = entriesOf(inputs).flatMap(([name, value]) => (isNull(value) ? [[name, null]] : []));
  if (!inputs || !nulls.length) return [];
  const text = JSON.stringify(Object.fromEntries(nulls));
  return [{ name: '.terragrunt-null-vars.auto.tfvars.json', text, span: inputs.span, ifExists: 'overwrite' }];
}
