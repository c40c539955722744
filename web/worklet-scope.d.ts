// What an AudioWorklet's global scope has, which TypeScript's own libraries leave out.

declare const sampleRate: number;
declare const currentFrame: number;

declare class AudioWorkletProcessor {
    readonly port: MessagePort;
}

declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
