// A plain static host, which sends no special headers. Run it to serve a folder on this machine only.
// Usage: node web/server.js FOLDER [PORT]

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.wasm': 'application/wasm' };

/**
 * @param {string} folder
 * @param {object} options
 * @param {number} [options.port] Any free one by default.
 * @param {(path: string) => Promise<Uint8Array | string>} [options.read] Gives a file, or rejects.
 */
export async function serve(folder, { port = 0, read = (path) => readFile(join(folder, path)) } = {}) {
    const server = createServer(async (request, response) => {
        try {
            // Normalising an absolute path leaves no `..` in it.
            const [asked] = `/${request.url}`.split('?');
            const path = normalize(decodeURIComponent(asked.replace(/\/$/, '/index.html')));
            const body = await read(path);
            response.writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
        } catch {
            response.writeHead(404).end();
        }
    });
    await once(server.listen(port, '127.0.0.1'), 'listening');
    const address = /** @type {import('node:net').AddressInfo} */ (server.address());
    return { url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
    const [folder, port = '0'] = process.argv.slice(2);
    const { url } = await serve(folder, { port: Number(port) });
    console.log(`The demo is at ${url} until you press Ctrl+C.`);
}
