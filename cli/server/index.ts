export { folderRoutes } from './folder-routes.js';
export { requestHandler } from './requests.js';
