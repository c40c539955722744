// What demo.test.js leaves in the page, for its later scripts there.

declare const segue: import('../segue/segue.js').Segue;
declare const events: { event: string; frame: number; index?: number; section?: string }[];
