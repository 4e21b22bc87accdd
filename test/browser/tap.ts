// Runs in the page before the client does, and listens to its worker. The client has no test hooks.
export function tapWorker(holdsClock = false) {
  const HELD_START_TICKS = 60;
  /** These screens go on only as frames come, so theirs are never held for long. */
  const SELF_DRIVEN = ["loading", "replay"];
  const BRIEF_GAP_MS = 50;
  const tap = {
    tick: 0,
    self: undefined,
    /** By id: its class, and the latest pose of its first part. */
    things: new Map(),
    held: [],
    players: [],
    /** In a hosted world, the latest of the connection and the room. */
    news: undefined,
    violations: [],
    /** The calls that have moved the world since a test took its clock. */
    script: [],
    loadingFractions: [],
    worker: undefined,
    /**
     * Drawing in software would take the whole machine, so a frame that nobody awaits is held this
     * long. A test that has the clock holds them for good, and so no input depends on the wall clock.
     */
    frameGapMs: 200,
    /** The next world that starts runs for one second exactly, and then waits for the test. */
    holdsClock,
  };
  window.tap = tap;
  addEventListener("securitypolicyviolation", (event) => {
    tap.violations.push(`${event.violatedDirective} ${event.blockedURI}`);
  });

  function hear({ data: { value } }) {
    if (value?.content) tap.things.clear();
    if (value?.connection) tap.news = value;
    if (!value?.frame) return;
    const { tick, added, removed, poses, held, players } = value.frame;
    Object.assign(tap, { tick, held, players, self: value.self });
    for (const id of removed) tap.things.delete(id);
    for (const { id, classId } of added) tap.things.set(id, { id, classId });
    for (let row = 0; row < poses.length; row += 9) {
      const [id, part, ...pose] = poses.subarray(row, row + 9);
      const place = { position: pose.slice(0, 3), rotation: pose.slice(3) };
      if (part <= 0) Object.assign(tap.things.get(id), place);
    }
  }

  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      // The first is the game's. The replay viewer starts others.
      if (tap.worker) return;
      tap.worker = this;
      this.addEventListener("message", hear);
    }

    postMessage(asked) {
      const isHeld = tap.holdsClock && asked.name === "setRunning" && asked.args[0];
      const request = isHeld ? { ...asked, name: "step", args: [HELD_START_TICKS] } : asked;
      if (isHeld) tap.holdsClock = false;
      if (request.name === "input" || request.name === "step") tap.script.push(request);
      super.postMessage(request);
    }
  };

  new MutationObserver(([{ target }]) => {
    if (target.matches(".loading progress")) tap.loadingFractions.push(target.value);
  }).observe(document, { subtree: true, attributeFilter: ["value"] });

  const requestFrame = requestAnimationFrame;
  const held = new Map();
  const release = (gapMs) => {
    for (const [callback, askedMs] of held) {
      if (performance.now() - askedMs < gapMs) continue;
      held.delete(callback);
      requestFrame(callback);
    }
  };
  window.requestAnimationFrame = (callback) => held.set(callback, performance.now());
  setInterval(() => {
    const isSelfDriven = SELF_DRIVEN.includes(document.body?.dataset.mode);
    release(isSelfDriven ? BRIEF_GAP_MS : tap.frameGapMs);
  }, BRIEF_GAP_MS);
  window.drawFrame = () => {
    release(0);
    return new Promise(requestFrame);
  };

  // A notice goes when its animation ends, which on a slow machine is before a test has read it.
  addEventListener("animationend", (event) => event.stopPropagation(), true);

  // The client numbers its own calls from 0 upwards.
  let lastId = 0;
  window.callWorker = (name, ...args) => {
    const { worker } = tap;
    const id = --lastId;
    worker.postMessage({ id, name, args });
    return new Promise((resolve, reject) => {
      worker.addEventListener("message", function listen({ data }) {
        if (data.kind === "failure") reject(new Error(data.message));
        if (data.id !== id) return;
        worker.removeEventListener("message", listen);
        resolve(data.value);
      });
    });
  };
}
