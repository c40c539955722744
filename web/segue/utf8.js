// A worklet has no TextEncoder or TextDecoder, but the URI functions speak UTF-8 too.

/** @param {string} text */
export function encode(text) {
    const bytes = encodeURIComponent(text.replace(/\p{Surrogate}/gu, '\ufffd')).match(/%..|./g) ?? [];
    return Uint8Array.from(bytes, (byte) => (byte.length > 1 ? parseInt(byte.slice(1), 16) : byte.charCodeAt(0)));
}

/** @param {Uint8Array} bytes */
export function decode(bytes) {
    const latin1 = bytes.reduce((text, byte) => text + String.fromCharCode(byte), '');
    return latin1.replace(/[\x80-\xff]+/g, (run) => {
        try {
            return decodeURIComponent(run.replace(/./g, (byte) => `%${byte.charCodeAt(0).toString(16)}`));
        } catch {
            return '\ufffd';
        }
    });
}
