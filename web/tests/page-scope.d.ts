// What the tests leave in a page, for their later scripts there.

declare const segue: import('../segue/segue.js').Segue;
declare const events: { event: string; frame: number; index?: number; section?: string; source?: string | null }[];
declare const recording: number[];

/** Records the mix from before the action until at least that long after it. */
declare function listen(action: () => unknown, seconds: number): Promise<void>;

/** Waits until that is true of a voice. */
declare function reach(
    voice: bigint | null,
    holds: (info: import('../segue/segue.js').VoiceInfo) => boolean,
): Promise<void>;
