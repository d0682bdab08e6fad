// Where a unit reads the outputs of its dependencies.
import { spanOf, stepKey, textOf, within, type Expression, type NameReference } from '../../../parser/index.js';
import { attributesIn, referencesIn, unwrap } from '../../editing/index.js';
import { stringOf, truthOf } from '../../evaluate/index.js';
import type { UnitOutputUse } from '../output-read.js';
import { surePartsOf } from '../sure-parts.js';
import type { Layer } from './layer.js';
import type { Section, UnitFile } from './model.js';
import { knownFields, textsIn } from './sections.js';

interface Input {
  readonly name: string | undefined;
  readonly value: Expression;
}

/** Those that are written out, also as arguments of `merge`. */
function inputsIn(expression: Expression | undefined): Input[] {
  if (expression?.kind === 'object') return expression.items.map(({ key, value }) => ({ name: textOf(key), value }));
  return expression?.kind === 'call' && expression.name === 'merge' ? expression.args.flatMap(inputsIn) : [];
}

const inputsOf = ({ parsed }: UnitFile): Input[] => inputsIn(parsed.attributes.get('inputs')?.value);

function mayBeSet(block: Section, name: string): boolean {
  const setting = block.get(name);
  return !!setting && truthOf(setting.value) !== false;
}

/** An empty list of commands allows them all. */
function mayMockApply(block: Section): boolean {
  const commands = textsIn(block.get('mock_outputs_allowed_terraform_commands'));
  return !commands.length || commands.some((command) => command === undefined || command === 'apply');
}

/** Unless they are merged, mocks stand in only while the dependency has no outputs at all. */
function mayBeMocked(block: Section, output: string): boolean {
  const strategy = block.get('mock_outputs_merge_strategy_with_state');
  const isMerged =
    (strategy && stringOf(strategy.value) !== 'no_merge') || mayBeSet(block, 'mock_outputs_merge_with_state');
  const mocks = block.get('mock_outputs');
  return isMerged && !!mocks && (knownFields(mocks.value)?.has(output) ?? true);
}

function usesIn(file: UnitFile, layer: Layer, overridden: ReadonlySet<string | undefined>): UnitOutputUse[] {
  const inputs = inputsOf(file);
  return attributesIn(file.parsed).flatMap((attribute) => {
    const references = referencesIn(attribute.value).filter(({ root }) => root === 'dependency');
    const sure = new Set(references.length ? surePartsOf(attribute.value) : []);
    return references.flatMap((reference: NameReference): UnitOutputUse[] => {
      const [name = '', member, output] = reference.steps.map((step) => stepKey(step)?.toString());
      const block = layer.dependencyBlocks.get(name);
      const input = inputs.find(({ value }) => within(reference, value));
      if (!block || member !== 'outputs' || mayBeSet(block, 'skip_outputs')) return [];
      if (input?.name !== undefined && overridden.has(input.name)) return [];
      const isMocked = output !== undefined && mayBeMocked(block, output);
      return [
        {
          output,
          span: spanOf(attribute.file, reference),
          node: `dependency.${name}`,
          isRequired: output !== undefined && sure.has(reference) && !(isMocked && mayMockApply(block)),
          isMocked,
          input: input?.name,
          isPassedAsItIs: !!input && reference.steps.length === 3 && unwrap(input.value) === reference,
        },
      ];
    });
  });
}

/** `files` are those that were merged into `layer`, each before those whose inputs it overrides. */
export function outputUsesOf(files: readonly UnitFile[], layer: Layer): UnitOutputUse[] {
  if (!layer.dependencyBlocks.size) return [];
  return files.flatMap((file, i) => {
    const overriding = files.slice(0, i).flatMap(inputsOf);
    return usesIn(file, layer, new Set(overriding.map(({ name }) => name)));
  });
}
