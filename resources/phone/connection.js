// Keeps a connection to Winded open, and notices when it has died. Times are in milliseconds.

import { hello } from "./secrets.js";

const PING_EVERY = 5000;
const PATIENCE = 4000;
const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 5000;

export class Connection {
  constructor(onMessage, onCutOff) {
    this.onMessage = onMessage;
    this.onCutOff = onCutOff;
    this.pause = FIRST_PAUSE;
    setInterval(() => document.hidden || this.check("ping"), PING_EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    window.addEventListener("pageshow", (event) => event.persisted && this.wake());
    window.addEventListener("online", () => this.wake());
  }

  open() {
    this.close();
    this.isShutOut = false;
    this.socket = new WebSocket(`ws://${location.host}/play`);
    this.socket.onopen = () => this.send(hello());
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.socket.onclose = () => this.tryAgainSoon();
    this.expectAnswer();
  }

  /** Return whether the message was sent. Nothing is kept to be sent later. */
  send(message) {
    const isOpen = this.socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.socket.send(JSON.stringify(message));
    return isOpen;
  }

  receive(message) {
    this.stopExpecting();
    // A server that refuses and hangs up, because it is full, must not be tried faster and faster.
    if (message.type !== "reply") this.pause = FIRST_PAUSE;
    if (message.type === "shut-out") {
      this.isShutOut = true;
      this.close();
    }
    this.onMessage(message);
  }

  wake() {
    if (this.socket) this.check("refresh");
    else if (!this.isShutOut) this.open();
  }

  check(type) {
    if (this.send({ type })) this.expectAnswer();
  }

  expectAnswer() {
    this.deadline ??= setTimeout(() => this.tryAgainSoon(), PATIENCE);
  }

  stopExpecting() {
    clearTimeout(this.deadline);
    this.deadline = null;
  }

  tryAgainSoon() {
    this.close();
    this.nextTry = setTimeout(() => this.open(), this.pause);
    this.pause = Math.min(this.pause * 2, LONGEST_PAUSE);
    this.onCutOff();
  }

  close() {
    clearTimeout(this.nextTry);
    this.stopExpecting();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
