/** Requests and sockets. They call nobody back: Python looks at them. */

/** One HTTP request, which is over when it has a `status` or a `failure`. */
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

/** A WebSocket, which keeps what comes until it is taken. */
export class Line {
  opened = false;
  ended = false;
  /** @type {string[]} */
  #inbox = [];
  /** @type {string[]} */
  #unsent = [];
  /** @type {WebSocket | undefined} */
  #socket;

  /** @param {string} url */
  constructor(url) {
    try {
      this.#socket = new WebSocket(url);
    } catch {
      this.ended = true;
      return;
    }
    this.#socket.onopen = () => {
      this.opened = true;
      for (const text of this.#unsent.splice(0)) this.send(text);
    };
    this.#socket.onmessage = ({ data }) => this.#inbox.push(String(data));
    this.#socket.onclose = () => (this.ended = true);
  }

  /** @param {string} text */
  send(text) {
    if (!this.opened) this.#unsent.push(text);
    else if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** The messages, as JSON. */
  take() {
    return JSON.stringify(this.#inbox.splice(0));
  }

  close() {
    this.#socket?.close();
  }
}
