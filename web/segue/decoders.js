// What the Worker does for the worklet: it fetches the packages, keeps their audio as it came, and decodes pieces of it.

import { SegueError } from './error.js';
import { invoke } from './invoke.js';
import { Marshal } from './marshal.js';
import { Package } from './package.js';
import { callNative } from './stack.js';
import { Wasm } from './wasm.js';

/** @import { Downloads, Extent } from './downloads.js' */
/** @import { AudioInfo } from './generated/api.js' */

/** @typedef {{version: number, info: AudioInfo}} Source An audio file, whose `version` no other file or state of it has. */
/** @typedef {Map<string, Uint8Array | Source>} Files By path: a document's bytes, or an audio source. */
/** @typedef {Source & {downloads: Downloads, extent: Extent}} Kept */

/**
 * One reader of a source. It has no `pointer` before its first piece, nor after a read that failed.
 * @typedef {{path: string, kept: Kept, pointer: number, nextFrame: number, queue?: Promise<unknown>}} Decoder
 */

/** In a package of one file, audio takes a little more room than its length, and begins within a block. */
const CHECKSUMS = 4096 / 4092;
const BLOCK_BYTES = 4096;
/** What a codec may read beyond the share of the file that a piece is. */
const READ_AHEAD_BYTES = 16384;
const SHORT_OGG_BYTES = 280 << 10;
const OGG_END_BYTES = 80 << 10;

export class Decoders {
    #wasm;
    #package;
    #lastVersion = 0;
    /** @type {string[]} The packages that the first call has yet to add. */
    #addresses;
    /** @type {Map<string, Kept>} */
    #audio = new Map();
    /** @type {Set<string>} The IDs of all definitions that have been fetched. */
    #definitions = new Set();
    /** @type {Map<number, Decoder>} For each file that the engine has open. */
    #decoders = new Map();

    /**
     * @param {ArrayBuffer} code
     * @param {string[]} addresses
     */
    constructor(code, addresses) {
        this.#wasm = new Wasm(code);
        this.#package = new Package(this.#wasm);
        this.#addresses = [...addresses];
    }

    /**
     * Fetches what an engine needs to open.
     * @param {string[]} paths
     * @returns {Promise<Files>}
     */
    async fetchSetup(paths) {
        for (const address of this.#addresses.splice(0)) {
            await this.#package.add(address);
        }
        const documents = await Promise.all(paths.map((path) => this.#package.read(path)));
        return new Map(paths.map((path, index) => [path, documents[index]]));
    }

    /**
     * Fetches what an engine needs to load these resources, or with no IDs all. What is no ID is passed over.
     * @param {string[] | undefined} ids
     */
    async fetchResources(ids) {
        /** @type {Files} */
        const files = new Map();
        await this.#package.fetchResources(ids, async ({ id, kind, path }) => {
            const file = await (kind === 'audio-source' ? this.fetchSource(path) : this.#package.read(path));
            if (kind !== 'audio-source') {
                this.#definitions.add(id);
            }
            files.set(path, file);
            return file;
        });
        return files;
    }

    /**
     * Answers once an audio file's header has arrived, and goes on to fetch the rest. The catalog need not have it.
     * @param {string} path
     * @returns {Promise<Source>}
     */
    async fetchSource(path) {
        const { downloads } = this.#package;
        const old = this.#audio.get(path);
        if (old?.downloads !== downloads) {
            const { info, extent } = await this.#examine(path, downloads);
            const isSame = old && (await this.#isSame(path, old.downloads, downloads));
            if (this.#audio.get(path) === old) {
                this.#audio.set(path, { version: isSame ? old.version : ++this.#lastVersion, info, downloads, extent });
                downloads.complete(extent);
            }
        }
        const { version, info } = /** @type {Kept} */ (this.#audio.get(path));
        return { version, info };
    }

    /** @param {string} address */
    addPackage(address) {
        return this.#package.add(address);
    }

    /**
     * Fetches all that was fetched before.
     * @param {string[]} setup
     * @param {boolean} pastCache Whether the browser must ask the server again.
     * @returns {Promise<Files>}
     */
    async fetchAgain(setup, pastCache) {
        if (pastCache) {
            this.#package.refresh();
        }
        return new Map([...(await this.fetchSetup(setup)), ...(await this.fetchResources([...this.#definitions]))]);
    }

    /**
     * Gives interleaved samples, fewer than `frames` only at the end. It gives a promise only if it has to wait for
     * the file, and that holds up no other file's pieces.
     * @param {number} file Names one reader of the source, until it is closed.
     * @param {string} path
     * @param {number} version
     * @param {number} first
     * @param {number} frames
     * @returns {Float32Array | Promise<Float32Array>}
     */
    decode(file, path, version, first, frames) {
        const kept = /** @type {Kept} */ (this.#audio.get(path));
        if (!this.#decoders.has(file) && kept.version !== version) {
            throw new SegueError('file_error', 'it has changed since it was loaded');
        }
        const decoder = this.#decoders.get(file) ?? { path, kept, pointer: 0, nextFrame: -1 };
        this.#decoders.set(file, decoder);
        const next = () => this.#decodeOnArrival(file, decoder, first, frames);
        const piece = decoder.queue ? decoder.queue.then(next) : next();
        if (piece instanceof Promise) {
            const leave = () => {
                decoder.queue = decoder.queue === queue ? undefined : decoder.queue;
            };
            /** @type {Promise<unknown>} */
            const queue = (decoder.queue = piece.then(leave, leave));
        }
        return piece;
    }

    /** @param {number} file */
    close(file) {
        const decoder = this.#decoders.get(file);
        if (decoder) {
            this.#drop(decoder);
            decoder.kept.extent.readers.delete(file);
            this.#decoders.delete(file);
        }
    }

    /** Answers a moment later. A worklet has no timers of its own. */
    pause() {
        return new Promise((resolve) => setTimeout(resolve, 1));
    }

    /**
     * Opening an Ogg file reads both its ends, and all of a short one. Each try at that takes time from the music that
     * is playing, so those parts are fetched first.
     * @param {string} path
     * @param {Downloads} downloads
     */
    async #examine(path, downloads) {
        const { file, begin, end } = await downloads.run((attempt) => this.#locate(path, attempt));
        if (/\.(ogg|opus)$/i.test(path)) {
            const reach = end - begin <= SHORT_OGG_BYTES ? end - begin : OGG_END_BYTES;
            await Promise.all([file.fetch(begin, begin + reach), file.fetch(end - reach, end)]);
        }
        /** @type {AudioInfo} */
        const info = await downloads.run(() =>
            invoke(this.#wasm, 'segue_probe_audio', [path], { segue_files: this.#package.files }),
        );
        return { info, extent: { file, begin, end, seconds: info.frames / info.rate, readers: new Map() } };
    }

    /**
     * @param {string} path
     * @param {{lastRead?: {file: Extent['file'], offset: number}}} attempt
     */
    #locate(path, attempt) {
        const marshal = new Marshal(this.#wasm);
        try {
            const length = marshal.make('double');
            callNative(this.#wasm, 'web_touch_file', this.#package.files, path, length);
            if (!attempt.lastRead) {
                throw new SegueError('bad_audio', `${path}: not audio that Segue plays (it is empty)`);
            }
            const { file, offset: begin } = attempt.lastRead;
            return {
                file,
                begin,
                end: begin + Math.ceil(marshal.read('double', length) * CHECKSUMS) + 2 * BLOCK_BYTES,
            };
        } finally {
            marshal.free();
        }
    }

    /**
     * A file that can no longer be fetched as it was has changed.
     * @param {string} path
     * @param {Downloads} before
     * @param {Downloads} now
     */
    async #isSame(path, before, now) {
        const digest = () => {
            const marshal = new Marshal(this.#wasm);
            try {
                const result = marshal.make('uint64_t');
                callNative(this.#wasm, 'web_digest_file', this.#package.files, path, result);
                return marshal.read('uint64_t', result);
            } finally {
                marshal.free();
            }
        };
        const old = await (async () => before.run(digest))().catch(() => undefined);
        return old === (await now.run(digest));
    }

    /**
     * A read that fails costs the decoder, so one that goes straight on waits beforehand.
     * @param {number} file
     * @param {Decoder} decoder
     * @param {number} first
     * @param {number} frames
     */
    #decodeOnArrival(file, decoder, first, frames) {
        const { downloads, extent, info } = decoder.kept;
        const run = () =>
            downloads.run((attempt) => {
                const samples = this.#decoders.has(file) ? this.#decodeNow(decoder, first, frames) : new Float32Array();
                if (attempt.lastRead) {
                    extent.readers.set(file, attempt.lastRead.offset);
                    downloads.complete(extent);
                }
                return samples;
            });
        const from = extent.readers.get(file) ?? extent.begin;
        const share = ((extent.end - extent.begin) * frames) / info.frames;
        const to = Math.min(from + Math.ceil(2 * share) + READ_AHEAD_BYTES, extent.end);
        const waits = first === decoder.nextFrame && extent.file.firstGap(from, to) !== undefined;
        return waits ? extent.file.fetch(from, to).then(run) : run();
    }

    /**
     * @param {Decoder} decoder
     * @param {number} first
     * @param {number} frames
     */
    #decodeNow(decoder, first, frames) {
        const marshal = new Marshal(this.#wasm);
        const { channels } = decoder.kept.info;
        try {
            const result = marshal.make('size_t');
            if (decoder.pointer === 0) {
                callNative(this.#wasm, 'web_open_decoder', this.#package.files, decoder.path, result);
                decoder.pointer = marshal.read('size_t', result);
            }
            const samples = marshal.make('float', frames * channels);
            callNative(this.#wasm, 'web_decode', decoder.pointer, first, samples, frames, result);
            const done = marshal.read('size_t', result);
            decoder.nextFrame = first + done;
            return /** @type {Float32Array} */ (marshal.readArray('float', samples, done * channels));
        } catch (error) {
            this.#drop(decoder);
            throw error;
        } finally {
            marshal.free();
        }
    }

    /** @param {Decoder} decoder */
    #drop(decoder) {
        if (decoder.pointer !== 0) {
            this.#wasm.exports.web_close_decoder(decoder.pointer);
        }
        decoder.pointer = 0;
    }
}
