/** Why a call failed. */
export class SegueError extends Error {
    /**
     * @param {string} status The C API's word for it, such as `not_found`; or `fetch_failed` or `worklet_failed`.
     * @param {string} message
     */
    constructor(status, message) {
        super(message);
        this.name = 'SegueError';
        this.status = status;
    }
}

/** @param {unknown} error Whatever was thrown. */
export function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error Whatever was thrown while a call ran. */
export function statusOf(error) {
    if (error instanceof SegueError) {
        return error.status;
    }
    return error instanceof TypeError ? 'bad_argument' : 'worklet_failed';
}
