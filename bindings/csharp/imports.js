// Writes C#'s view of the library as it is, and the functions through which that calls back.

import { TEXT_CALLBACK } from '../conventions.js';
import { visible } from '../native/plan.js';
import { block, escaped, nativeType, nativeValueType, typeName } from './names.js';
import { fromNative } from './values.js';

/** @import { Callback, Signature, Slot } from '../description/model.js' */
/** @import { NativePlan } from '../native/plan.js' */

/**
 * @param {NativePlan} plan
 * @param {string} name
 * @param {Signature} signature
 */
function prototype(plan, name, { parameters, result }) {
    const list = parameters.map((slot) => `${nativeType(plan, slot)} ${escaped(slot.name)}`);
    return `${nativeType(plan, result)} ${name}(${list.join(', ')})`;
}

/** @param {NativePlan} plan */
export function writeImports(plan) {
    const declare = (/** @type {Slot} */ field) =>
        field.form === 'fixed'
            ? `internal fixed ${nativeValueType(plan, field.type)} ${escaped(field.name)}[${field.count}];`
            : `internal ${nativeType(plan, field)} ${escaped(field.name)};`;
    const delegate = (/** @type {string} */ name, /** @type {Signature} */ signature) =>
        `[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\ninternal delegate ${prototype(plan, name, signature)};`;
    const members = plan.all.flatMap((declaration) => {
        const { kind, name } = declaration;
        if (kind === 'struct' && ['sized', 'plain'].includes(declaration.shape)) {
            return block(
                `[StructLayout(LayoutKind.Sequential)]\ninternal struct ${name}`,
                declaration.fields.map(declare),
            );
        }
        if (kind === 'call') {
            const attribute = '[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl)]';
            return `${attribute}\ninternal static extern ${prototype(plan, name, declaration)};`;
        }
        return kind === 'callback' ? delegate(name, declaration) : [];
    });
    return block('internal static unsafe class Native', [
        ['private const string LibraryName = "segue_native";', ...members].join('\n\n'),
    ]);
}

/**
 * The function is static, as ahead-of-time compilers need, and lets no exception through into C.
 * @param {NativePlan} plan
 * @param {Callback} callback
 */
function writeRelayOf(plan, callback) {
    const { name, parameters, result } = callback;
    const type = typeName(name);
    const values = visible(parameters).map((slot) => fromNative(plan, slot, escaped, true)[1]);
    const invocation = `relay._for${type}!(${values.join(', ')})`;
    const statement = {
        void: `${invocation};`,
        bool: `return (byte)(${invocation} ? 1 : 0);`,
    }[result.type];
    const head = `[MonoPInvokeCallback(typeof(Native.${name}))]\nprivate static ${prototype(plan, `Run${type}`, callback)}`;
    return [
        `private static readonly Native.${name} Held${type} = Run${type};`,
        `private ${type}? _for${type};`,
        '',
        block(`internal IntPtr Take(${type} target)`, [
            `_for${type} = target;`,
            `return Marshal.GetFunctionPointerForDelegate(Held${type});`,
        ]),
        '',
        block(head, [
            'var relay = From(user);',
            block('try', [statement ?? `return ${invocation};`]),
            block('catch (Exception exception)', [
                'relay.Gate.Defer(exception);',
                result.type !== 'void' && 'return default;',
            ]),
        ]),
    ].join('\n');
}

/** @param {NativePlan} plan */
export function writeRelay(plan) {
    const callbacks = plan.all.filter((each) => each.kind === 'callback');
    const used = callbacks.filter(({ name }) => plan.given.has(name) && name !== TEXT_CALLBACK);
    return block('internal sealed unsafe partial class Relay', [
        used.map((each) => writeRelayOf(plan, each)).join('\n\n'),
    ]);
}
