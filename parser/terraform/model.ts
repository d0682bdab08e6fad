import type { Edge, Graph, GraphNode, Reference } from '../graph/index.js';
import type { Attribute, Block, ParsedFile } from '../hcl/index.js';
import type { Derivable, Diagnostic, Files, Span } from '../source/index.js';
import type { GivenModule } from './given-modules.js';
import type { ModuleSource } from './module-source.js';
import type { Move } from './moves.js';

export type DeclarationKind =
  'resource' | 'data' | 'ephemeral' | 'action' | 'variable' | 'local' | 'output' | 'module' | 'provider' | 'check';

export interface Declaration {
  /** Its place among the module's declarations. */
  readonly index: number;
  readonly kind: DeclarationKind;
  /** The address inside the module; for a provider, `provider.NAME` or `provider.NAME.ALIAS`. */
  readonly address: string;
  /** The resource type; empty for other kinds. */
  readonly type: string;
  readonly name: string;
  readonly span: Span;
  /** With override files merged in. For a local value, its `locals` block. */
  readonly block: Block;
  /** What defines a local value or an output. */
  readonly value: Attribute | undefined;
  readonly references: readonly Reference[];
  /** The check block that a data source is scoped to. */
  readonly check: string | undefined;
  readonly overridden: boolean;
}

export interface ProviderRequirement {
  readonly source: string | undefined;
  readonly version: string | undefined;
  readonly aliases: readonly string[];
  readonly span: Span;
}

/** Resources, data sources and their like of one type. One that names its `provider` is a group of its own. */
export interface TypeGroup {
  readonly type: string;
  readonly members: readonly [Declaration, ...Declaration[]];
}

export interface Import {
  readonly block: Block;
  /** The target's node id, relative to the module that holds the block. */
  readonly to: string;
  readonly references: readonly Reference[];
}

/** An edge that is the same wherever the module is called, and the cause of each copy. Its ends are declarations' indexes. */
export interface InnerEdge {
  readonly kind: 'references';
  readonly sites: Reference[];
  readonly edgeKind: 'implicit' | 'explicit';
  readonly from: number;
  readonly to: number;
}

/** A reference whose edges depend on the call tree, or that needs more than one plain edge. */
export interface OpenReference {
  readonly kind: 'open';
  readonly declaration: Declaration;
  readonly reference: Reference;
}

export type ModuleEdge = InnerEdge | OpenReference;

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly parsed: ParsedFile;
}

/** One folder's configuration. A module that is called twice is loaded once. */
export interface Module extends Derivable {
  readonly folder: string;
  /** Where its relative sources start. That is `folder`, unless a link leads there. */
  readonly realFolder: string;
  readonly files: readonly SourceFile[];
  /** Counts the files that a `.tofu` file hides, too. */
  readonly pathCount: number;
  readonly declarations: ReadonlyMap<string, Declaration>;
  /** The `module` blocks among the declarations. */
  readonly calls: readonly Declaration[];
  /** The declarations that have a type. Most questions about them need be asked of only one in each group. */
  readonly typeGroups: readonly TypeGroup[];
  readonly imports: readonly Import[];
  readonly moves: readonly Move[];
  /** Kept with the module, so that an edit resolves only the references of the edited one. */
  readonly edges: readonly ModuleEdge[];
  readonly requirements: ReadonlyMap<string, ProviderRequirement>;
  readonly diagnostics: readonly Diagnostic[];
}

/** One set of files, as modules. Every root of a repository shares it. */
export interface ModuleLoader {
  readonly files: Files;
  /** Every folder that holds configuration. */
  readonly folders: readonly string[];
  /** What has been loaded so far, together with what was known before. */
  readonly modules: ReadonlyMap<string, Module>;
  /** By `sourceKey`. */
  readonly givenModules: ReadonlyMap<string, GivenModule>;
  readonly pathsIn: (folder: string) => readonly string[];
  readonly load: (folder: string) => Module | undefined;
}

/** A module at one place in the call tree. */
export interface Scope {
  /** `module.a.module.b`; empty for the root. */
  readonly path: string;
  /** The path with a trailing dot, ready for an address. */
  readonly prefix: string;
  /** Undefined when the source is missing. */
  readonly module: Module | undefined;
  readonly caller:
    { readonly scope: Scope; readonly call: Declaration; readonly asked: ModuleSource | undefined } | undefined;
  readonly children: ReadonlyMap<string, Scope>;
  /** Fetched by `terraform init`, and so not the user's to edit. */
  readonly downloaded: boolean;
}

/** A declaration in a scope: what a graph node stands for. */
export interface Declared {
  readonly scope: Scope;
  readonly declaration: Declaration;
}

/** A resource that names itself. Whether Terraform rejects that depends on how many instances it has. */
export interface SelfReference extends Declared {
  readonly node: GraphNode;
  readonly reference: Reference;
  readonly rejectedFrom: 1 | 2;
}

/** A reference to something that is not declared. */
export interface MissingReference {
  /** Where the reference is written. */
  readonly scope: Scope;
  readonly from: GraphNode;
  readonly reference: Reference;
  /** The called module, when that exists and only the output is missing. */
  readonly outputOf: Scope | undefined;
}

export interface MissingAlias {
  readonly node: GraphNode;
  readonly provider: string;
  readonly span: Span;
}

export interface Configuration extends Derivable {
  readonly files: Files;
  readonly loader: ModuleLoader;
  readonly root: Scope;
  /** Every scope by path, callers first. */
  readonly scopes: ReadonlyMap<string, Scope>;
  /** Every loaded module by folder. Pass it to the next build, which then parses only what changed. */
  readonly modules: ReadonlyMap<string, Module>;
  readonly graph: Graph;
  /** By node index. A module call's vertices map to the call, in the caller's scope. */
  readonly declared: readonly (Declared | undefined)[];
  readonly selfReferences: readonly SelfReference[];
  /** From resources to the actions that run before they change. Only the apply graph has these, so `graph` does not. */
  readonly actionWaits: readonly Edge[];
  readonly missingReferences: readonly MissingReference[];
  readonly missingAliases: readonly MissingAlias[];
  readonly diagnostics: readonly Diagnostic[];
}
