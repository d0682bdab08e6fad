// The messages of `-json`, and the document of `validate -json`.
import type { PlannedAction, PlannedChange } from '../plan/index.js';
import { jsonFields, type JsonFields } from '../source/index.js';
import { isAddress } from './addresses.js';
import type { ErrorText } from './errors/model.js';
import { listOf, numberOf, objectIn, textOf } from './json-values.js';
import { secondsOf } from './log/prefixes.js';
import { STEP_ACTIONS } from './model.js';
import type { Progress, Reading, Statement } from './statement.js';
import { diagnosticStatements } from './text/diagnostic.js';

const STAGES = new Map<unknown, Progress['stage']>([
  ['apply_start', 'began'],
  ['apply_progress', 'running'],
  ['apply_complete', 'done'],
  ['apply_errored', 'failed'],
]);

const ACTIONS = new Map<unknown, PlannedAction>([
  ...STEP_ACTIONS.map((action) => [action, action] as const),
  ['replace', 'delete-create'],
  ['remove', 'forget'],
  ['forget', 'forget'],
  ['move', 'no-op'],
  ['import', 'no-op'],
  ['noop', 'no-op'],
]);

/** The other reasons have the same words as in a plan's JSON. */
const REASONS = new Map<unknown, string>([
  ['tainted', 'replace_because_tainted'],
  ['requested', 'replace_by_request'],
  ['cannot_update', 'replace_because_cannot_update'],
  ['replace_triggered_by', 'replace_by_triggers'],
]);

const asAddress = (value: unknown): string | undefined => [textOf(value) ?? ''].find(isAddress);
const addressOf = (resource: unknown): string | undefined => asAddress(jsonFields(resource)['addr']);

function changeOf(change: JsonFields): PlannedChange | undefined {
  const address = addressOf(change['resource']);
  if (!address) return undefined;
  const reason = textOf(change['reason']) ?? '';
  return {
    address,
    movedFrom: addressOf(change['previous_resource']),
    action: ACTIONS.get(change['action']) ?? 'unknown',
    reason: REASONS.get(reason) ?? /^(?:delete|read)_because_[a-z_]{1,40}$/.exec(reason)?.[0],
    isImported: !!change['importing'] || undefined,
  };
}

function progressOf(message: JsonFields, stage: Progress['stage']): Statement[] {
  const hook = jsonFields(message['hook']);
  const address = addressOf(hook['resource']);
  const action = STEP_ACTIONS.find((each) => each === hook['action']);
  if (!address || !action) return [];
  const [elapsed, id] = [numberOf(hook['elapsed_seconds']), textOf(hook['id_value'])];
  const time = secondsOf(textOf(message['@timestamp']) ?? '');
  return [{ kind: 'progress', stage, address, action, elapsed, id, time, isOwnTime: true }];
}

function diagnosticOf(value: unknown): Statement[] {
  const diagnostic = jsonFields(value);
  const [summary = '', detail = ''] = [textOf(diagnostic['summary']), textOf(diagnostic['detail'])];
  if (diagnostic['severity'] !== 'error') return diagnosticStatements('Warning', [summary]);
  if (summary.startsWith('Cycle:')) return diagnosticStatements('Error', summary.split('\n'));

  const [range, snippet] = [jsonFields(diagnostic['range']), jsonFields(diagnostic['snippet'])];
  const [file, line] = [textOf(range['filename']), numberOf(jsonFields(range['start'])['line'])];
  const firstLine = numberOf(snippet['start_line']) ?? 1;
  const code = textOf(snippet['code'])?.split('\n') ?? [];
  const notes = listOf(snippet['values']).map(jsonFields);
  const excerpt = [
    ...code.map((text, index) => `  ${firstLine + index}: ${text}`),
    ...notes.map((note) => `    │ ${textOf(note['traversal'])} ${textOf(note['statement'])}`),
  ];
  const error: ErrorText = {
    summary: summary.trim().replaceAll('\n', ' '),
    detail,
    address: asAddress(diagnostic['address']),
    place: file && line ? { file: file.replaceAll('\\', '/'), line: Math.trunc(line) } : undefined,
    context: textOf(snippet['context']),
    excerpt: excerpt.join('\n') || undefined,
  };
  return [{ kind: 'error', error }];
}

function summaryOf(changes: JsonFields): Statement {
  const count = (name: string): number => numberOf(changes[name]) ?? 0;
  const [add, change, destroy] = [count('add'), count('change'), count('remove')];
  if (changes['operation'] === 'plan') return { kind: 'counts', counts: { add, change, destroy } };
  return { kind: 'applied', isDestroy: changes['operation'] === 'destroy', steps: add + change + destroy };
}

function statementsOf(message: JsonFields): Statement[] {
  const stage = STAGES.get(message['type']);
  if (stage) return progressOf(message, stage);
  switch (message['type']) {
    case 'version':
      return [{ kind: 'version' }];
    case 'refresh_start':
      return [{ kind: 'refresh' }];
    case 'planned_change':
      return [{ kind: 'change', change: changeOf(jsonFields(message['change'])), isJson: true }];
    case 'resource_drift': {
      const change = changeOf(jsonFields(message['change']));
      return change ? [{ kind: 'drift', address: change.address, isGone: change.action === 'delete', names: [] }] : [];
    }
    case 'change_summary':
      return [summaryOf(jsonFields(message['changes']))];
    case 'log':
      return /^\s*Interrupt received\./.test(textOf(message['@message']) ?? '') ? [{ kind: 'interrupted' }] : [];
    case 'diagnostic':
      return diagnosticOf(message['diagnostic']);
    default:
      return listOf(message['diagnostics']).flatMap(diagnosticOf);
  }
}

const OWN_KEY = /"(?:@level|@message|@module|diagnostics?|error_count|valid|format_version)": ?/;

/** One message, on one line or laid out over several as `validate -json` and `jq` do. */
export function readJson(lines: readonly string[], from: number): Reading | undefined {
  const first = lines[from]?.trimStart() ?? '';
  if (first.startsWith('{"'))
    return OWN_KEY.test(first) ? { statements: statementsOf(objectIn(first)), next: from + 1 } : undefined;
  if (first !== '{' || !OWN_KEY.test(lines[from + 1] ?? '')) return undefined;
  let [end, depth] = [from, 0];
  do {
    const text = lines[end++]?.trimStart() ?? '';
    if (!/^["{}[\]]|^(?:-?\d|true|false|null|$)/.test(text)) return { statements: [], next: end - 1 };
    depth += Number(text.endsWith('{')) - Number(text.startsWith('}'));
  } while (depth > 0 && end < lines.length);
  return { statements: statementsOf(objectIn(lines.slice(from, end).join('\n'))), next: end };
}
