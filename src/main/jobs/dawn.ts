/** Gives Node a browser's WebGPU. Dawn fails inside Electron, where a hidden window takes its place. */
export async function loadDawn(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  const { create, globals } = await import('webgpu').catch(() => {
    throw new Error('the optional package webgpu is not installed, or does not load on this system.');
  });
  Object.assign(globalThis, globals);
  const navigatorNow = Object.assign(globalThis.navigator ?? {}, { gpu: create([]) });
  Object.defineProperty(globalThis, 'navigator', { value: navigatorNow });
  return navigator.gpu;
}
