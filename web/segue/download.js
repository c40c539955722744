import { SegueError, messageOf } from './error.js';

/** @param {URL} url */
export async function download(url) {
    try {
        const response = await fetch(url);
        if (!response.ok) {
            throw new Error(`the server answered ${response.status}`);
        }
        return await response.arrayBuffer();
    } catch (error) {
        throw new SegueError('fetch_failed', `${url} could not be fetched: ${messageOf(error)}`);
    }
}
