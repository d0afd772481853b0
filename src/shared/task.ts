export interface Progress {
  stage: string;
  fraction: number;
  secondsLeft?: number;
}

/** What long work is given, to say how far it is and to learn that it should stop. */
export interface Task {
  /** Aborted on cancel, for waits that should end at once. */
  signal?: AbortSignal;
  /** Gives the event loop a turn now and then, and rejects once the work is cancelled. */
  report(progress: Progress): Promise<void>;
}

const PAUSE_EVERY_MS = 25;
/** A timer idles for a millisecond or more, but a window has nothing else. */
const afterEvents: (callback: (value?: unknown) => void) => unknown = globalThis.setImmediate ?? setTimeout;

export function createTask(signal: AbortSignal, onProgress: (progress: Progress) => void): Task {
  let lastPause = Number.NEGATIVE_INFINITY;
  let lastStage = '';
  return {
    signal,
    async report(progress: Progress): Promise<void> {
      if (progress.stage !== lastStage || performance.now() - lastPause > PAUSE_EVERY_MS) {
        onProgress(progress);
        await new Promise((resolve) => afterEvents(resolve));
        lastPause = performance.now();
        lastStage = progress.stage;
      }
      signal.throwIfAborted();
    },
  };
}

/** For work that nobody watches or cancels, but that must let the core answer meanwhile. */
export const yielding = (): Task => createTask(new AbortController().signal, () => {});
