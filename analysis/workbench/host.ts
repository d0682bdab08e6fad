import {
  boundedCache,
  openProject,
  type Caches,
  type FileSource,
  type Project,
  type ProjectRequest,
} from '../project/index.js';

const MOST_DOCUMENTS = 2000;
const MOST_TABLES = 64;

/** Owns every cache. Nothing below it keeps anything from one project to the next. */
export interface Host {
  /** Parses, decodes and loads only what no earlier project has. */
  readonly open: (source: FileSource, request: ProjectRequest) => Promise<Project>;
}

export function createHost(): Host {
  let caches: Caches = {
    modules: new Map(),
    documents: boundedCache(MOST_DOCUMENTS),
    tables: boundedCache(MOST_TABLES),
  };
  return {
    async open(source, request) {
      const project = await openProject(source, request, caches);
      caches = project.caches;
      return project;
    },
  };
}
