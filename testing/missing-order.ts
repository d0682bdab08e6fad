/** Networks that each lack the wait for their API. */
export const networksWithoutWait = (count) =>
  [
    'resource "google_project_service" "compute" {\n  service = "compute.googleapis.com"\n}\n',
    ...Array.from({ length: count }, (_, i) => `resource "google_compute_network" "n${i}" {\n  name = "n${i}"\n}\n`),
  ].join('\n');
