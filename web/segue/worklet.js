// The AudioWorklet's entry. Its first message brings the module, and ports for the page's calls and to the Worker.

import { Caller, answerCalls } from './calls.js';
import { Engine } from './engine.js';
import { messageOf } from './error.js';

class SegueProcessor extends AudioWorkletProcessor {
    /** @type {Engine | undefined} */
    #engine;

    constructor() {
        super();
        this.port.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ { data: code, ports: [page, worker] }) => {
            try {
                this.#engine = new Engine(code, new Caller(worker), (event) => this.port.postMessage({ event }));
                answerCalls(page, this.#engine);
            } catch (error) {
                this.port.postMessage({ failure: messageOf(error) });
            }
        };
    }

    /**
     * @param {Float32Array[][]} _inputs
     * @param {Float32Array[][]} outputs
     */
    process(_inputs, [output]) {
        this.#engine?.render(output);
        return true;
    }
}

registerProcessor('segue', SegueProcessor);
