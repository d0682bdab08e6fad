import type {
  Attribute,
  Block,
  Diagnostic,
  Expression,
  ModuleSource,
  ParsedFile,
  Site,
  Span,
  VariableSetting,
} from '../../../parser/index.js';
import type { FunctionRuntime, Meter, Value } from '../../evaluate/index.js';
import type { UnitOutputUse } from '../output-read.js';
import type { DiskPlace, ProcessEnvironment } from '../place.js';
import type { StackedFiles } from './stacked-files.js';

/** What is the same for every unit and stack of a workspace. */
export interface Repository {
  readonly disk: DiskPlace;
  readonly files: StackedFiles;
  readonly parse: (path: string) => ParsedFile | undefined;
  readonly runtime: FunctionRuntime;
  readonly processEnvironment: ProcessEnvironment;
}

/** What evaluating the files of one unit or stack needs. */
export interface UnitContext extends Repository {
  readonly unit: string;
  readonly meter: Meter;
  /** How often a function has taken the folder that was opened for the top of the repository. */
  readonly guesses: { count: number };
  /** The unit's merged defaults, which go before each file's own. None while the units are put in order. */
  readonly features: ReadonlyMap<string, Value>;
  /** The variables of the environment that have replaced a default. */
  readonly overriding: Set<string>;
  readonly diagnostics: Diagnostic[];
}

/** From where a file is read. */
export interface Standpoint {
  /** The folder that `get_terragrunt_dir` gives. */
  readonly folder: string;
  readonly isIncluded: boolean;
  readonly depth: number;
}

/** One file, evaluated on demand. */
export interface UnitFile {
  /** Where Terragrunt sees it, which may be in a copy that a stack makes. */
  readonly path: string;
  readonly parsed: ParsedFile;
  readonly evaluate: (attribute: Attribute) => Value;
  readonly locals: () => Value;
  readonly includes: () => readonly Include[];
}

export interface Include {
  readonly block: Block;
  /** Undefined when its path cannot be told, or is not among the files. */
  readonly file: UnitFile | undefined;
}

/** An argument that is set, and not to null. */
export interface Setting {
  readonly value: Value;
  readonly span: Span;
  /** Undefined for a member of an object that stands for a block. */
  readonly expression?: Expression | undefined;
  /** The value of a part of that expression. */
  readonly evaluate: (part: Expression) => Value;
}

/** A block, or an object that is given in its place. */
export interface Section {
  readonly span: Span;
  readonly get: (name: string) => Setting | undefined;
}

export interface UnitDependency {
  readonly folder: string;
  readonly kind: 'implicit' | 'explicit';
  readonly site: Site;
  /** Whether its `enabled` cannot be told. */
  readonly isDoubtful: boolean;
  /** For a `dependency` block: what it does while the other unit has no outputs. Without it, Terragrunt stops. */
  readonly whileUnapplied?: 'skips' | 'mocks' | 'mocks-for-plan' | 'mocks-some-commands' | undefined;
  /** The names of its `mock_outputs`. Undefined where they cannot be told. */
  readonly mocked?: readonly string[] | undefined;
}

export const IF_EXISTS = ['overwrite', 'overwrite_terragrunt', 'error', 'skip'] as const;
type IfExists = (typeof IF_EXISTS)[number];

export interface GeneratedFile {
  /** From the folder that Terraform runs in. */
  readonly name: string;
  readonly text: string;
  readonly span: Span;
  /** What becomes of a file of that name which is there already. */
  readonly ifExists: IfExists;
}

/** A file that `-var-file` names. */
export interface VariableFile {
  readonly path: string;
  readonly text: string;
  /** The block that generates it. */
  readonly origin?: Span | undefined;
}

export interface UnitInputs {
  /** The inputs as `TF_VAR_NAME`, which is how Terragrunt passes them. */
  readonly settings: readonly VariableSetting[];
  /** Those that no text can stand for: they are sensitive, or known in part. */
  readonly values: ReadonlyMap<string, Value>;
  /** Whether these surely are all. */
  readonly isWhole: boolean;
}

/** What `extra_arguments` adds to Terraform's command and environment. */
export interface ExtraArguments {
  readonly variables: readonly VariableSetting[];
  readonly variableFiles: readonly VariableFile[];
  /** What `-backend-config` sets. */
  readonly backendConfig: Value;
}

export interface RemoteState {
  readonly backend: string | undefined;
  readonly config: Value | undefined;
  /** Whether Terragrunt writes the `backend` block, and does not only complete it. */
  readonly isGenerated: boolean;
  /** Stands for that block, without its settings. Undefined where it cannot be told what is written. */
  readonly file: GeneratedFile | undefined;
}

export interface UnitModule {
  /** The folder of its module. Undefined for one that is downloaded, or whose source cannot be told. */
  readonly moduleFolder: string | undefined;
  /** The folder that a local `source` has Terragrunt copy: the part before `//`. */
  readonly copiedFolder: string | undefined;
  readonly remoteSource: ModuleSource | undefined;
  /** Whether a file of the unit's folder or of a local module reaches the folder that Terraform runs in. */
  readonly isCopied: (path: string) => boolean;
}

/** A folder with a `terragrunt.hcl`, with its includes merged in. */
export interface Unit extends UnitModule {
  readonly folder: string;
  /** Where its own files are. For a unit of a stack, that is the folder which is copied. */
  readonly filesFolder: string;
  /** The start of its file. For a part of a stack that cannot be read, the block that asks for it. */
  readonly span: Span;
  readonly isUnread: boolean;
  readonly dependencies: readonly UnitDependency[];
  /** Those of the files that it reads. They are no part of a run's order, and yet a loop through one fails. */
  readonly unordered: readonly UnitDependency[];
  readonly outputUses: readonly UnitOutputUse[];
  /** The first of its diagnostics that may hide a dependency. */
  readonly orderGap: Diagnostic | undefined;
  /** Whether an `exclude` block may take it out of a run. */
  readonly mayBeExcluded: boolean;
  readonly inputs: UnitInputs;
  readonly extra: ExtraArguments;
  readonly generated: readonly GeneratedFile[];
  /** Whether Terragrunt may add configuration that cannot be seen. */
  readonly isPartial: boolean;
  readonly state: RemoteState | undefined;
  /** Whether the name of its state may rest on a guess at the top of the repository. */
  readonly restsOnGuess: boolean;
  /** The paths of the files that it includes. */
  readonly includes: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}
