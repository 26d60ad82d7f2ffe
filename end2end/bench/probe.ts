/** Runs inside the page. Both UIs get the same probe, and it does nothing until asked. */

/** What should be in the viewport: some text, an element, or the start of what the focused box holds. */
export type Sight = { text: string } | { selector: string } | { typed: string };

export interface Probe {
  /** The time at which `sight` has been painted, on the page's clock. */
  painted(sight: Sight): Promise<number>;
  /** The time of the next key or mouse press. */
  nextInput(): Promise<number>;
  startRecording(): void;
  stopRecording(): Recording;
}

export interface Recording {
  /** The time between one frame and the next. */
  frames: number[];
  /** The time from each key press to the paint after it. */
  keys: number[];
  longTasks: number;
}

declare global {
  interface Window {
    probe: Probe;
    /** A time that the probe is waiting to report. */
    pending: Promise<number>;
  }
}

export function installProbe(): void {
  const turnRail = "nav:not([aria-label=Conversations])";

  /** Call this in an animation frame: a message posted there arrives once that frame is painted. */
  function afterPaint(report: (time: number) => void): void {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => report(performance.now());
    port2.postMessage(null);
  }

  function isOnTop(element: Element, box?: DOMRect): boolean {
    if (!box?.width) return false;
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + Math.min(box.height / 2, 8));
    return top !== null && element.contains(top);
  }

  function isShown(node: Text, text: string): boolean {
    const at = node.data.indexOf(text);
    if (at < 0 || !node.isConnected || !node.parentElement) return false;
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + text.length);
    return isOnTop(node.parentElement, range.getClientRects()[0]);
  }

  /** Scans the page once and then only its changes, so that watching costs little even in a huge one. */
  function watchText(text: string): () => boolean {
    const holders = new Set<Text>();
    const scan = (root: Node) => {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node: Node | null = root; node; node = walker.nextNode()) {
        // A turn rail's preview is not the turn.
        if (node instanceof Text && node.data.includes(text) && !node.parentElement?.closest(turnRail))
          holders.add(node);
      }
    };
    const scanChanges = (changes: MutationRecord[]) => {
      for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(scan);
    };
    const observer = new MutationObserver(scanChanges);
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    scan(document);
    return () => {
      scanChanges(observer.takeRecords());
      const isSeen = [...holders].some((node) => isShown(node, text));
      if (isSeen) observer.disconnect();
      return isSeen;
    };
  }

  function watch(sight: Sight): () => boolean {
    if ("text" in sight) return watchText(sight.text);
    if ("typed" in sight) return () => (document.activeElement as HTMLTextAreaElement).value?.startsWith(sight.typed);
    return () =>
      [...document.querySelectorAll(sight.selector)].some((found) => isOnTop(found, found.getBoundingClientRect()));
  }

  let stopRecording = (): Recording => ({ frames: [], keys: [], longTasks: 0 });

  window.probe = {
    painted: (sight) =>
      new Promise((resolve) => {
        const isSeen = watch(sight);
        // A new observer reports after layout and after the page's own, so it sees what this frame will paint.
        const look = () => {
          const afterLayout = new ResizeObserver(() => {
            afterLayout.disconnect();
            if (isSeen()) afterPaint(resolve);
            else requestAnimationFrame(look);
          });
          afterLayout.observe(document.documentElement);
        };
        requestAnimationFrame(look);
      }),

    nextInput: () =>
      new Promise((resolve) => {
        for (const type of ["keydown", "pointerdown"]) {
          addEventListener(type, (event) => resolve(event.timeStamp), { capture: true, once: true });
        }
      }),

    startRecording() {
      const recording: Recording = { frames: [], keys: [], longTasks: 0 };
      let previous: number | undefined;
      let frame = requestAnimationFrame(function tick(time) {
        if (previous) recording.frames.push(time - previous);
        previous = time;
        frame = requestAnimationFrame(tick);
      });
      const onKey = ({ timeStamp }: Event) =>
        requestAnimationFrame(() => afterPaint((time) => recording.keys.push(time - timeStamp)));
      addEventListener("keydown", onKey, true);
      const tasks = new PerformanceObserver((list) => {
        recording.longTasks += list.getEntries().length;
      });
      tasks.observe({ type: "longtask" });
      stopRecording = () => {
        cancelAnimationFrame(frame);
        removeEventListener("keydown", onKey, true);
        recording.longTasks += tasks.takeRecords().length;
        tasks.disconnect();
        return recording;
      };
    },

    stopRecording: () => stopRecording(),
  };
}
