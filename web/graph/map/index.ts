// Loaded on demand, with Cytoscape. Import only types from here in any other way.
import './map.css';

export type { MapCamera } from './camera.js';
export { MapCaption } from './MapCaption.js';
export { MapStage } from './MapStage.js';
