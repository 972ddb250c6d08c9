/** One HTTP request. Python looks at it until it has a `status` or a `failure`. */

export class Exchange {
  status = 0;
  /** @type {"" | "unreachable" | "redirected" | "too long"} */
  failure = "";
  /** As JSON. */
  headers = "{}";
  body = new Uint8Array();
  #abort = new AbortController();

  /**
   * @param {string} url
   * @param {string} headers as JSON
   * @param {Uint8Array<ArrayBuffer> | undefined} body makes it a POST
   * @param {number} mostBytes
   */
  constructor(url, headers, body, mostBytes) {
    const method = body ? "POST" : "GET";
    const { signal } = this.#abort;
    const options = { method, headers: JSON.parse(headers), body, signal };
    fetch(url, { ...options, redirect: "manual", credentials: "omit", cache: "no-store" })
      .then((answer) => this.#read(answer, mostBytes))
      .catch(() => {
        this.failure ||= "unreachable";
      });
  }

  hangUp() {
    this.#abort.abort();
  }

  /**
   * @param {Response} answer
   * @param {number} mostBytes
   */
  async #read(answer, mostBytes) {
    if (answer.type === "opaqueredirect") {
      this.failure = "redirected";
      return;
    }
    let received = 0;
    const limit = new TransformStream({
      transform: (chunk, onward) => {
        received += chunk.length;
        if (received > mostBytes) this.failure = "too long";
        if (this.failure) onward.error();
        else onward.enqueue(chunk);
      },
    });
    this.body = new Uint8Array(await new Response(answer.body?.pipeThrough(limit)).arrayBuffer());
    this.headers = JSON.stringify(Object.fromEntries(answer.headers));
    this.status = answer.status;
  }
}
