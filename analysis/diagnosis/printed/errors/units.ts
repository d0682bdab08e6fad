// The errors about another root's outputs.
import { codeSpan, distinct, type PrintedError } from '../../../../parser/index.js';
import { listed, sourceText } from '../../../editing/index.js';
import type { Finding } from '../../../findings/index.js';
import { outputsOfRoot, type Project } from '../../../project/index.js';
import type { Unit } from '../../../roots/index.js';
import type { Analysis } from '../../analysis.js';
import { findingsIn } from '../../findings.js';
import { bestOf, sharedEnd } from '../matching.js';
import type { Explanation } from './explanation.js';
import { holdsLine } from './locate.js';

type Dependency = Unit['dependencies'][number];

export function unitAt({ survey }: Project, printed: string): Unit | undefined {
  const [unit, another] = bestOf([...survey.units.values()], ({ folder }) => sharedEnd(printed, folder));
  return another ? undefined : unit;
}

function readerOf({ project, root }: Analysis, { unit }: PrintedError): Unit | undefined {
  const named = unit === undefined ? undefined : unitAt(project, unit);
  // A unit that is opened by itself is `.`, whatever its folder is called.
  return named ?? (unit === undefined || unit === '.' || root === '.' ? project.survey.units.get(root) : undefined);
}

function dependencyOf({ dependencies }: Unit, { block, units: [target] = [] }: PrintedError): Dependency | undefined {
  const blocks = dependencies.filter(({ kind }) => kind === 'implicit');
  if (block) return blocks.find(({ site }) => site.attribute === block);
  if (target === undefined) return blocks.length === 1 ? blocks[0] : undefined;
  return bestOf(blocks, ({ folder }) => sharedEnd(target, folder))[0];
}

function unmockedOf({ outputUses }: Unit, { site, mocked }: Dependency): string[] {
  const read = outputUses.filter(({ node, isRequired }) => node === site.attribute && isRequired);
  return distinct(read.flatMap(({ output }) => (output && mocked?.includes(output) === false ? output : [])));
}

export function explainUnapplied(analysis: Analysis, error: PrintedError): Explanation {
  const unit = readerOf(analysis, error);
  if (!unit)
    return { sentence: 'The source does not have the unit that it is about. Add the folder that holds the units.' };
  const dependency = dependencyOf(unit, error);
  if (!dependency) return { sentence: `${codeSpan(unit.folder)} has no such \`dependency\` block now.` };
  const { site: span, folder, whileUnapplied } = dependency;
  const [name, target] = [codeSpan(span.attribute), codeSpan(folder)];
  const unmocked = whileUnapplied ? unmockedOf(unit, dependency) : [];
  if (unmocked.length)
    return {
      span,
      sentence: `The unit reads ${listed(unmocked, 3)} of ${target}, which no \`mock_outputs\` in ${name} stand in for.`,
      remedy: `Add them there${whileUnapplied === 'skips' ? ' and remove `skip_outputs`' : ''}, or apply ${target} first.`,
    };
  if (whileUnapplied === 'mocks-for-plan')
    return {
      span,
      sentence: `${name} has \`mock_outputs\` for a plan. If the error is from a plan, it is mended.`,
      remedy: `Before an apply, apply ${target}.`,
      mayBeMended: true,
    };
  const isReadAnyway = !!analysis.files.get(span.file)?.includes(`${span.attribute}.outputs`);
  if (whileUnapplied === 'skips' && isReadAnyway && dependency.mocked?.length === 0)
    return {
      span,
      sentence: `${name} has \`skip_outputs\`, and the unit still reads its outputs.`,
      remedy: `Use \`mock_outputs\` in its place, or apply ${target} first.`,
    };
  if (whileUnapplied === 'skips') return { span, sentence: `${name} has \`skip_outputs\`.`, isMended: true };
  if (whileUnapplied === 'mocks')
    return {
      span,
      sentence: `${name} has \`mock_outputs\`, which stand in until ${target} is applied.`,
      isMended: true,
    };
  if (outputsOfRoot(analysis.project, folder)?.length === 0)
    return {
      span,
      sentence: `${name} reads ${target}, which declares no output.`,
      remedy: 'Add one there, or set `skip_outputs` if only the order matters.',
    };
  const mocks = whileUnapplied ? 'has `mock_outputs` for some commands only' : 'has no `mock_outputs`';
  return { span, sentence: `${name} reads ${target}, and ${mocks}.` };
}

function findingFor(analysis: Analysis, { attribute, place }: PrintedError): Finding | undefined {
  const words = ({ span }: Finding): string[] => (span ? sourceText(analysis.files, span).split(/[^\w-]+/) : []);
  const naming = findingsIn(analysis).filter(
    (each) => each.rule === 'missing-output' && words(each).includes(attribute ?? ''),
  );
  return naming.find(({ span }) => holdsLine(analysis, span, place)) ?? naming[0];
}

export function explainMissingOutput(analysis: Analysis, error: PrintedError): Explanation {
  const finding = findingFor(analysis, error);
  if (finding) return { finding };
  const { attribute = '', block } = error;
  const unit = readerOf(analysis, error);
  const dependency = unit && block ? dependencyOf(unit, error) : undefined;
  if (!unit || !dependency)
    return {
      sentence: `No root that is here is known to lack ${codeSpan(attribute)}.`,
    };
  const use = unit.outputUses.find(({ node, output }) => node === block && (output ?? attribute) === attribute);
  const [output, target] = [codeSpan(attribute), codeSpan(dependency.folder)];
  if (!use)
    return { span: dependency.site, sentence: `The unit no longer reads ${output} of ${target}.`, isMended: true };
  const outputs = outputsOfRoot(analysis.project, dependency.folder);
  if (!outputs) return { span: use.span, sentence: `It reads ${output} of ${target}, whose outputs cannot be seen.` };
  const declared = `${target} declares ${output}, so its state or the \`mock_outputs\` are behind.`;
  return {
    span: use.span,
    sentence: outputs.includes(attribute) ? declared : `${target} declares no output ${output}.`,
  };
}
