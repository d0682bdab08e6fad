import { fileName, folderOf, joinPath, parseTemplateText } from '../../../parser/index.js';
import { costOfText, spend, TOO_LARGE } from '../budget.js';
import { member } from '../collections.js';
import { bind, type Environment } from '../environment.js';
import { rootsIn } from '../invariants.js';
import { stringOf } from '../plain.js';
import { asSensitive, isSensitive, quotableText } from '../sensitivity.js';
import { constant, isDoubt, isSpelledOut, opaque, OPAQUE, TOO_LARGE_TO_KEEP, type Value } from '../value.js';
import { doubtOf, failure } from '../doubts.js';
import { fixed, refused, text, type CallContext, type FunctionTable, type Implementation } from './signature.js';

/** Parsing is this many times slower than copying. */
const SLOWNESS_OF_PARSING = 8;
const DEPTH_OF_TEMPLATE = 3;
export const LONGEST_PATH = 1024;
const VARIABLE_FILE = /\.tfvars(\.json)?$/;

/** The workspace's name for a path that a function is given. */
export function workspacePathOf(path: string, { surroundings }: Pick<Environment, 'surroundings'>): string {
  return path.startsWith('/') || path.startsWith('~') ? path : joinPath(surroundings.folder, path);
}

/** A file that the workspace lacks may well be there for Terraform. */
export function readFile(path: Value, { name, environment }: CallContext): Value {
  const written = stringOf(path);
  if (written === undefined) return path.kind === 'constant' ? failure('bad-arguments', name) : path;
  if (written.length > LONGEST_PATH) return TOO_LARGE_TO_KEEP;
  const { dataFiles } = environment.surroundings.runtime;
  const place = workspacePathOf(written, environment);
  const isOutside = dataFiles.isOutside(place);
  const content = isOutside ? undefined : dataFiles.text(place);
  if (content === undefined)
    return opaque({ kind: isOutside ? 'file-outside' : 'file-not-open', call: name, path: quotableText(path) });
  const holdsSecrets = isSensitive(path) || VARIABLE_FILE.test(place);
  return holdsSecrets ? asSensitive(constant(content)) : constant(content);
}

function render(source: Value, variables: Value, context: CallContext): Value | undefined {
  const { environment, evaluate } = context;
  const code = stringOf(source);
  if (variables.kind === 'constant' || variables.kind === 'list') return refused(context);
  if (code === undefined || variables.kind !== 'mapping' || variables.rest)
    return source.kind === 'opaque' && !isDoubt(variables) && !doubtOf(variables) ? source : undefined;
  const cost = costOfText(code.length) * SLOWNESS_OF_PARSING;
  const { meter } = environment.surroundings;
  if (!spend(meter, cost)) return TOO_LARGE;
  const template = parseTemplateText(code);
  if (!template) return refused(context);
  const surroundings: Environment['surroundings'] = {
    ...environment.surroundings,
    resolve: ({ root }) => failure('bad-reference', root),
  };
  let inner: Environment = { ...environment, surroundings, names: undefined };
  for (const name of rootsIn(template))
    if (variables.fields.has(name)) inner = bind(inner, name, member(variables, constant(name)));
  meter.depth += DEPTH_OF_TEMPLATE;
  const result = evaluate(template, inner);
  meter.depth -= DEPTH_OF_TEMPLATE;
  if (!isSensitive(source)) return result;
  // The cause of a doubt may quote the template.
  return isSpelledOut(result) ? asSensitive(result) : undefined;
}

const fileExists: Implementation = ([path = OPAQUE], context) => {
  const content = readFile(path, context);
  return content.kind === 'constant' ? constant(true) : content;
};

const withoutLastSlashes = (path: string): string => path.replace(/(?<=[^/])\/+$/, '');

export const FILE_FUNCTIONS: FunctionTable = {
  file: ([path = OPAQUE], context) => readFile(path, context),
  fileexists: fileExists,
  templatefile: ([path = OPAQUE, variables = OPAQUE], context) => render(readFile(path, context), variables, context),
  templatestring: ([source = OPAQUE, variables = OPAQUE], context) => render(source, variables, context),
  basename: fixed([text], (path) => fileName(withoutLastSlashes(path)) || (path ? '/' : '.')),
  // Only the home folder depends on the machine.
  pathexpand: fixed([text], (path) => (path.startsWith('~') ? OPAQUE : path)),
  dirname: fixed([text], (path) => joinPath(folderOf(path) || '/')),
};
