// The roots whose plan cannot be foretold.
import { modulesOf } from '../../../parser/index.js';
import type { Analysis, Evaluated } from '../analysis.js';

/** What could not be read would look as if it were deleted. */
function isBroken({ configuration, unreadFolders, firstApply }: Evaluated): boolean {
  const modules = modulesOf(configuration.scopes);
  const diagnostics = [
    ...modules.flatMap(({ files }) => files.flatMap(({ parsed }) => parsed.diagnostics)),
    ...firstApply.diagnostics,
  ];
  return (
    diagnostics.some(({ severity }) => severity === 'error') || modules.some(({ folder }) => unreadFolders.has(folder))
  );
}

/** Why no plan can be foretold. It completes "because …". */
export function obstacleIn(then: Analysis | undefined, now: Analysis): string | undefined {
  const [old, current] = [then?.subject.evaluated, now.subject.evaluated];
  const isUnread = ({ project, root }: Analysis): boolean => project.survey.units.get(root)?.isUnread === true;
  if (current && (isBroken(current) || isUnread(now))) return 'some of the source cannot be read';
  if (then && old && (isBroken(old) || isUnread(then))) return 'some of the earlier source cannot be read';
  if (!current?.configuration.root.module && now.project.survey.units.has(now.root))
    return 'the module of this unit is missing';
  const isOldMissing = then && !old?.configuration.root.module && then.project.survey.units.has(then.root);
  return isOldMissing ? 'the earlier module of this unit is missing' : undefined;
}

/** All that a root is made of, as text. */
function makingOf({ project, root, subject }: Analysis): string {
  const { loader, survey, files } = project;
  const scopes = subject.evaluated?.configuration.scopes;
  const folders = [root, ...(scopes ? modulesOf(scopes) : []).map(({ folder }) => folder)];
  const texts = folders.flatMap((folder) => loader.pathsIn(folder).toSorted()).map((path) => files.get(path));
  const unit = survey.units.get(root);
  const given = unit && [unit.remoteSource, unit.inputs.settings, unit.generated.map(({ text }) => text)];
  return JSON.stringify([texts, given, unit && files.get(unit.span.file)]);
}

export const isAsBefore = (then: Analysis | undefined, now: Analysis): boolean =>
  !!then && makingOf(then) === makingOf(now);
