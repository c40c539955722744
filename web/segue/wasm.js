// One instance of segue.wasm: passes its arguments, takes its replies, and serves its files (native/host.h).

import { messageOf } from './error.js';
import { decode, encode } from './utf8.js';

/**
 * @typedef {object} OpenFile
 * @property {number} length
 * @property {(offset: number, most: number) => Uint8Array} read At least one byte from an offset within the file.
 * @property {(offset: number) => boolean} [ready] Whether the next 64 KiB can be read.
 * @property {() => void} [close]
 */

/** @typedef {number | bigint | boolean | undefined | string | string[] | Float32Array | BigUint64Array} Argument */

const NOT_SUPPORTED = 52;
const LOG_LEVEL_ERROR = 1;

/**
 * @param {Uint8Array} bytes
 * @returns {OpenFile}
 */
export function fileOfBytes(bytes) {
    return { length: bytes.length, read: (offset, most) => bytes.subarray(offset, offset + most) };
}

export class Wasm {
    #exports;
    #memory;
    #open;
    /** @type {Map<number, {file: OpenFile, offset: number}>} */
    #files = new Map();
    #lastFile = 0;
    #reply = '';
    #milliseconds = 0;

    /**
     * @param {ArrayBuffer} code
     * @param {(path: string) => OpenFile} open
     * @param {() => boolean} isWaiting Whether the output waits for the user's click.
     */
    constructor(code, open, isWaiting = () => false) {
        this.#open = open;
        const module = new WebAssembly.Module(code);
        const system = this.#systemImports(module);
        const host = { ...this.#fileImports(), ...this.#textImports(), host_is_waiting: isWaiting };
        const { exports } = new WebAssembly.Instance(module, { host, env: system, wasi_snapshot_preview1: system });
        this.#exports = /** @type {Record<string, Function>} */ (exports);
        this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.call('_initialize');
    }

    /** The module's memory, until the next call, which may move it. */
    get buffer() {
        return this.#memory.buffer;
    }

    /**
     * Calls an export. Text and arrays are passed as pointers to copies, and `undefined` as null.
     * @param {string} name
     * @param {Argument[]} args
     * @returns {number}
     */
    call(name, ...args) {
        /** @type {number[]} */
        const copies = [];
        try {
            return this.#exports[name](...args.map((argument) => this.#pass(argument, copies)));
        } finally {
            copies.forEach((copy) => this.#exports.free(copy));
        }
    }

    /** @param {number} bytes */
    allocate(bytes) {
        const pointer = this.#exports.malloc(bytes);
        if (pointer === 0) {
            throw new RangeError('out of memory');
        }
        return /** @type {number} */ (pointer);
    }

    /** @param {number} pointer A C string. */
    text(pointer) {
        const rest = new Uint8Array(this.buffer, pointer);
        return decode(rest.subarray(0, rest.indexOf(0)));
    }

    /** The text that the module has handed over since this was last asked. */
    takeReply() {
        const reply = this.#reply;
        this.#reply = '';
        return reply;
    }

    /**
     * @param {Argument | Uint8Array | Uint32Array} argument
     * @param {number[]} copies
     * @returns {number | bigint | boolean}
     */
    #pass(argument, copies) {
        if (typeof argument === 'string') {
            return this.#pass(encode(`${argument}\0`), copies);
        }
        if (Array.isArray(argument)) {
            const pointers = Uint32Array.from(argument, (text) => Number(this.#pass(text, copies)));
            return this.#pass(pointers, copies);
        }
        if (ArrayBuffer.isView(argument)) {
            const copy = this.allocate(argument.byteLength);
            copies.push(copy);
            new Uint8Array(this.buffer).set(new Uint8Array(argument.buffer), copy);
            return copy;
        }
        return argument ?? 0;
    }

    /**
     * @param {unknown} error
     * @param {number} message
     * @param {number} room
     */
    #explain(error, message, room) {
        new Uint8Array(this.buffer, message, room).fill(0).set(encode(messageOf(error)).subarray(0, room - 1));
    }

    /** @param {number} handle */
    #opened(handle) {
        return /** @type {{file: OpenFile, offset: number}} */ (this.#files.get(handle));
    }

    /**
     * @param {number} handle
     * @param {Uint8Array} target
     */
    #read(handle, target) {
        const opened = this.#opened(handle);
        let count = 0;
        while (count < target.length && opened.offset < opened.file.length) {
            const bytes = opened.file.read(opened.offset, target.length - count);
            target.set(bytes, count);
            count += bytes.length;
            opened.offset += bytes.length;
        }
        return count;
    }

    /** @returns {Record<string, (...args: number[]) => unknown>} */
    #fileImports() {
        return {
            host_open: (path, message, room) => {
                try {
                    this.#files.set(++this.#lastFile, { file: this.#open(this.text(path)), offset: 0 });
                    return this.#lastFile;
                } catch (error) {
                    this.#explain(error, message, room);
                    return 0;
                }
            },
            host_read: (handle, target, bytes, message, room) => {
                try {
                    return this.#read(handle, new Uint8Array(this.buffer, target, bytes));
                } catch (error) {
                    this.#explain(error, message, room);
                    return -1;
                }
            },
            host_length: (handle) => this.#opened(handle).file.length,
            host_seek: (handle, offset) => {
                this.#opened(handle).offset = offset;
            },
            host_ready: (_user, handle) => {
                const { file, offset } = this.#opened(handle);
                return file.ready?.(offset) ?? true;
            },
            host_close: (_user, handle) => {
                this.#opened(handle).file.close?.();
                this.#files.delete(handle);
            },
        };
    }

    /** @returns {Record<string, (...args: number[]) => unknown>} */
    #textImports() {
        return {
            host_reply: (_user, text, length) => {
                this.#reply += decode(new Uint8Array(this.buffer, text, length));
            },
            host_log: (_user, level, _channel, line) => {
                console[level === LOG_LEVEL_ERROR ? 'error' : 'warn'](this.text(line));
            },
        };
    }

    /**
     * The C library asks for a system, of which the engine uses only the clock.
     * @param {WebAssembly.Module} module
     */
    #systemImports(module) {
        const missing = WebAssembly.Module.imports(module).map(({ name }) => [name, () => NOT_SUPPORTED]);
        return {
            ...Object.fromEntries(missing),
            /** @type {(clock: number, precision: bigint, time: number) => number} */
            clock_time_get: (_clock, _precision, time) => {
                // A worklet has no monotonic clock.
                this.#milliseconds = Math.max(this.#milliseconds, Date.now());
                new DataView(this.buffer).setBigUint64(time, BigInt(this.#milliseconds) * 1_000_000n, true);
                return 0;
            },
        };
    }
}
