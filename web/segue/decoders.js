// What the Worker does for the worklet: it fetches the package, keeps its audio as it came, and decodes pieces of it.

import { SegueError } from './error.js';
import { Package } from './package.js';
import { Wasm, fileOfBytes } from './wasm.js';

/** @typedef {{rate: number, channels: number, frames: number}} Format */
/** @typedef {Map<string, Uint8Array | Format>} Files By path: a document's bytes, or an audio source's format. */

export class Decoders {
    #package;
    #wasm;
    /** @type {Map<string, {bytes: Uint8Array, format?: Format}>} */
    #audio = new Map();
    /** @type {Map<number, number>} A pointer to the decoder of each file that the engine has open. */
    #decoders = new Map();

    /**
     * @param {ArrayBuffer} code
     * @param {string} url
     */
    constructor(code, url) {
        this.#package = new Package(url);
        this.#wasm = new Wasm(code, (path) => fileOfBytes(this.#source(path).bytes));
    }

    /**
     * Fetches what an engine needs to open.
     * @returns {Promise<Files>}
     */
    async fetchSetup() {
        const paths = ['catalog.json', 'profile.json'];
        const documents = await Promise.all(paths.map((path) => this.#package.fetch(path)));
        return new Map(paths.map((path, index) => [path, documents[index]]));
    }

    /**
     * Fetches what an engine needs to load these resources, or with no IDs all.
     * @param {string[] | undefined} ids
     */
    async fetchResources(ids) {
        /** @type {Files} */
        const files = new Map();
        await this.#package.fetchResources(ids, ({ kind, path }, bytes) => {
            if (kind === 'audio-source' && !this.#audio.has(path)) {
                this.#audio.set(path, { bytes });
            }
            files.set(path, kind === 'audio-source' ? this.#format(path) : bytes);
        });
        return files;
    }

    /**
     * Gives interleaved floats, as bytes.
     * @param {number} file Names one reader of the source, until it is closed.
     * @param {string} path
     * @param {number} first
     * @param {number} frames
     */
    decode(file, path, first, frames) {
        const decoder = this.#decoders.get(file) ?? this.#wasm.call('web_open_decoder', path);
        this.#expect(decoder !== 0);
        this.#decoders.set(file, decoder);
        const frameBytes = this.#format(path).channels * Float32Array.BYTES_PER_ELEMENT;
        return this.#withMemory(frames * frameBytes, (samples) => {
            const decoded = this.#wasm.call('web_decode', decoder, first, frames, samples);
            this.#expect(decoded >= 0);
            return new Uint8Array(this.#wasm.buffer, samples, decoded * frameBytes).slice();
        });
    }

    /** @param {number} file */
    close(file) {
        if (this.#decoders.has(file)) {
            this.#wasm.call('web_close_decoder', this.#decoders.get(file));
            this.#decoders.delete(file);
        }
    }

    /** Answers a moment later. A worklet has no timers of its own. */
    pause() {
        return new Promise((resolve) => setTimeout(resolve, 1));
    }

    /** @param {string} path */
    #source(path) {
        return /** @type {{bytes: Uint8Array, format?: Format}} */ (this.#audio.get(path));
    }

    /** @param {string} path */
    #format(path) {
        return (this.#source(path).format ??= this.#withMemory(3 * Float64Array.BYTES_PER_ELEMENT, (format) => {
            this.#expect(this.#wasm.call('web_probe', path, format) !== 0);
            const [rate, channels, frames] = new Float64Array(this.#wasm.buffer, format, 3);
            return { rate, channels, frames };
        }));
    }

    /** @param {boolean} succeeded */
    #expect(succeeded) {
        if (!succeeded) {
            const [status, ...cause] = this.#wasm.takeReply().split(' ');
            throw new SegueError(status, cause.join(' '));
        }
    }

    /**
     * @template Result
     * @param {number} bytes
     * @param {(pointer: number) => Result} use
     */
    #withMemory(bytes, use) {
        const pointer = this.#wasm.allocate(bytes);
        try {
            return use(pointer);
        } finally {
            this.#wasm.call('free', pointer);
        }
    }
}
