// @ts-check
// An instance of the WebAssembly module. web/wasm/src/lib.rs is the other half.
// It is plain JavaScript so that Node can import it as it is.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} room
 * @property {() => number} respond
 * @property {() => number} listing
 * @property {() => number} reply
 */

export class Program {
  #exports;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    const imports = { host: { now: () => performance.now() } };
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);
  }

  /** How many bytes it holds. That never falls. */
  get size() {
    return this.#exports.memory.buffer.byteLength;
  }

  /**
   * After an exception the instance is of no more use.
   * @param {string} request JSON, as is the result.
   */
  respond(request) {
    const bytes = new TextEncoder().encode(request);
    this.#bytes(this.#exports.room(bytes.length), bytes.length).set(bytes);
    return this.#reply(this.#exports.respond());
  }

  listing() {
    return this.#reply(this.#exports.listing());
  }

  /** @param {number} length */
  #reply(length) {
    return new TextDecoder().decode(this.#bytes(this.#exports.reply(), length));
  }

  /**
   * Addresses come as signed numbers.
   * @param {number} address
   * @param {number} length
   */
  #bytes(address, length) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, length >>> 0);
  }
}
