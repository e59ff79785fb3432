// All runs of JavaScript share the worker's globals. They must look like Node.js's, and be the same
// for each run.

import { Buffer } from 'buffer';

const words = (text: string) => text.trim().split(/\s+/);

/** Those whose members, and whose prototype's members, a program may well change. */
const CHANGEABLE = words(`Array BigInt Boolean Date Error Function JSON Map Math Number Object
  Promise RegExp Set String Symbol Uint8Array`);

const OTHERS_OF_NODE =
  words(`AbortController AggregateError ArrayBuffer BigInt64Array BigUint64Array
  DataView EvalError FinalizationRegistry Float32Array Float64Array Infinity Int16Array Int32Array
  Int8Array Intl Iterator NaN Proxy RangeError ReferenceError Reflect SyntaxError TextDecoder
  TextEncoder TypeError URIError URL Uint16Array Uint32Array Uint8ClampedArray WeakMap WeakRef WeakSet
  WebAssembly atob btoa clearTimeout console constructor crypto decodeURI decodeURIComponent encodeURI
  encodeURIComponent escape eval globalThis isFinite isNaN parseFloat parseInt performance
  queueMicrotask setTimeout structuredClone undefined unescape`);

// Taken now, since a program may replace them.
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } =
  Reflect;
const { is } = Object;

const firstState = new Map<object, Map<PropertyKey, PropertyDescriptor>>();

/** After this, a program can name neither the page nor the network, and `name` is not defined. */
export function keepOnlyWhatNodeHas(): void {
  const kept = new Set<PropertyKey>([...CHANGEABLE, ...OTHERS_OF_NODE]);
  for (let owner: object = globalThis; owner !== Object.prototype; ) {
    for (const key of ownKeys(owner)) {
      if (!kept.has(key)) deleteProperty(owner, key);
    }
    owner = getPrototypeOf(owner) as object;
  }
  keepAdditionsRemovable();

  const standard = [...CHANGEABLE.map((name) => Reflect.get(globalThis, name)), Buffer];
  const prototypes = standard.map((object) => object.prototype).filter(Boolean);
  for (const object of [globalThis, ...standard, ...prototypes]) {
    const entry = (key: PropertyKey) => [key, getOwnPropertyDescriptor(object, key) ?? {}] as const;
    firstState.set(object, new Map(ownKeys(object).map(entry)));
  }
}

/** What `Object.defineProperty` adds to a prototype would otherwise stay for good. */
function keepAdditionsRemovable(): void {
  const define = Object.defineProperty;
  Object.defineProperty = (object, key, descriptor) => {
    const isAddition = firstState.get(object as object)?.has(key) === false;
    return define(object, key, isAddition ? { ...descriptor, configurable: true } : descriptor);
  };
}

/** Undoes what a run has changed, and says whether all of it could be undone. */
export function restoreGlobals(): boolean {
  let isRestored = true;
  for (const [object, first] of firstState) {
    for (const key of ownKeys(object)) {
      if (!first.has(key)) isRestored = deleteProperty(object, key) && isRestored;
    }
    const members = object as Record<PropertyKey, unknown>;
    for (const [key, descriptor] of first) {
      if (descriptor.writable && !is(members[key], descriptor.value)) {
        isRestored = defineProperty(object, key, descriptor) && isRestored;
      }
    }
  }
  return isRestored;
}
