// Calls the methods of an object on another thread.

import { SegueError, messageOf, statusOf } from './error.js';

/** @typedef {{id: number, method: string, args: unknown[]}} Call */
/** @typedef {{id: number, value?: unknown, failure?: {status: string, message: string}}} Answer */

/**
 * Answers the calls that arrive at `port`, starting each in the order in which it was made.
 * @param {MessagePort} port
 * @param {object} target
 */
export function answerCalls(port, target) {
    port.onmessage = async (/** @type {MessageEvent<Call>} */ { data: { id, method, args } }) => {
        try {
            port.postMessage({ id, value: await Reflect.get(target, method).apply(target, args) });
        } catch (error) {
            port.postMessage({ id, failure: { status: statusOf(error), message: messageOf(error) } });
        }
    };
}

/** @template Target The class of the object that answers. */
export class Caller {
    #port;
    #lastId = 0;
    /** @type {Map<number, {resolve: (value: any) => void, reject: (error: SegueError) => void}>} */
    #waiting = new Map();
    /** @type {SegueError | undefined} */
    #ended;

    /** @param {MessagePort} port */
    constructor(port) {
        this.#port = port;
        port.onmessage = (/** @type {MessageEvent<Answer>} */ { data: { id, value, failure } }) => {
            const call = this.#waiting.get(id);
            this.#waiting.delete(id);
            if (failure) {
                call?.reject(new SegueError(failure.status, failure.message));
            } else {
                call?.resolve(value);
            }
        };
    }

    /**
     * @template {keyof Target} Method
     * @param {Method} method
     * @param {Parameters<Extract<Target[Method], (...args: any) => any>>} args
     * @returns {Promise<Awaited<ReturnType<Extract<Target[Method], (...args: any) => any>>>>}
     */
    call(method, ...args) {
        return new Promise((resolve, reject) => {
            if (this.#ended) {
                throw this.#ended;
            }
            this.#port.postMessage({ id: ++this.#lastId, method, args });
            this.#waiting.set(this.#lastId, { resolve, reject });
        });
    }

    /**
     * Fails the calls that are under way, and all later ones.
     * @param {SegueError} error
     */
    end(error) {
        this.#ended = error;
        this.#waiting.forEach((call) => call.reject(error));
        this.#waiting.clear();
        this.#port.close();
    }
}
