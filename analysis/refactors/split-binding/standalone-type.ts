import { standingOf, type Configuration, type Module } from '../../../parser/index.js';
import { releaseFor, SECURITY_GROUP_RULES, type Binding } from '../../knowledge/index.js';

/** The row's own type, or the older type of security group rule where a provider in use has only that. */
export function standaloneType(configuration: Configuration, module: Module, binding: Binding): string {
  const release = binding.shape === 'rules' ? releaseFor(binding) : undefined;
  const standing = release && standingOf(configuration, module, release);
  return standing === 'before' || standing === 'mixed' ? SECURITY_GROUP_RULES.legacy.type : binding.standalone;
}
