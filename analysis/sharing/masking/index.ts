import {
  createLocator,
  distinct,
  folderOf,
  InputError,
  inputKind,
  remembered,
  type Files,
  type Location,
} from '../../../parser/index.js';
import { applyEdits, editText } from '../../editing/index.js';
import { loadBlockSchema } from '../../knowledge/index.js';
import { isDocument, type Project } from '../../project/index.js';
import type { Inputs, Selection } from '../inputs.js';
import { selectedIds, selectionOf } from '../selection.js';
import { variableFilesOf } from '../values.js';
import { findSecrets } from './find.js';
import { copiesIn, createMasks, isMask, masksFor, patternOf, type Mask } from './masks.js';
import { isDistinctive, looksGenerated, type Secret } from './secret.js';
import { instanceKeysIn, readSource, type Source } from './source.js';
import { maskEdits, type MaskedFiles } from './steps.js';

export { holdsMask } from './masks.js';

/** Where a secret stands, and what it is called. */
export interface SecretPlace extends Location {
  readonly name: string;
}

export interface Masked {
  readonly inputs: Inputs;
  readonly places: readonly SecretPlace[];
}

type Known = Pick<Project, 'loader'> & { readonly caches: Pick<Project['caches'], 'tables'> };

async function addSchemas(
  { path, parsed, unread, schemas }: Source,
  files: Files,
  { loader, caches }: Known,
): Promise<void> {
  const blocks = [...(parsed?.blocks ?? []), ...unread.map(({ header }) => header)];
  if (!blocks.length) return;
  try {
    const module = loader.load(folderOf(path));
    for (const block of blocks) schemas.set(block, await loadBlockSchema(files, module, block, caches.tables));
  } catch (error) {
    // Input that cannot be diagnosed can be shared all the same, and names and shapes still count.
    if (!(error instanceof InputError)) throw error;
  }
}

/** The sources of the files as they are, and then after each step. A text that stays is read once. */
function sourcesByStep(inputs: Inputs): Source[][] {
  const variableFiles = variableFilesOf(inputs);
  const read = new Map<string, Map<string, Source>>();
  const sourceOf = ([path, text]: readonly [string, string]): Source =>
    remembered(
      remembered(read, path, () => new Map<string, Source>()),
      text,
      () => readSource(path, text, variableFiles),
    );
  let { files } = inputs;
  return [[], ...inputs.simulation.map(({ edits }) => edits)].map((edits) => {
    files = applyEdits(files, edits);
    return [...files].map(sourceOf);
  });
}

function namesByValue(
  secrets: readonly Secret[],
  counts: (value: string, secret: Secret) => boolean,
): Map<string, string> {
  return new Map(
    secrets
      .toReversed()
      .flatMap((secret) =>
        secret.pieces
          .filter(({ value }) => !isMask(value) && counts(value, secret))
          .map(({ value }) => [value, secret.name] as const),
      ),
  );
}

function placesOf(files: Files, masks: readonly Mask[]): SecretPlace[] {
  const locate = createLocator(files);
  const firsts = new Map(masks.toReversed().map((mask) => [mask.secret, mask]));
  return masks
    .filter((mask) => firsts.get(mask.secret) === mask)
    .map((mask) => ({ ...locate(mask), name: mask.secret.name }));
}

function maskSelection(
  selection: Selection | undefined,
  inAddress: (address: string) => string,
): Selection | undefined {
  if (selection?.kind === 'edge') return { ...selection, path: selection.path.map(inAddress) };
  if (selection?.kind === 'node' && selection.others) return selectionOf(selectedIds(selection).map(inAddress));
  return selection && { ...selection, id: inAddress(selection.id) };
}

/** The keys in the addresses of a plan, DOT or an error, which come from state and stand in no source. */
export function instanceKeysOf(files: Files): string[] {
  const documents = [...files.values()].filter((text) => isDocument(inputKind(text)));
  return distinct(documents.flatMap(instanceKeysIn).map(({ text }) => text)).sort();
}

/** Some of the files, with a star for each character of a secret, so that every column stays. */
export async function starSecrets(files: Files, paths: readonly string[], known: Known): Promise<Files> {
  const sources = paths.map((path) => readSource(path, files.get(path) ?? '', new Set()));
  for (const source of sources) await addSchemas(source, files, known);
  const starred = [...findSecrets(sources)].map(([source, secrets]): [string, string] => {
    const { path, text } = source;
    const stars = masksFor(source, secrets, String).map((mask) => ({
      ...mask,
      text: text.slice(mask.start, mask.end).replace(/[^\r\n]/g, '*'),
    }));
    return [path, editText(text, stars)];
  });
  return new Map(starred);
}

/** The inputs with a mask in the place of each secret, in the files and in all that is said about them. */
export async function maskSecrets(inputs: Inputs, known: Known): Promise<Masked> {
  const [base = [], ...later] = sourcesByStep(inputs);
  const sources = distinct([...base, ...later.flat()]);
  for (const source of sources) await addSchemas(source, inputs.files, known);
  const found = findSecrets(sources);
  const secrets = [...found.values()].flat();
  const maskOf = createMasks(sources.map(({ text }) => text));
  const maskerFor = (names: ReadonlyMap<string, string>): ((source: Source) => Mask[]) => {
    const pattern = patternOf(names.keys());
    return (source) => masksFor(source, [...(found.get(source) ?? []), ...copiesIn(source, pattern, names)], maskOf);
  };

  const masks = new Map<Source, Mask[]>();
  const maskAll = (step: readonly Source[], mask: (source: Source) => Mask[]): MaskedFiles => {
    const byPath = new Map(step.map((source) => [source.path, remembered(masks, source, () => mask(source))]));
    const masksIn = (path: string): Mask[] => byPath.get(path) ?? [];
    return { masksIn, files: new Map(step.map(({ path, text }) => [path, editText(text, masksIn(path))])) };
  };
  const spreading = namesByValue(
    secrets,
    (value, { spreads }) => (spreads && isDistinctive(value)) || looksGenerated(value),
  );
  const first = maskAll(base, maskerFor(spreading));

  // A fix may move a secret to where nothing shows that it is one. So all that the files hide stays hidden after it.
  const shown = [...first.files.values()].join('\n');
  const hidden = namesByValue(secrets, (value) => spreading.has(value) || !shown.includes(value));
  const [maskLater, anyHidden] = [maskerFor(hidden), patternOf(hidden.keys())];
  const steps = [first, ...later.map((step) => maskAll(step, maskLater))];
  const inText = (text: string): string => text.replace(anyHidden, maskOf);
  const inAddress = (text: string): string =>
    editText(
      text,
      masksFor({ path: '', text }, copiesIn({ passages: instanceKeysIn(text) }, anyHidden, hidden), maskOf),
    );

  const simulation = inputs.simulation.map((step, i) => ({
    ...step,
    title: inText(step.title),
    edits: maskEdits(step.edits, steps[i] ?? first, steps[i + 1] ?? first),
    cuts: step.cuts.map((cut) => ({ ...cut, from: inAddress(cut.from), to: inAddress(cut.to) })),
  }));
  const [replace, change] = [inputs.replace.map(inAddress), inputs.change?.map(inAddress)];
  const selection = maskSelection(inputs.selection, inAddress);
  const anySpreading = patternOf(spreading.keys());
  const places = placesOf(
    inputs.files,
    base.flatMap((source) => masks.get(source) ?? []),
  );
  return {
    inputs: { ...inputs, files: first.files, replace, change, selection, simulation },
    // A secret may be the key of another.
    places: places.map((place) => ({ ...place, name: place.name.replace(anySpreading, maskOf) })),
  };
}
