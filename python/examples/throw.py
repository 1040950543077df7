"""A window with balls and crates to drag and throw. A right click adds one. It needs the extra `carom[pygame]`."""

import random

import pygame

import carom

screen = pygame.display.set_mode((960, 540), pygame.RESIZABLE)
pygame.display.set_caption("Drag to throw. Right click to add.")
world = carom.World(gravity=(0, -9.8), bounds=((0, 0), (16, 9)))
world.add_many(
    carom.Box((1, 1)),
    position=(9, 0.5),
    repeat={"count": 5, "step": (1, 0), "rows": 5, "row_step": (0.5, 1), "row_growth": -1},
)
world.add_many(carom.Circle(0.4), restitution=0.8, fill={"count": 12, "min": (0, 3), "max": (8, 9)})
clock = pygame.time.Clock()
held: carom.Body | None = None

while not pygame.event.peek(pygame.QUIT):
    world.advance(clock.tick(120) / 1000)
    camera = world.draw(screen)
    pygame.display.flip()

    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            world.add(carom.Circle(random.uniform(0.2, 0.6)), position=camera.to_world(event.pos), restitution=0.8)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if under := world.bodies_at(camera.to_world(event.pos)):
                held = under[-1]
                world.grab(held, camera.to_world(event.pos))
        elif event.type == pygame.MOUSEMOTION and held:
            world.drag(held, camera.to_world(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and held:
            world.release(held)
            held = None
