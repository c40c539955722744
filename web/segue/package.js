// Fetches the files of a package as they come to be needed, each once.

import { download } from './download.js';

/** @typedef {{id: string, kind: string, path: string}} Resource */

/** Browsers fail requests when thousands are open. */
const DOWNLOADS_AT_ONCE = 8;

/**
 * Every string in a JSON document. A broken one has none: the engine reads it too, and says what is wrong.
 * @param {Uint8Array} bytes
 */
function stringsOf(bytes) {
    /** @type {string[]} */
    const strings = [];
    try {
        JSON.parse(new TextDecoder().decode(bytes), (_key, value) => typeof value === 'string' && strings.push(value));
    } catch {
        return [];
    }
    return strings;
}

export class Package {
    #base;
    /** @type {Map<string, Resource>} */
    #resources = new Map();
    /** @type {Map<string, Promise<Uint8Array>>} */
    #downloads = new Map();

    /** @param {string} url Its folder. */
    constructor(url) {
        this.#base = new URL(url);
        this.#base.pathname = this.#base.pathname.replace(/\/?$/, '/');
    }

    /** @param {string} path */
    fetch(path) {
        let bytes = this.#downloads.get(path);
        if (!bytes) {
            const url = new URL(path.split('/').map(encodeURIComponent).join('/') + this.#base.search, this.#base);
            bytes = download(url).then((buffer) => new Uint8Array(buffer));
            bytes.catch(() => this.#downloads.delete(path));
            this.#downloads.set(path, bytes);
        }
        return bytes;
    }

    /**
     * Fetches resources and all that they refer to. The engine must have accepted the catalog.
     * @param {string[] | undefined} ids Without any, every definition.
     * @param {(resource: Resource, bytes: Uint8Array) => void} receive
     */
    async fetchResources(ids, receive) {
        await this.#readCatalog();
        const definitions = [...this.#resources.values()].filter(({ kind }) => kind !== 'audio-source');
        const wanted = new Set(ids ? this.#lookUp(ids) : definitions);
        const fetched = new Set();
        while (fetched.size < wanted.size) {
            const round = [...wanted].filter((resource) => !fetched.has(resource)).values();
            const fetchInTurn = async () => {
                for (const resource of round) {
                    const bytes = await this.fetch(resource.path);
                    fetched.add(resource);
                    receive(resource, bytes);
                    const references = resource.kind === 'audio-source' ? [] : this.#lookUp(stringsOf(bytes));
                    references.forEach((reference) => wanted.add(reference));
                }
            };
            await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, fetchInTurn));
        }
    }

    async #readCatalog() {
        const bytes = await this.fetch('catalog.json');
        if (this.#resources.size === 0) {
            /** @type {{resources: Resource[]}} */
            const { resources } = JSON.parse(new TextDecoder().decode(bytes));
            this.#resources = new Map(resources.map((resource) => [resource.id, resource]));
        }
    }

    /** @param {string[]} ids */
    #lookUp(ids) {
        return ids.flatMap((id) => this.#resources.get(id) ?? []);
    }
}
