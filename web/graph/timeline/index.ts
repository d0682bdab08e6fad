// Loaded on demand. Import only types from here in any other way.
import './timeline.css';

export { TimelineExport } from './TimelineExport.js';
export { TimelineStage } from './TimelineStage.js';
