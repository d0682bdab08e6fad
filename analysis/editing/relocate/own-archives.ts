// An archive that a lookup packs can be written under any root, so its path may keep its spelling.
import { derivedOf, fileName, textOf, type Attribute, type Expression, type Module } from '../../../parser/index.js';
import { ARCHIVE } from '../../knowledge/index.js';
import { stepsAfter } from '../syntax.js';

const textsOf = (path: Expression): string[] =>
  (path.kind === 'template' ? path.parts : [path]).map((part) => textOf(part) ?? '');

function findOwnArchives({ declarations, files }: Module): Set<Attribute> {
  const source = files.map(({ text }) => text).join('\n');
  const isOwn = ({ value }: Attribute): boolean => {
    const texts = textsOf(value);
    const name = fileName(texts.at(-1) ?? '');
    // What spells the name too would go on reading the file in the old folder.
    return !!name && !texts.join('').includes('..') && source.indexOf(name) === source.lastIndexOf(name);
  };
  const references = [...declarations.values()].flatMap((declaration) => declaration.references);
  const outputs = references.flatMap((reference) => {
    const target = declarations.get(reference.target);
    if (target?.kind !== 'data' || target.type !== ARCHIVE.type) return [];
    const readsPath = stepsAfter(reference).some((step) => step.kind === 'attribute' && step.name === ARCHIVE.output);
    return readsPath ? (target.block.attributes.get(ARCHIVE.output) ?? []) : [];
  });
  return new Set(outputs.filter(isOwn));
}

/** The output paths of a root's archives that others know only by a reference. */
export const ownArchives = (module: Module): ReadonlySet<Attribute> => derivedOf(module, findOwnArchives);
