import { parseHcl, parseHclJson, type Attribute } from '../hcl/index.js';
import { fileName, folderOf, type Diagnostic, type Files } from '../source/index.js';
import { isJsonPath, isVariablesPath } from './file-names.js';
import { VARIABLES_JSON } from './json-schema.js';

/** The root's variable values: `*.auto.tfvars` in name order, over `terraform.tfvars`. */
export function readVariableValues(
  files: Files,
  root: string,
): { values: Map<string, Attribute>; diagnostics: Diagnostic[] } {
  const isAuto = (path: string): number => Number(fileName(path).includes('.auto.'));
  const parsed = [...files.keys()]
    .filter((path) => isVariablesPath(path) && folderOf(path) === root)
    .sort()
    .sort((a, b) => isAuto(a) - isAuto(b))
    .map((path) =>
      isJsonPath(path)
        ? parseHclJson(path, files.get(path) ?? '', VARIABLES_JSON)
        : parseHcl(path, files.get(path) ?? ''),
    );
  return {
    values: new Map(parsed.flatMap(({ attributes }) => [...attributes])),
    diagnostics: parsed.flatMap(({ diagnostics }) =>
      diagnostics.map((diagnostic) => ({ ...diagnostic, hidesEdges: false })),
    ),
  };
}
