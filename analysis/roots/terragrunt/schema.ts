// All that Terragrunt's files may hold. Each name is either read, or known to say nothing of order and variables.
import {
  functionNameOf,
  gap,
  headerSpan,
  isJsonPath,
  parseHcl,
  parseHclJson,
  spanOf,
  type Body,
  type Diagnostic,
  type JsonSchema,
  type ParsedFile,
} from '../../../parser/index.js';
import { isFunction } from '../../evaluate/index.js';
import { FUNCTIONS } from './functions.js';

export interface Shape {
  readonly labels?: number;
  /** Left out where the whole body says nothing, or the user chooses the names. */
  readonly attributes?: readonly string[];
  readonly required?: string;
  readonly blocks?: Readonly<Record<string, Shape>>;
}

const HOOK: Shape = { labels: 1 };

export const UNIT_SHAPE: Shape = {
  attributes: [
    'inputs',
    'generate',
    'remote_state',
    'download_dir',
    'prevent_destroy',
    'iam_role',
    'iam_assume_role_duration',
    'iam_assume_role_session_name',
    'iam_web_identity_token',
    'terraform_binary',
    'terraform_version_constraint',
    'terragrunt_version_constraint',
    // Releases before 1.0 had these.
    'skip',
    'retryable_errors',
    'retry_max_attempts',
    'retry_sleep_interval_sec',
  ],
  blocks: {
    locals: {},
    catalog: {},
    engine: {},
    errors: {},
    include: { labels: 1, required: 'path', attributes: ['path', 'expose', 'merge_strategy'] },
    feature: { labels: 1, attributes: ['default'] },
    exclude: { attributes: ['if', 'actions', 'exclude_dependencies', 'no_run'] },
    dependencies: { required: 'paths', attributes: ['paths'] },
    dependency: {
      labels: 1,
      required: 'config_path',
      attributes: [
        'config_path',
        'enabled',
        'skip_outputs',
        'mock_outputs',
        'mock_outputs_allowed_terraform_commands',
        'mock_outputs_merge_with_state',
        'mock_outputs_merge_strategy_with_state',
      ],
    },
    generate: {
      labels: 1,
      attributes: [
        'path',
        'contents',
        'if_exists',
        'if_disabled',
        'disable',
        'disable_signature',
        'comment_prefix',
        'hcl_fmt',
      ],
    },
    remote_state: {
      attributes: ['backend', 'config', 'generate', 'encryption', 'disable_init', 'disable_dependency_optimization'],
    },
    terraform: {
      attributes: [
        'source',
        'include_in_copy',
        'exclude_from_copy',
        'copy_terraform_lock_file',
        'update_source_with_cas',
        'mutable',
      ],
      blocks: {
        extra_arguments: {
          labels: 1,
          attributes: ['commands', 'arguments', 'required_var_files', 'optional_var_files', 'env_vars'],
        },
        before_hook: HOOK,
        after_hook: HOOK,
        error_hook: HOOK,
      },
    },
  },
};

const PART_OF_STACK: Shape = {
  labels: 1,
  attributes: [
    'source',
    'path',
    'values',
    'no_dot_terragrunt_stack',
    'no_validation',
    'update_source_with_cas',
    'mutable',
  ],
};

export const STACK_SHAPE: Shape = { attributes: [], blocks: { locals: {}, unit: PART_OF_STACK, stack: PART_OF_STACK } };

function blockShape(shape: Shape | undefined, type: string): Shape | undefined {
  return shape?.blocks && Object.hasOwn(shape.blocks, type) ? shape.blocks[type] : undefined;
}

const UNIT_JSON: JsonSchema = {
  labelCount(parents, name) {
    const shape = blockShape(parents.reduce(blockShape, UNIT_SHAPE), name);
    return shape && (shape.labels ?? 0);
  },
  isLiteral: () => false,
  mayHoldBlocks: () => false,
};

/** In JSON, an `include` without a label has its `path` where a label would be. */
const UNIT_JSON_WITH_BARE_INCLUDE: JsonSchema = {
  ...UNIT_JSON,
  labelCount: (parents, name, holdsKey) =>
    name === 'include' && !parents.length ? 0 : UNIT_JSON.labelCount(parents, name, holdsKey),
};

export function parseTerragrunt(path: string, text: string): ParsedFile {
  if (!isJsonPath(path)) return parseHcl(path, text);
  const bare = parseHclJson(path, text, UNIT_JSON_WITH_BARE_INCLUDE);
  const isBare = bare.blocks.some(({ type, attributes }) => type === 'include' && attributes.has('path'));
  return isBare ? bare : parseHclJson(path, text, UNIT_JSON);
}

const notKnown = (what: string): string =>
  `${what} is not known to Unknot, so what it means for the order is left out.`;

function faultsInBody({ attributes, blocks }: Body, shape: Shape): Diagnostic[] {
  if (!shape.attributes) return [];
  const strange = [...attributes.values()].filter(({ name }) => !shape.attributes?.includes(name));
  const ofBlocks = blocks.flatMap((block) => {
    const inner = blockShape(shape, block.type);
    if (!inner) return [gap('warning', notKnown(`The block \`${block.type}\``), headerSpan(block))];
    if (inner.required && !block.attributes.has(inner.required))
      return [gap('error', `This \`${block.type}\` block needs a \`${inner.required}\`.`, headerSpan(block))];
    return faultsInBody(block, inner);
  });
  return [
    ...strange.map((each) => gap('warning', notKnown(`The argument \`${each.name}\``), spanOf(each.file, each))),
    ...ofBlocks,
  ];
}

/** Its syntax errors, and every name in it that is not listed here. */
export function faultsIn(path: string, parsed: ParsedFile, shape: Shape): Diagnostic[] {
  const strange = parsed.calls.filter((call) => !FUNCTIONS.has(call.name) && !isFunction(functionNameOf(call)));
  return [
    ...parsed.diagnostics,
    ...faultsInBody(parsed, shape),
    ...strange.map((call) => gap('warning', notKnown(`The function \`${call.name}\``), spanOf(path, call))),
  ];
}
