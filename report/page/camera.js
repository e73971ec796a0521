// Pan and zoom. A point p of the scene is at p * scale + (x, y) on the canvas.

const EDGE_ROOM = 24;
const LEAST_SCALE = 0.02;
const MOST_SCALE = 3;
/** A pointer that moves further between press and release drags, and does not click. */
const DRAG_DISTANCE = 4;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;

  constructor(canvas, scene) {
    this.canvas = canvas;
    this.scene = scene;
    canvas.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.#drag(event));
  }

  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.scene.setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
  }

  /** The point (x, y) of the canvas stays where it is. */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const grown = Math.max(LEAST_SCALE, Math.min(this.scale * factor, MOST_SCALE)) / this.scale;
    this.scale *= grown;
    this.pan((x - this.x) * (1 - grown), (y - this.y) * (1 - grown));
  }

  /** Shows all of a scene of this size or, if that needs a scale under `least`, its top in its whole width. */
  fit({ width, height }, least = LEAST_SCALE) {
    const { clientWidth, clientHeight } = this.canvas;
    const across = (clientWidth - 2 * EDGE_ROOM) / width;
    const down = Math.max(least, (clientHeight - 2 * EDGE_ROOM) / height);
    this.scale = Math.max(LEAST_SCALE, Math.min(across, down, 1.1));
    this.x = (clientWidth - width * this.scale) / 2;
    this.y = Math.max(EDGE_ROOM, (clientHeight - height * this.scale) / 2);
    this.pan(0, 0);
  }

  /** Brings a place into the middle, on each axis on which some of it is out of sight. */
  show({ x, y, width, height }) {
    const shift = (start, length, room, keepsStart) => {
      if (start >= 0 && start + Math.min(length, room / 2) <= room && (keepsStart || start + length <= room))
        return 0;
      return (keepsStart ? Math.max(EDGE_ROOM, (room - length) / 2) : (room - length) / 2) - start;
    };
    this.pan(
      shift(x * this.scale + this.x, width * this.scale, this.canvas.clientWidth, false),
      shift(y * this.scale + this.y, height * this.scale, this.canvas.clientHeight, true),
    );
  }

  #roll(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    if (!event.ctrlKey && !event.metaKey) return this.pan(-event.deltaX * unit, -event.deltaY * unit);
    const { left, top } = this.canvas.getBoundingClientRect();
    const steps = Math.max(-30, Math.min(event.deltaY * unit, 30));
    return this.zoom(Math.exp(-steps / 120), event.clientX - left, event.clientY - top);
  }

  #drag(press) {
    const listening = new AbortController();
    let last = press;
    const move = (event) => {
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (event.pointerId !== press.pointerId || (last === press && Math.hypot(dx, dy) < DRAG_DISTANCE))
        return;
      // The click that follows then goes to the canvas, and not to a box.
      this.canvas.setPointerCapture(press.pointerId);
      this.pan(dx, dy);
      last = event;
    };
    const { signal } = listening;
    window.addEventListener("pointermove", move, { signal });
    for (const end of ["pointerup", "pointercancel"])
      window.addEventListener(end, () => listening.abort(), { signal });
  }
}
