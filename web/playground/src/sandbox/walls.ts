// Keeps a scene in the picture: either the camera fits the scene, or the scene's walls follow the window.
import { Camera, CaromError, type Region, type World } from "carom";

const PADDING = 12;
/** When the window leaves less than this part of the scene's own area, the picture shrinks and the walls stay. */
const LEAST_AREA = 0.6;

export class Walls {
  /** What the scene shows at its start. */
  readonly home: Region;
  following = false;
  private readonly original: Region | null;
  /** CSS pixels to a unit, from the window that the walls first followed. */
  private scale: number | undefined;
  private applied = "";

  constructor(
    private readonly world: World,
    private readonly camera: Camera,
  ) {
    const { min, max, y = "down" } = world.view;
    camera.y = y;
    this.original = world.bounds;
    this.home = min && max ? { min, max } : (world.bounds ?? framed(world));
  }

  /** Call each frame, after sizing the camera. */
  update(): void {
    const { camera, original } = this;
    const wanted = this.following ? `${camera.width} by ${camera.height}` : "";
    if (original && wanted !== this.applied) this.move(this.following ? this.windowBounds(original) : original);
    this.applied = wanted;
    const bounds = this.following && this.world.bounds;
    camera.fit(bounds || this.home, bounds ? 0 : PADDING);
  }

  /** Bounds of the window's shape, with the floor and the left wall where the scene has them. */
  private windowBounds({ min, max }: Region): Region {
    const { width, height, y } = this.camera;
    const sameArea = Math.sqrt((width * height) / ((max[0] - min[0]) * (max[1] - min[1])));
    const scale = Math.min((this.scale ??= sameArea), sameArea / Math.sqrt(LEAST_AREA));
    const low = y === "up" ? min[1] : max[1] - height / scale;
    return { min: [min[0], low], max: [min[0] + width / scale, y === "up" ? low + height / scale : max[1]] };
  }

  private move({ min, max }: Region): void {
    try {
      this.world.bounds = { ...this.world.bounds, min, max };
    } catch (error) {
      // The window is too narrow for some body. The walls stay, and the camera fits them.
      if (!(error instanceof CaromError)) throw error;
    }
  }
}

function framed(world: World): Region {
  const camera = Object.assign(new Camera(), { width: 1280, height: 720 });
  camera.frame(world);
  return camera.visible;
}
