import {
  Activity,
  Box,
  Boxes,
  Braces,
  ChartColumn,
  Container,
  Cpu,
  Database,
  FileCode,
  Folder,
  Globe,
  HardDrive,
  KeyRound,
  Layers,
  MessagesSquare,
  Network,
  Package,
  Plug,
  Rocket,
  Search,
  Shield,
  Split,
  UserRound,
  Wrench,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import type { Category, GroupKind, ViewNode } from '../../analysis/index.js';
import type { NodeKind } from '../../parser/index.js';

const BY_CATEGORY: Readonly<Record<Category, LucideIcon>> = {
  network: Network,
  traffic: Split,
  dns: Globe,
  compute: Cpu,
  function: Zap,
  container: Container,
  storage: HardDrive,
  database: Database,
  identity: UserRound,
  security: Shield,
  secret: KeyRound,
  messaging: MessagesSquare,
  monitoring: Activity,
  analytics: ChartColumn,
  delivery: Rocket,
  utility: Wrench,
};

export const BY_GROUP: Readonly<Record<GroupKind, LucideIcon>> = {
  module: Package,
  file: FileCode,
  service: Boxes,
  type: Boxes,
  batch: Layers,
};

const BY_KIND: Readonly<Partial<Record<NodeKind, LucideIcon>>> = {
  data: Search,
  provider: Plug,
  module: Package,
  root: Folder,
  variable: Braces,
  local: Braces,
  output: Braces,
};

export function iconOf({ category, fold, kind }: ViewNode): LucideIcon {
  if (category) return BY_CATEGORY[category];
  return fold ? BY_GROUP[fold.kind] : (BY_KIND[kind] ?? Box);
}
