import { parse } from 'jsonc-parser';
import { array, object, string } from 'zod/mini';
import { joinPath, type Files } from '../source/index.js';
import { MANIFEST_PATH } from './file-names.js';

const MANIFEST = object({ Modules: array(object({ Key: string(), Dir: string() })) });

/** Where `terraform init` put each module call, by its key: `eks.kms` for `module.eks.module.kms`. */
export function readManifest(files: Files, root: string): Map<string, string> {
  const text = files.get(joinPath(root, MANIFEST_PATH));
  const data = text ? MANIFEST.safeParse(parse(text)).data : undefined;
  return new Map(data?.Modules.map(({ Key, Dir }) => [Key, joinPath(root, Dir)]));
}
