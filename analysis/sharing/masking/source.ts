import {
  inputKind,
  isConfigurationPath,
  isJsonPath,
  isTerragruntPath,
  outcomeWithinLimits,
  parseFile,
  parseHcl,
  parseHclJson,
  parseTemplateText,
  VARIABLES_JSON,
  type Block,
  type ParsedFile,
} from '../../../parser/index.js';
import { isGivenTablePath, type Schema } from '../../knowledge/index.js';
import { isDocument, isVariablesFile, UNHELD_FILES } from '../../project/index.js';
import { passagesOfHcl, passagesOfJson, plainPassage, type Passage } from './passages.js';
import { unreadBlocks, type UnreadBlock } from './unread-blocks.js';

/** One text of a file. A simulation gives a file several. */
export interface Source {
  readonly path: string;
  readonly text: string;
  /** `values` set variables, and so does Terragrunt. A `document` is a plan, DOT or an error. */
  readonly role: 'configuration' | 'values' | 'terragrunt' | 'data' | 'document';
  readonly parsed: ParsedFile | undefined;
  readonly passages: readonly Passage[];
  readonly unread: readonly UnreadBlock[];
  /** Of its top-level and unread blocks, where a table has them. */
  readonly schemas: Map<Block, Schema | undefined>;
}

/** As it is printed, or inside a string of JSON or DOT. */
const STRING_KEY = /(?<=[\p{L}\p{N}_-])\[(\\*")(.*?)(?<!\\)\1\]/dgu;

/** An address holds no other text of the user's. */
export function instanceKeysIn(text: string): Passage[] {
  return [...text.matchAll(STRING_KEY)].map(({ indices }) => {
    const [start = 0, end = 0] = indices?.[2] ?? [];
    return plainPassage(text, { start, end });
  });
}

function roleOf(path: string, text: string, variableFiles: ReadonlySet<string>): Source['role'] {
  if (isVariablesFile(path) || variableFiles.has(path)) return 'values';
  if (isTerragruntPath(path)) return 'terragrunt';
  const kind = inputKind(text);
  // Configuration may quote an error in a comment.
  if (isDocument(kind) && (kind !== 'cycle-error' || !isConfigurationPath(path))) return 'document';
  return isConfigurationPath(path) || kind === 'hcl' || kind === 'json' ? 'configuration' : 'data';
}

function parse(path: string, text: string, role: Source['role'], isJson: boolean): ParsedFile | undefined {
  if (role === 'configuration') return parseFile(isJson ? `${path}.json` : path, text);
  if (isJson) return parseHclJson(path, text, VARIABLES_JSON);
  return role === 'data' ? undefined : parseHcl(path, text);
}

function wholeText(text: string): Passage[] {
  const isTemplate = /[$%]\{/.test(text) && outcomeWithinLimits(() => parseTemplateText(text));
  return isTemplate ? passagesOfHcl(text, true) : [plainPassage(text)];
}

export function readSource(path: string, text: string, variableFiles: ReadonlySet<string>): Source {
  const role = roleOf(path, text, variableFiles);
  const bare = { path, text, role, parsed: undefined, unread: [], schemas: new Map() };
  if (path === UNHELD_FILES || isGivenTablePath(path)) return { ...bare, passages: [] };
  if (role === 'document') return { ...bare, passages: instanceKeysIn(text) };
  const isJson = isJsonPath(path) || /^\s*\{\s*"/.test(text);
  const parsed = outcomeWithinLimits(() => parse(path, text, role, isJson));
  // A template of JSON is no JSON.
  if (!parsed || (role === 'data' && parsed.diagnostics.length)) return { ...bare, passages: wholeText(text) };
  const passages = isJson ? passagesOfJson(text) : passagesOfHcl(text);
  // What the parser could not read is still text.
  const all = parsed.diagnostics.length ? [...passages, ...wholeText(text)] : passages;
  return { ...bare, parsed, passages: all, unread: isJson ? [] : unreadBlocks(text, parsed) };
}
