// The Worker's entry. After this one message it hears only from the worklet, so a busy page cannot starve a stream.

import { answerCalls } from './calls.js';
import { Decoders } from './decoders.js';

self.onmessage = (/** @type {MessageEvent<{code: ArrayBuffer, url: string}>} */ { data, ports: [worklet] }) => {
    answerCalls(worklet, new Decoders(data.code, data.url));
};
