// Keeps a scene in the picture. Only the camera answers to the size of the stage; the walls are the document's.
import { Camera, type Region, type World } from "carom";

/** In CSS pixels. */
const PADDING = 12;

export class Framing {
  /** Whether the walls are the stage's own edges, and so need no drawing. */
  flush = false;
  private readonly start: Region;

  constructor(
    private readonly world: World,
    private readonly camera: Camera,
  ) {
    camera.y = world.view.y ?? "down";
    const probe = Object.assign(new Camera(), { width: 1280, height: 720 });
    probe.frame(world);
    this.start = probe.visible;
  }

  /** What the scene asks to show, or else its walls, or else where its bodies started. */
  get home(): Region {
    const { min, max } = this.world.view;
    return min && max ? { min, max } : (this.world.bounds ?? this.start);
  }

  /** Call each frame, after sizing the camera. */
  update(): void {
    const { camera, home } = this;
    const shape = (home.max[0] - home.min[0]) / (home.max[1] - home.min[1]);
    this.flush = home === this.world.bounds && Math.abs(camera.height * shape - camera.width) < 1.5;
    camera.fit(home, this.flush ? 0 : PADDING);
  }
}
