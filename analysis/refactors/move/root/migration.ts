import { joinPath } from '../../../../parser/index.js';
import { isManaged, listed, scriptNameOf, shellWord, stateScript, type RootMove } from '../../../editing/index.js';
import type { Migration } from '../../proposal.js';

function backendSteps({ folder, backend, existing }: RootMove): string[] {
  if (existing)
    return [
      `See that \`${folder}\` has the same provider versions, or later ones: an older one cannot read what a newer has stored.`,
    ];
  if (!backend || backend.type === 'local') return [];
  const isHosted = backend.type === 'cloud' || backend.type === 'remote';
  if (isHosted)
    return [`Check the workspace that \`${folder}\` names, and give it the variables and credentials that it needs.`];
  return [
    backend.name
      ? `If you run \`init\` with \`-backend-config\`, copy the lock file to \`${folder}\` and do so there too, with a \`${backend.name.setting}\` of its own.`
      : `Copy the lock file to \`${folder}\` and run \`init\` there, with \`-backend-config\` for a state of its own: the source does not say where the first one is.`,
  ];
}

export function migrationOf(move: RootMove, variableFiles: readonly string[]): Migration {
  const { folder, second, values, isGuarded, relocation, existing } = move;
  const script = `${folder}/${scriptNameOf(move)}`;
  const hasObjects = [...second].some(isManaged);
  const earlyApply = isGuarded
    ? 'an apply would forget the objects that leave'
    : '`required_version` rules out `removed` blocks, so an apply would destroy the objects that leave';
  const changes = relocation.respelt.length ? `, but for ${listed(relocation.respelt)}` : '';
  const theirFiles = existing ? `, and after \`--\` those of \`${folder}\`` : '';
  return {
    steps: [
      hasObjects
        ? `Apply the patch, and let no pipeline apply until the script has run: ${earlyApply}.`
        : 'Apply the patch.',
      ...backendSteps(move),
      `Save the script as \`${script}\`, unless it was written with the files.`,
      `In the first root, in each workspace, run \`bash ${shellWord(script)}\` with the names of any \`-var-file\` files${theirFiles}. Put \`-var\` values in such a file. It backs up both states, moves the objects, writes the values that they need to files that git ignores, and plans both roots.`,
      ...(hasObjects && isGuarded
        ? ['Once every state has been moved, delete the `removed` blocks. They need Terraform 1.7 or OpenTofu 1.10.']
        : []),
      ...(values.length
        ? ['When an output that crosses changes, run this script again, or pass the value on in your pipeline.']
        : []),
    ],
    script: stateScript(move, variableFiles),
    scriptFile: joinPath(relocation.root, scriptNameOf(move)),
    plan: `After the script, a plan in either root must change no object${changes}. A change of outputs is all that it may show.`,
  };
}
