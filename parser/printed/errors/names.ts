// The names and places in an error. Each pattern takes a name from where Terraform puts one, and so never a value.
import { distinct } from '../../source/index.js';
import type { StepAction } from '../model.js';
import type { ErrorCause, ErrorText, PrintedError, PrintedPlace } from './model.js';
import { anyOf } from './phrases.js';

type Names = Omit<PrintedError, 'cause'>;

const MOST_LISTED = 100;

const KEY = String.raw`(?:\[(?:\d+|"[^"]{0,200}")\])?`;
export const ADDRESS = String.raw`(?:module\.[\w-]+${KEY}\.){0,32}(?:data\.)?[a-z][a-z\d]*_[\w-]+\.[\w-]+${KEY}`;
/** These two errors name their object in the detail. */
const ADDRESS_IN_MESSAGE = new RegExp(
  String.raw`(?:When expanding the plan for |To work with )(${ADDRESS})(?: to include| \(| its original)`,
);

const CONTEXT = /^(resource|data|ephemeral|module|output|variable|provider|dependency) "([\w-]+)"(?: "([\w-]+)")?/;
const PREFIXES: Readonly<Record<string, string>> = { resource: '', variable: 'var.' };
/** A line that is indented further is a part of some local's value. */
const LOCAL_LINE = /^ *\d+: {1,3}([A-Za-z_][\w-]*) *=/m;

const VERBS: readonly (readonly [StepAction, RegExp])[] = [
  ['delete', /^(delet|destroy|remov|detach|uninstall)/],
  ['create', /^(creat(?!ing\/updating)|launch|install|add|attach)/],
  ['update', /^(updat|modif|upgrad)/],
];
const VERB_LEAD = /^(?:error:? |failed to |unable to |could not |cannot |while |when |waiting (?:for|to) )*/;
const AWAITED = /^(?:error:? )?waiting for [^:]{0,200}?\b(creat|delet|updat)(?:e|ed|ion|ing)\b/;

const captured = (pattern: RegExp, text: string | undefined): string | undefined => pattern.exec(text ?? '')?.[1];

export const addressIn = (message: string): string | undefined => captured(ADDRESS_IN_MESSAGE, message);

export function blockOf({ context, excerpt }: ErrorText): string | undefined {
  if (context === 'locals') {
    const name = captured(LOCAL_LINE, excerpt);
    return name && `local.${name}`;
  }
  const [, keyword, first, second] = CONTEXT.exec(context ?? '') ?? [];
  if (!keyword || !first) return undefined;
  return (PREFIXES[keyword] ?? `${keyword}.`) + (second ? `${first}.${second}` : first);
}

/** Providers start with what they were doing: "creating …", "Error deleting …", "waiting for … delete". */
export function actionIn(message: string): StepAction | undefined {
  const opening = message.slice(0, 400).toLowerCase();
  const verb = captured(AWAITED, opening) ?? opening.replace(VERB_LEAD, '');
  return VERBS.find(([, pattern]) => pattern.test(verb))?.[0];
}

/** Any other verb, or the status of a call, tells that a step failed but not which. Reading is a part of the plan. */
const OF_STEP = anyOf(
  '^(error:? )?(?!reading|missing|parsing|loading|validating|configuring|retrieving|refreshing|conflicting)[a-z]{3,}ing\\b',
  'Status ?(Code)?[=:] ?[45]\\d\\d|googleapi: Error \\d|api error \\w|unexpected (status|state)|\\w{4}Exception: |Code="',
);

export const tellsOfStep = (message: string): boolean => !!actionIn(message) || OF_STEP.test(message);

function movesIn(detail: string): PrintedPlace[] {
  const places: PrintedPlace[] = [];
  for (const line of detail.split('\n', MOST_LISTED)) {
    const [, file, number] = /^ *- (\S[^,]{0,300}):(\d{1,9}),\d+/.exec(line) ?? [];
    if (file) places.push({ file, line: Number(number) });
  }
  return places;
}

const folderOfUnit = (path: string): string => path.replace(/(^|[\\/])[\w.-]+\.hcl(\.json)?$/, '') || '.';

function loopIn(message: string): Names {
  const loop = captured(/cycle between \w+: (\S+(?: -> \S+)+)/, message);
  return loop ? { units: distinct(loop.split(' -> ', MOST_LISTED).map(folderOfUnit)) } : {};
}

function dependencyIn(message: string): Names {
  const [, target, unit] = /(?:^| )(\S+) is a dependency of (\S+) but detected/.exec(message) ?? [];
  const name = captured(/resolving dependency "([\w-]+)"/, message);
  return {
    ...(name && { block: `dependency.${name}` }),
    ...(target && unit && { unit: folderOfUnit(unit), units: [folderOfUnit(target)] }),
  };
}

/** Terragrunt sums up its errors as `FILE:LINE,COLUMNS: message`. */
export function placeInUnit(message: string): PrintedPlace | undefined {
  const [, file, line] = /^(\S{1,500}\.hcl):(\d{1,9}),[\d,-]+: /.exec(message) ?? [];
  return file ? { file, line: Number(line) } : undefined;
}

function readerIn({ excerpt }: ErrorText, place: PrintedPlace | undefined): Names {
  const name = captured(/\bdependency\.([\w-]+)\.outputs\b/, excerpt);
  // An included file serves many units, so it names none.
  const isUnit = !!place && /(^|[\\/])terragrunt\.hcl$/.test(place.file);
  return { ...(name && { block: `dependency.${name}` }), ...(isUnit && { unit: folderOfUnit(place.file) }) };
}

/** The attribute that "Unsupported attribute" names, where the source reads it as an output of another root. */
export function missingOutputIn({ excerpt }: ErrorText, message: string): string | undefined {
  const name = captured(/does not have an attribute named "([\w-]+)"/, message);
  const reads = excerpt?.includes(`.outputs.${name}`) || excerpt?.includes(`.outputs["${name}"]`);
  return reads ? name : undefined;
}

function providerIn({ address }: ErrorText, message: string): string | undefined {
  const source = captured(/provider(?:\[| )"((?:[\w.-]+\/){1,2}[\w-]+)"/i, `${address ?? ''} ${message}`);
  return source?.split('/').at(-1);
}

/** What an error of this cause names besides its address, place and block. */
export function namesFor(cause: ErrorCause, text: ErrorText, message: string, place?: PrintedPlace): Names {
  switch (cause) {
    case 'move-cycle':
      return { moves: movesIn(text.detail) };
    case 'unit-cycle':
      return loopIn(message);
    case 'unit-without-outputs':
      return dependencyIn(message);
    case 'unread-dependency':
      return readerIn(text, place);
    case 'missing-output':
      return { ...readerIn(text, place), attribute: missingOutputIn(text, message) };
    case 'unknown-count':
      return { attribute: captured(/(?:Invalid |["'])(count|for_each|enabled)\b/, message) ?? 'count' };
    case 'inconsistent-plan':
      return { attribute: captured(/produced an invalid new value for \.([a-z_]\w*)/, message) };
    case 'inconsistent-function':
    case 'missing-file':
      return {
        call:
          captured(/^Error in function call Call to function "(\w+)"/, message) ??
          captured(/while calling (\w+)\(/, text.excerpt) ??
          captured(/\b(file(?:base64)?(?:md5|sha\d+)?|templatefile)\(/, text.excerpt),
      };
    case 'provider-unconfigured':
    case 'provider-on-localhost':
    case 'provider-removed':
      return { provider: providerIn(text, message) };
    default:
      return {};
  }
}
