// An audio source as the worklet's engine sees it: a float WAV file whose samples the Worker decodes on demand.

import { messageOf } from './error.js';
import { encode } from './utf8.js';

/** @import { Caller } from './calls.js' */
/** @import { Decoders, Format } from './decoders.js' */
/** @import { OpenFile } from './wasm.js' */

/** As much as `ready` speaks for. */
const PIECE_BYTES = 65536;
/** Pieces asked for at a time: 0.85 s of stereo at 48 kHz, which is all of a track that is ever held decoded here. */
const WINDOW = 5;
const HEADER_BYTES = 44;

/** @param {Format} format */
function wavHeader({ rate, channels }) {
    const FLOAT = 3;
    const TO_THE_END = 0xffffffff;
    const header = new Uint8Array(HEADER_BYTES);
    const fields = new DataView(header.buffer);
    header.set(encode('RIFF....WAVEfmt ....................data'));
    fields.setUint32(4, TO_THE_END, true);
    fields.setUint32(16, 16, true);
    fields.setUint16(20, FLOAT, true);
    fields.setUint16(22, channels, true);
    fields.setUint32(24, rate, true);
    fields.setUint32(28, rate * channels * 4, true);
    fields.setUint16(32, channels * 4, true);
    fields.setUint16(34, 32, true);
    fields.setUint32(40, TO_THE_END, true);
    return header;
}

/** @param {number} offset */
function pieceAt(offset) {
    return Math.floor(Math.max(offset - HEADER_BYTES, 0) / PIECE_BYTES);
}

/** @implements {OpenFile} */
export class DecodedFile {
    static #lastId = 0;
    #id = ++DecodedFile.#lastId;
    #path;
    #header;
    #pieceFrames;
    #decoders;
    /** @type {Map<number, {bytes?: Uint8Array, failure?: string}>} Those asked for; one with neither is on its way. */
    #pieces = new Map();

    /**
     * @param {string} path
     * @param {Format} format
     * @param {Caller<Decoders>} decoders
     */
    constructor(path, format, decoders) {
        this.#path = path;
        this.#header = wavHeader(format);
        this.#pieceFrames = PIECE_BYTES / (format.channels * 4);
        this.#decoders = decoders;
        this.length = HEADER_BYTES + format.frames * format.channels * 4;
    }

    /** @param {number} offset */
    ready(offset) {
        const first = pieceAt(offset);
        const last = Math.min(first + WINDOW - 1, pieceAt(this.length - 1));
        for (const index of this.#pieces.keys()) {
            if (index < first || index > last) {
                this.#pieces.delete(index);
            }
        }
        for (let index = first; index <= last; index++) {
            this.#request(index);
        }
        return this.#isSettled(first) && this.#isSettled(first + 1);
    }

    /**
     * @param {number} offset
     * @param {number} most
     */
    read(offset, most) {
        if (offset < HEADER_BYTES) {
            return this.#header.subarray(offset, offset + most);
        }
        const piece = this.#pieces.get(pieceAt(offset));
        const start = (offset - HEADER_BYTES) % PIECE_BYTES;
        if (!piece?.bytes || start >= piece.bytes.length) {
            throw new Error(piece?.failure ?? 'the decoder has not delivered this part');
        }
        return piece.bytes.subarray(start, start + most);
    }

    close() {
        this.#decoders.call('close', this.#id);
    }

    /** @param {number} index */
    #isSettled(index) {
        const piece = this.#pieces.get(index);
        return !piece || piece.bytes !== undefined || piece.failure !== undefined;
    }

    /** @param {number} index */
    #request(index) {
        if (this.#pieces.has(index)) {
            return;
        }
        /** @type {{bytes?: Uint8Array, failure?: string}} */
        const piece = {};
        this.#pieces.set(index, piece);
        this.#decoders.call('decode', this.#id, this.#path, index * this.#pieceFrames, this.#pieceFrames).then(
            (bytes) => (piece.bytes = bytes),
            // The engine names the file itself.
            (error) => (piece.failure = messageOf(error).replace(`${this.#path}: `, '')),
        );
    }
}
