// Decides what each C call looks like in the languages that load the native library, C# and Lua: whose method it is,
// what goes in and comes out, and what must be kept alive afterwards.

import { DEFAULTS, TEXT_CALLBACK } from '../conventions.js';

/** @import { Call, Declaration, Description, Slot, Struct } from '../description/model.js' */

/**
 * An *object* is a pointer with a life of its own: an opaque struct, or a struct of functions that some call makes,
 * such as `segue_files`.
 * @typedef {object} Method
 * @property {Call} call
 * @property {string} name Words joined by `_`.
 * @property {Slot} [self] The object whose method it is.
 * @property {Slot} [made] The object that it makes, which keeps all that the call was given.
 * @property {boolean} selfKeeps Whether `self` does so instead.
 * @property {Slot[]} inputs In the language's order.
 * @property {number} required How many of them must be given.
 * @property {Slot[]} outputs Text that C hands to a callback is one of them.
 */

export const ENGINE = 'segue_engine';
export const ERROR = 'segue_error';
/** Segue takes its memory from malloc, since a collector's heap is no place for it. */
const ALLOCATOR = 'segue_allocator';
/** Only the engine knows how many samples a frame has, so each language's own layer has this call. */
const BY_HAND = ['segue_render'];

/** @param {Slot} slot */
function isOptional({ name, type, nullable }) {
    return Boolean(nullable) || name in DEFAULTS || type === 'segue_music';
}

/**
 * The slots that a program sees.
 * @param {Slot[]} slots
 */
export function visible(slots) {
    return slots.filter(
        ({ name, type, form }, index) =>
            !['user', 'length'].includes(form) && ![ERROR, ALLOCATOR].includes(type) && (index > 0 || name !== 'size'),
    );
}

/**
 * The field whose presence a flag or a bool named `has_NAME` stands for.
 * @param {Struct} struct
 * @param {string} name
 */
export function fieldMarkedBy({ fields }, name) {
    return fields.find((field) => name === `has_${field.name}`);
}

/**
 * Gives each function of a struct a type with a name, as if its header had a typedef.
 * @param {Declaration} declaration
 * @returns {Declaration[]}
 */
function withNamedCallbacks(declaration) {
    if (declaration.kind !== 'struct') {
        return [declaration];
    }
    /** @type {Declaration[]} */
    const callbacks = [];
    const fields = declaration.fields.map((field) => {
        const { signature, comment = '' } = field;
        if (!signature) {
            return field;
        }
        const name = `${declaration.name}_${field.name}_fn`;
        callbacks.push({ kind: 'callback', name, comment, source: '', ...signature });
        return { ...field, type: name };
    });
    return [...callbacks, { ...declaration, fields }];
}

export class NativePlan {
    /** @type {Map<string, Declaration>} */
    declarations = new Map();
    /** @type {Declaration[]} */
    all;
    /** @type {Map<string, Call | undefined>} Each type of object, and the call that frees one. */
    objects = new Map();
    /** @type {Method[]} */
    methods;
    /** @type {Set<string>} The structs and callbacks that programs give. */
    given = new Set();
    /** @type {Set<string>} The structs that they receive. */
    received = new Set();

    /** @param {Description} description */
    constructor({ headers }) {
        this.all = headers.flatMap((header) => header.declarations).flatMap(withNamedCallbacks);
        this.all.forEach((declaration) => this.declarations.set(declaration.name, declaration));
        this.calls = this.all.filter((each) => each.kind === 'call');
        this.structs = this.all.filter((each) => each.kind === 'struct');
        for (const { name } of this.all.filter(({ kind }) => kind === 'opaque')) {
            this.objects.set(name, this.#closerOf(name));
        }
        for (const { name, fields } of this.structs) {
            const makes = (/** @type {Call} */ { parameters, result }) =>
                result.type === name || parameters.some(({ type, out }) => out && type === name);
            if (fields.some(({ signature }) => signature) && this.calls.some(makes)) {
                this.objects.set(name, undefined);
            }
        }
        const implied = [...this.objects.values()].map((call) => call?.name);
        implied.push(...BY_HAND, ...this.structs.map(({ defaults }) => defaults));
        this.methods = this.calls.filter(({ name }) => !implied.includes(name)).map((call) => this.#methodOf(call));
        for (const { inputs, outputs, call } of this.methods) {
            inputs.forEach((slot) => this.#follow(slot, this.given, call));
            [...outputs, call.result].forEach((slot) => this.#follow(slot, this.received, call));
        }
    }

    /** @param {string} type */
    struct(type) {
        const declaration = this.declarations.get(type);
        return declaration?.kind === 'struct' && !this.objects.has(type) ? declaration : undefined;
    }

    /**
     * Whether it is a struct of named fields, as opposed to a handle, a vector or an object.
     * @param {string} type
     */
    isRecord(type) {
        return ['sized', 'plain'].includes(this.struct(type)?.shape ?? '');
    }

    /**
     * The fields that a program sees. It gives no `has_NAME`, since giving the value says as much.
     * @param {Struct} struct
     */
    fieldsOf(struct) {
        const isImplied = (/** @type {Slot} */ { name }) =>
            !this.received.has(struct.name) && fieldMarkedBy(struct, name);
        return visible(struct.fields).filter((field) => !isImplied(field));
    }

    /** @param {string} type */
    #closerOf(type) {
        const closer = this.calls.find(
            ({ name, parameters, result }) =>
                /^segue_(close|destroy)/.test(name) && result.type === 'void' && parameters[0]?.type === type,
        );
        if (closer?.parameters.length !== 1) {
            throw new Error(`no call frees a ${type}: see the conventions in generate.js`);
        }
        return closer;
    }

    /**
     * @param {Call} call
     * @returns {Method}
     */
    #methodOf(call) {
        const [first] = call.parameters;
        const self = first?.form === 'value' && this.objects.get(first.type) ? first : undefined;
        const slots = visible(call.parameters).filter((slot) => slot !== self);
        const isOutput = (/** @type {Slot} */ { out, type }) => out || type === TEXT_CALLBACK;
        const isObject = (/** @type {Slot} */ { type }) => this.objects.has(type);
        const isMusic = (/** @type {Slot} */ { type }) => Number(type === 'segue_music');
        const inputs = slots.filter((slot) => !isOutput(slot)).toSorted((a, b) => isMusic(a) - isMusic(b));
        const outputs = slots.filter(isOutput);
        const made = [...outputs, call.result].find(isObject);
        return {
            call,
            name: call.name.replace('segue_', ''),
            self,
            made,
            selfKeeps: Boolean(self && !made && (call.borrows || inputs.some(isObject))),
            inputs,
            required: inputs.findLastIndex((slot) => !isOptional(slot)) + 1,
            outputs,
        };
    }

    /**
     * Notes which way a slot's type travels, and all that it is made of.
     * @param {Slot} slot
     * @param {Set<string>} way
     * @param {Call} call
     */
    #follow({ type, channels }, way, call) {
        const declaration = this.declarations.get(type);
        if (type === 'pointer' || channels === null) {
            throw new Error(`${call.name} passes a bare pointer or frames of an unknown size: see generate.js`);
        }
        if (declaration?.kind === 'callback' && type !== TEXT_CALLBACK) {
            this.given.add(type);
            visible(declaration.parameters).forEach((slot) => this.#follow(slot, this.received, call));
        } else if (this.isRecord(type) && !way.has(type)) {
            way.add(type);
            visible(this.struct(type)?.fields ?? []).forEach((field) => this.#follow(field, way, call));
        }
    }
}
