import { visit } from 'jsonc-parser';
import { fileName, folderOf, type Expression, type Range } from '../../../parser/index.js';
import { isTemplatePath } from '../../project/index.js';
import { secretsInText, type CertaintyOf } from './in-text.js';
import { GAP, piecesOf, plainPassage, type Passage } from './passages.js';
import { ANY_MODULE, walkSource, type Place, type Visitor } from './places.js';
import { certaintyOfName, countsAsSecret, surer, type Certainty, type Secret } from './secret.js';
import type { Source } from './source.js';
import { secretsInUnread } from './unread-blocks.js';

/** Of the strings and numbers in a JSON document, which then still decodes. Undefined for other text. */
function leavesOf(text: string): Range[] | undefined {
  if (!/^\s*[{[]/.test(text)) return undefined;
  const leaves: Range[] = [];
  const faults: number[] = [];
  visit(
    text,
    {
      onLiteralValue(value, start, length) {
        if (typeof value === 'string') leaves.push({ start: start + 1, end: start + length - 1 });
        if (typeof value === 'number') leaves.push({ start, end: start + length });
      },
      onError: (fault) => void faults.push(fault),
    },
    { disallowComments: true },
  );
  return faults.length ? undefined : leaves;
}

/** A text that is secret as a whole. A key is so only between its first and last line, which `secretsInText` finds. */
function wholly(passage: Passage, { name, certainty = 'hinted', mayBePlain, isFormat }: Place): Secret[] {
  if (!countsAsSecret(passage.text, certainty)) return [];
  const text = isFormat
    ? passage.text.replace(/%[-+# \d.[\]]*[a-z%]/gi, (verb) => GAP.repeat(verb.length))
    : passage.text;
  const leaves = leavesOf(text);
  const pieces = (leaves ?? [{ start: 0, end: text.length }]).flatMap((range) => piecesOf({ ...passage, text }, range));
  return [{ name, pieces, spreads: !mayBePlain && !leaves && !text.includes(GAP) }];
}

function inValue({ text }: Source, passage: Passage | undefined, value: Expression, place: Place): Secret[] {
  const { start, end } = value;
  if (value.kind === 'literal' && typeof value.value === 'number') {
    // A short number among plain settings is a port or a size, and its mask would pass for a real one.
    const isSure = place.certainty === 'declared' && !place.mayBePlain;
    const counts = isSure ? value.value > 1 : place.certainty !== 'hinted' && end - start > 5;
    return counts ? [{ name: place.name, pieces: [{ start, end, value: String(value.value) }], spreads: false }] : [];
  }
  if (value.kind === 'reference')
    return [{ name: place.name, pieces: [{ start, end, value: value.root }], spreads: true }];
  if (!passage) return [];
  // In JSON some strings are no templates, whatever they hold.
  const isVerbatim = value.kind === 'literal' && passage.text.includes(GAP);
  return wholly(isVerbatim ? plainPassage(text, { start: start + 1, end: end - 1 }) : passage, place);
}

type Origins = Omit<Visitor, 'onValue'>;

/** How often each module names each of its variables and locals. A simulation's later texts do not count again. */
function countReads(sources: readonly Source[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [path, text] of new Map(sources.toReversed().map((source) => [source.path, source.text]))) {
    for (const [origin] of text.matchAll(/\b(?:var|local)\.[\w-]+/g)) {
      const key = `${folderOf(path)} ${origin}`;
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}

/** Follows each secret back through locals, variables and module calls, until a pass finds no new origin. */
function traceOrigins(sources: readonly Source[]): Origins {
  const known = new Map<string, Certainty>();
  const unfollowed: string[] = [];
  const reads = countReads(sources);
  const origins: Origins = {
    isReadOnce: (module, origin) => reads.get(`${module} ${origin}`) === 1,
    certaintyOf: (module, origin) => known.get(`${module} ${origin}`),
    onOrigin(module, origin, certainty) {
      const key = `${module} ${origin}`;
      if (surer(known.get(key), certainty) === known.get(key)) return;
      known.set(key, certainty);
      unfollowed.push(key);
    },
  };
  do for (const source of sources) walkSource(source, { ...origins, onValue: () => undefined });
  while (unfollowed.splice(0).length);
  return origins;
}

/** An earlier value of a variable is as secret as the one in force. */
function commentedOut({ path, role, parsed }: Source, { kind, start }: Passage, { certaintyOf }: Origins): CertaintyOf {
  return (name) => {
    if (kind !== 'comment') return undefined;
    if (role !== 'configuration') return certaintyOf(ANY_MODULE, `var.${name}`);
    const block =
      name === 'default' ? parsed?.blocks.find((each) => each.start < start && start < each.end) : undefined;
    const [label] = block?.type === 'variable' ? block.labels : [];
    return label === undefined ? undefined : surer(certaintyOf(folderOf(path), `var.${label}`), certaintyOfName(label));
  };
}

function secretsIn(source: Source, origins: Origins): Secret[] {
  const { path, text, passages, role } = source;
  const name = fileName(path);
  if (role === 'data' && !isTemplatePath(path) && origins.certaintyOf(ANY_MODULE, `/${name}`))
    return wholly(plainPassage(text), { name, certainty: 'declared' });
  const byStart = new Map(passages.toReversed().map((passage) => [passage.start, passage]));
  const placed: Secret[] = [];
  const onValue = (value: Expression, place: Place): void =>
    void placed.push(...inValue(source, byStart.get(value.start), value, place));
  walkSource(source, { ...origins, onValue });
  return [
    ...placed,
    ...passages.flatMap((passage) => secretsInText(passage, commentedOut(source, passage, origins))),
    ...source.unread.flatMap((block) => secretsInUnread(text, block, source.schemas.get(block.header))),
  ];
}

/** What is a secret by its place, its name or its shape. These may overlap. */
export function findSecrets(sources: readonly Source[]): Map<Source, Secret[]> {
  const origins = traceOrigins(sources);
  return new Map(sources.map((source) => [source, secretsIn(source, origins)]));
}
