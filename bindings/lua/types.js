// Writes each type's annotation, and its functions in the tables `give` and `read`.

import { fieldMarkedBy, visible } from '../native/plan.js';
import { valueType } from './declarations.js';
import { annotation, block, className, fromNative, key, member, prose, short, toNative, variable } from './values.js';

/** @import { Callback, Declaration, Enum, Slot, Struct } from '../description/model.js' */
/** @import { NativePlan } from '../native/plan.js' */

/** @param {Enum} declaration */
function writeEnum({ name, constants }) {
    const entries = constants.map(({ word, value }) => `["${word}"] = ${value},`);
    return [
        `---@alias ${className(name)}`,
        ...constants.map(
            ({ word, comment }) => `---| "${word}"${comment ? ` # ${comment.replaceAll('\n', ' ')}` : ''}`,
        ),
        block(`give.${short(name)}, read.${short(name)} = values.enum({`, entries, '})'),
    ];
}

/**
 * @param {NativePlan} plan
 * @param {Struct} struct
 */
function annotateRecord(plan, struct) {
    const goesIn = !plan.received.has(struct.name);
    const line = (/** @type {string} */ text, comment = '') =>
        `---@field ${text} ${prose(comment).join('').replaceAll('--- ', ' ').trim()}`.trim();
    const fields = plan.fieldsOf(struct).flatMap((field) => {
        if (field.flags) {
            const flags = field.flags.filter(({ word }) => !fieldMarkedBy(struct, word));
            return flags.map(({ word, comment }) => line(`${word}? boolean`, comment));
        }
        const mayBeNil = goesIn || field.nullable || plan.struct(field.type)?.shape === 'handle';
        return line(`${field.name}${mayBeNil ? '?' : ''} ${annotation(field, goesIn)}`, field.comment);
    });
    return [`---@class ${className(struct.name)}`, ...fields];
}

/**
 * @param {NativePlan} plan
 * @param {Struct} struct
 */
function writeGiving(plan, struct) {
    const flags = struct.fields.flatMap((field) => field.flags ?? []);
    const mark = (/** @type {number} */ bit) => `native.flags = native.flags + ${bit}`;
    const setter = (/** @type {string} */ name, /** @type {(string | false | undefined)[]} */ lines) =>
        block(`${key(name)} = function(native, value${lines.join().includes('held') ? ', held' : ''})`, lines, 'end,');
    const setters = plan.fieldsOf(struct).flatMap((field, _, fields) => {
        if (field.flags) {
            return field.flags
                .filter(({ word }) => !fieldMarkedBy(struct, word))
                .map(({ word, value }) =>
                    setter(word, [`if values.boolean(value, "${word}") then ${mark(value)} end`]),
                );
        }
        const marker = `has_${field.name}`;
        const flag = flags.find(({ word }) => word === marker);
        const user = field.form === 'callback' && struct.fields.find(({ form }) => form === 'user');
        const isPlain =
            field.form === 'value' &&
            field.type !== 'string' &&
            !plan.isRecord(field.type) &&
            !plan.objects.has(field.type);
        const value = toNative(plan, field, 'value', valueType(plan, field.type), isPlain ? '' : 'held');
        const isArray = field.form === 'array';
        return setter(field.name, [
            `${member('native', field.name)}${isArray ? `, native.${field.length}` : ''} = ${value}`,
            !isArray && field.length && `native.${field.length} = #value`,
            user && `native.${user.name} = objects.user_of(held)`,
            flag && mark(flag.value),
            struct.fields.some((each) => each.name === marker && !fields.includes(each)) && `native.${marker} = true`,
        ]);
    });
    const start = [`"${struct.name}"`, struct.shape === 'sized', struct.defaults ? `C.${struct.defaults}` : 'nil'];
    return block(`give.${short(struct.name)} = values.record(${start.join(', ')}, {`, setters, '})');
}

/**
 * @param {NativePlan} plan
 * @param {Struct} struct
 */
function writeReading(plan, struct) {
    const entries = plan
        .fieldsOf(struct)
        .flatMap(
            (field) =>
                field.flags?.map(({ word, value }) => `${key(word)} = bit.band(native.flags, ${value}) ~= 0,`) ??
                `${key(field.name)} = ${fromNative(plan, field, (name) => member('native', name))},`,
        );
    return block(`function read.${short(struct.name)}(native)`, [block('return {', entries, '}')]);
}

/**
 * @param {NativePlan} plan
 * @param {Callback} callback
 */
function writeCallback(plan, callback) {
    const { name, comment, parameters, result } = callback;
    const slots = visible(parameters);
    const list = slots.map((slot) => `${variable(slot)}: ${annotation(slot, false)}`).join(', ');
    const own = (/** @type {Slot} */ slot) => `lua_${slot.name}`;
    // A record is a copy, so what the function may change in place is copied back.
    const changed = slots.flatMap((slot) =>
        (plan.struct(slot.type)?.fields ?? [])
            .filter(({ out }) => out)
            .map((field) => {
                const count = `${slot.name}.${field.length}${field.channels ? ` * ${slot.name}.${field.channels}` : ''}`;
                return `values.write_list(${slot.name}.${field.name}, ${count}, ${own(slot)}.${field.name})`;
            }),
    );
    const traits = `{ renders = ${/render\s+thread/.test(comment)} }`;
    const names = ['target', ...parameters.slice(1).map(variable)].join(', ');
    return [
        `---@alias ${className(name)} fun(${list})${result.type === 'void' ? '' : ': boolean?'}`,
        block(
            `give.${short(name)} = objects.callback("${name}", ${traits}, function(${names})`,
            [
                ...slots.map(
                    (slot) => `local ${own(slot)} = ${fromNative(plan, slot, (each) => variable({ name: each }))}`,
                ),
                `local answer = target(${slots.map(own).join(', ')})`,
                ...changed,
                'return answer',
            ],
            'end)',
        ),
    ];
}

/**
 * @param {NativePlan} plan
 * @param {Declaration} declaration
 */
function linesOf(plan, declaration) {
    const { kind, name } = declaration;
    const [isGiven, isReceived] = [plan.given.has(name), plan.received.has(name)];
    if (plan.objects.has(name)) {
        const closer = plan.objects.get(name);
        return [
            `---@class ${className(name)}: segue.Object`,
            `local ${className(name).slice(6)} = objects.class("${short(name)}"${closer ? `, C.${closer.name}` : ''})`,
            `give.${short(name)} = objects.giver(${className(name).slice(6)})`,
        ];
    }
    if (kind === 'enum' || kind === 'callback') {
        return kind === 'enum' ? (name ? writeEnum(declaration) : []) : isGiven ? writeCallback(plan, declaration) : [];
    }
    if (kind !== 'struct') {
        return [];
    }
    const pair = `give.${short(name)}, read.${short(name)}`;
    if (declaration.shape === 'handle') {
        return [`---@class ${className(name)}: segue.Handle`, '', `${pair} = values.handle("${short(name)}")`];
    }
    if (declaration.shape === 'vector') {
        return [`---@alias ${className(name)} segue.Vector`, `${pair} = values.vector, values.read_vector`];
    }
    return [
        ...(isGiven || isReceived ? [...annotateRecord(plan, declaration), ''] : []),
        ...(isGiven ? [writeGiving(plan, declaration)] : []),
        ...(isReceived ? [writeReading(plan, declaration)] : []),
    ];
}

/** @param {NativePlan} plan */
export function writeTypes(plan) {
    return plan.all.flatMap((declaration) => {
        const lines = linesOf(plan, declaration);
        return lines.length > 0 ? [...prose(declaration.comment), ...lines].join('\n') : [];
    });
}
